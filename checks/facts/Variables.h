// What the names in a condition refer to. They are looked up from its tokens,
// since under NDEBUG the condition never reaches the AST.
#pragma once

#include "facts/Reading.h"

namespace clang {
class FieldDecl;
} // namespace clang

namespace assert_tidy {

/// A parameter, a local or a member of `this`, where a condition names it.
struct Mention {
  unsigned Token;
  const clang::ValueDecl *Variable;
};

class Variables {
public:
  explicit Variables(const Tree &Code);

  std::vector<Mention> mentionedIn(const Source &File, Range Tokens,
                                   const Node &At) const;
  /// What each name refers to, as far as a lookup without Sema can tell.
  void resolve(FunctionReading &Function, const Source &File, Range Tokens,
               const Node &At, SiteFacts &Out) const;

private:
  struct Local {
    const clang::ValueDecl *Variable;
    const Node *Declared, *Scope;
  };
  const clang::ValueDecl *lookup(StringRef Name, const Node &At) const;
  Decls
  find(const Source &File, unsigned I, const Node &At,
       const llvm::DenseMap<unsigned, const clang::NamedDecl *> &Earlier) const;

  const clang::ValueDecl *Owner;
  /// Each list is in source order.
  llvm::StringMap<SmallVector<Local, 1>> Locals;
};

const clang::FieldDecl *findField(const clang::RecordDecl *Class,
                                  StringRef Name);

/// Whether its value is the same on every call.
bool isConstant(const clang::ValueDecl *Variable);

} // namespace assert_tidy
