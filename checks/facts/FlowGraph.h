// The control flow of a function as release builds run it: without its sites
// and its debug code. Clang's CFG cannot be built for a template as written.
#pragma once

#include "facts/Tree.h"

namespace clang {
class CaseStmt;
class LabelDecl;
} // namespace clang

namespace assert_tidy {

struct Step {
  enum Action { Plain, Branch, Switch, Return, Throw, Stop } Kind = Plain;
  /// What it evaluates. Null for a mere jump, and for the function's end.
  const Node *At = nullptr;
  /// The step that follows: for a branch if its test holds, for a switch by
  /// default.
  unsigned Next = 0, Else = 0;
  /// The node's children have been evaluated by earlier steps.
  bool IsShallow = false;
  std::vector<std::pair<const clang::CaseStmt *, unsigned>> Cases = {};

  llvm::iterator_range<const Node *> nodes() const {
    return {At, !At ? At : IsShallow ? At + 1 : At->End};
  }
};

class FlowGraph {
public:
  explicit FlowGraph(const Tree &Code);

  const Step &operator[](unsigned I) const { return Steps[I]; }
  unsigned size() const { return Steps.size(); }
  /// The step that follows a site, if release builds get there.
  std::optional<unsigned> after(const Node &SiteRoot) const;

private:
  unsigned add(Step S);
  unsigned statement(const Node *N, unsigned Next);
  unsigned loop(const Node &N, unsigned Next);
  unsigned choose(const Node &N, unsigned Next);
  unsigned children(const Node &N, unsigned Next);
  unsigned value(const Node *N, unsigned Next);
  unsigned test(const Node *N, unsigned Then, unsigned Else);
  unsigned labelled(const clang::LabelDecl *Label);
  Step::Action actionOf(const Node &N) const;

  const Tree &Code;
  /// Step 0 stops the program.
  std::vector<Step> Steps = {{Step::Stop}};
  /// For each node, whether control can fork or end within it.
  std::vector<bool> Forks;
  llvm::DenseMap<const Node *, unsigned> After;
  llvm::DenseMap<const clang::LabelDecl *, unsigned> Labels;
  unsigned Break = 0, Continue = 0, Switch = 0;
};

} // namespace assert_tidy
