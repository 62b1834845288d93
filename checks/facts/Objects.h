// Which object an expression stands for, and how the function came by it.
#pragma once

#include "facts/Symbols.h"

namespace assert_tidy {

class Objects {
public:
  /// For the expressions of the function or lambda `Owner`.
  Objects(const clang::ValueDecl *Owner, SymbolTable &Symbols, Locations &Where)
      : Owner(Owner), Symbols(Symbols), Where(Where) {}

  Object of(const clang::Expr *E, bool ThroughPointer = false) {
    return ThroughPointer ? pointee(E) : designated(E);
  }
  Object variable(const clang::ValueDecl *D);
  /// The variable, member or function that `Named` is, or may be.
  SymbolId idOf(Referents Named);

private:
  Referents resolved(Referents Named) const;
  Object designated(const clang::Expr *E);
  Object pointee(const clang::Expr *E);
  Object result(const clang::Expr *Call, bool ThroughPointer);

  const clang::ValueDecl *Owner;
  SymbolTable &Symbols;
  Locations &Where;
  /// The references whose initialisers are being followed.
  SmallVector<const clang::ValueDecl *> Following;
};

} // namespace assert_tidy
