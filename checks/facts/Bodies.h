// The statements of the files under review as one flat tree, for all checks.
// Templates appear as written, never as instantiated.
#pragma once

#include "project/SourceFile.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/iterator.h"

namespace clang {
class ASTContext;
class Decl;
class FileEntry;
class FunctionDecl;
class SourceManager;
class Stmt;
} // namespace clang

namespace assert_tidy {

using SubjectMap = llvm::DenseMap<const clang::FileEntry *, const SourceFile *>;

struct Node {
  const clang::Stmt *S;
  /// The innermost function or lambda, or what the statement initialises.
  const clang::Decl *Owner;
  /// A lambda's body has the lambda for its parent. Null at the top.
  const Node *Parent;
  /// One past its last descendant.
  const Node *End;

  const clang::FunctionDecl *function() const;
  const Node &root() const { return Parent ? Parent->root() : *this; }
  llvm::iterator_range<const Node *> subtree() const { return {this, End}; }
};

/// Where something is written: a macro's argument, or else the macro's name.
struct Place {
  const SourceFile *In = nullptr;
  unsigned Offset = 0;
};

class Bodies {
public:
  /// Covers the main file and the `Subjects`.
  Bodies(clang::ASTContext &AST, const SubjectMap &Subjects);
  Bodies(const Bodies &) = delete;

  /// Parents come before their children, in the order of the source.
  ArrayRef<Node> nodes() const { return Nodes; }
  Place placeOf(clang::SourceLocation Loc) const;
  /// The real path of the file that holds `Loc`, or "".
  StringRef pathOf(clang::SourceLocation Loc) const;

  /// Whether a constant condition keeps the node from running, or nothing if no
  /// condition around it is constant.
  std::optional<bool> isRuledOut(const Node &N) const;

  clang::ASTContext &AST;
  const clang::SourceManager &SM;

private:
  class Builder;

  const SubjectMap &Subjects;
  std::vector<Node> Nodes;
};

bool isInLoop(const Node &N);
/// Whether any kind of statement could stand in the node's place.
bool isInBlock(const Node &N);
/// "Class::method", or "" outside a function.
std::string functionLabel(const Node &N);

} // namespace assert_tidy
