// Gives each declaration an identity that is the same in every unit.
#pragma once

#include "facts/CallShape.h"
#include "facts/Locations.h"
#include "llvm/ADT/DenseSet.h"

namespace assert_tidy {

/// Each function that returns a symbol also adds it to the facts.
class SymbolTable {
public:
  SymbolTable(Locations &Where, Facts &Out) : Where(Where), Out(Out) {}

  /// 0 for what can make no difference, such as a type or a plain enumerator.
  SymbolId idOf(const clang::NamedDecl *D);
  /// The same for a function as this call uses it.
  SymbolId calleeOf(const clang::FunctionDecl *F, const CallShape *Call);
  /// The body of a function, or of the initialiser of anything else.
  SymbolId bodyOf(const clang::ValueDecl *Owner);
  SymbolId named(clang::DeclarationName Name);
  /// Stands for the class's constructors, destructor and operators.
  SymbolId specialMembersOf(const clang::RecordDecl *Class);
  /// Something that the language does, such as `new`.
  SymbolId builtIn(StringRef Name, uint16_t Traits);

private:
  SymbolId identify(const clang::NamedDecl *D);
  SymbolId recordOf(const clang::RecordDecl *Record);
  SymbolId byLocation(const clang::NamedDecl *D);
  SymbolId byUsr(const clang::NamedDecl *D);
  bool isDebugOnly(const clang::Decl *D);
  SymbolId add(Symbol S, const clang::Decl *Declared);

  Locations &Where;
  Facts &Out;
  llvm::DenseMap<const clang::Decl *, SymbolId> Known;
  llvm::DenseSet<SymbolId> Added;
};

} // namespace assert_tidy
