// A call or a construction, taken apart in one way for all its kinds.
#pragma once

#include "facts/Lookup.h"

namespace clang {
class Stmt;
class ValueDecl;
} // namespace clang

namespace assert_tidy {

class Locations;

struct CallShape {
  /// `IsDiscarded` if nothing reads the result.
  CallShape(const clang::Expr *E, bool IsDiscarded, Locations &Where);

  struct Argument {
    const clang::Expr *Value;
    /// The callee's root for it, and the index of its parameter.
    uint8_t As;
    unsigned Index;
    /// The callee gets at what it points to, or at the value itself.
    bool ByPointer = false, ByReference = false;
    bool IsMutable = false;
  };

  /// Several in a template, where overloads are not resolved yet.
  SmallVector<const clang::FunctionDecl *, 1> Callees;
  /// Empty for a constructor, and for a callee that is computed.
  Referents Named;
  /// The receiver comes first, if it is written.
  SmallVector<Argument, 4> Arguments;
  /// The pointer or the object of unknown type that is called, or null.
  const clang::Expr *Through = nullptr;
  bool IsSystem = false, IsVirtual = false;
  /// It is `=`, `+=`, `++` or the like.
  bool Assigns = false;

  const clang::FunctionDecl *callee() const {
    return Callees.empty() ? nullptr : Callees.front();
  }
  /// The plain name of what is called, or "".
  StringRef name() const;
  const Argument *receiver() const;
};

/// The fewest and the most arguments that the function takes.
std::pair<unsigned, unsigned> arityOf(const clang::FunctionDecl *F);

} // namespace assert_tidy
