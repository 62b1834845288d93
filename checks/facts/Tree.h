// The statements of one function or initialiser as a flat tree, with the sites
// among them, and the builds that hold each.
#pragma once

#include "facts/CallShape.h"
#include "facts/Locations.h"

namespace assert_tidy {

struct Node {
  const clang::Stmt *S;
  /// The innermost function or lambda, or what the statement initialises.
  const clang::ValueDecl *Owner;
  /// A lambda's body has the lambda for its parent. Null at the top.
  const Node *Parent = nullptr;
  /// One past its last descendant.
  const Node *End = nullptr;
  /// Within a condition, `Both` means that it goes wherever the site does.
  Form In = Form::Both;
  /// The site whose condition holds it, outside any lambda there; from 1.
  unsigned Condition = 0;
  /// It is a site's expansion, or a part of one that is not an argument.
  bool IsMachinery = false;

  const clang::FunctionDecl *function() const;
  bool startsBody() const { return !Parent || Parent->Owner != Owner; }
  llvm::iterator_range<const Node *> subtree() const { return {this, End}; }
  /// Null if `Child` is none of its children.
  const Node *child(const clang::Stmt *Child) const;
};

struct SiteExpansion {
  clang::FileID Macro;
  const Node *Root;
  /// The outermost expressions of the site's arguments that it evaluates.
  SmallVector<const Node *, 2> Arguments = {};
  /// Something besides those is called, as a failure would need.
  bool CanFail = false;
  /// A macro in the arguments that differs between the builds, or "".
  StringRef VaryingMacro = {};
};

class Tree {
public:
  Tree(Locations &Where, const clang::ValueDecl *Owner);
  Tree(const Tree &) = delete;

  /// Parents come before their children, in the order of the source.
  ArrayRef<Node> nodes() const { return Nodes; }
  size_t indexOf(const Node &N) const { return &N - Nodes.data(); }
  ArrayRef<SiteExpansion> sites() const { return Sites; }
  ArrayRef<const clang::Decl *> localClasses() const { return Classes; }
  /// Null unless the node calls or constructs something.
  const CallShape *callAt(const Node &N) const;

  /// Whether it is a throw, a call that never returns, or a branch that ends in
  /// one.
  bool endsInFailure(const Node &N) const;

  /// What the node may change, as it is written, and whether only what it
  /// points to.
  struct Change {
    const clang::Expr *Target;
    bool ThroughPointer;
    /// A function of the project gets the chance, and may not take it.
    bool IsUpToCallee;
  };
  SmallVector<Change, 2> changesAt(const Node &N) const;

  const clang::ValueDecl *const Owner;

private:
  void flatten(ArrayRef<const clang::Stmt *> Roots);
  void findSites(Locations &Where);

  std::vector<Node> Nodes;
  std::vector<SiteExpansion> Sites;
  std::vector<const clang::Decl *> Classes;
  llvm::DenseMap<const Node *, CallShape> Calls;
};

/// The test that decides whether `N` runs, if its parent has one, and the value
/// that lets it.
std::pair<const Node *, bool> gateOf(const Node &N);
/// A `do ... while (0)` is none.
bool isLoop(const clang::Stmt *S);
bool isInLoop(const Node &N);
/// Whether any kind of statement could stand in the node's place.
bool isInBlock(const Node &N);
/// The parent, or the first ancestor that does more than convert or enclose it.
const Node *userOf(const Node &N);
/// Whether nothing reads the node's value. A cast to void counts as a reader.
bool isDiscarded(const Node &N);

} // namespace assert_tidy
