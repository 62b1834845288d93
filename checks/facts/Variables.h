// What the names in a condition refer to. They are looked up from its tokens,
// since under NDEBUG the condition never reaches the AST.
#pragma once

#include "facts/Bodies.h"
#include "remedy/Context.h"

namespace clang {
class ValueDecl;
} // namespace clang

namespace assert_tidy {

/// A parameter, a local or a member of `this`, where a condition names it.
struct Mention {
  unsigned Token;
  const clang::ValueDecl *Variable;
};

class Variables {
public:
  explicit Variables(const Bodies &Code);

  std::vector<Mention> mentionedIn(const Source &File, Range Tokens,
                                   const Node &At) const;

private:
  struct Local {
    const clang::ValueDecl *Variable;
    const Node *Declared, *Scope;
  };
  const clang::ValueDecl *lookup(StringRef Name, const Node &At) const;

  /// Each list is in source order.
  llvm::StringMap<SmallVector<Local, 1>> Locals;
};

/// The operands that a failed check can show.
std::vector<Operand> safeOperands(const Source &File, Range Condition,
                                  ArrayRef<Mention> Mentions);

/// Whether its value is the same on every call.
bool isConstant(const clang::ValueDecl *Variable);

} // namespace assert_tidy
