// What a name refers to, in a template too.
#pragma once

#include "support/Basics.h"
#include "clang/AST/DeclarationName.h"

namespace clang {
class Expr;
class FunctionDecl;
class RecordDecl;
class Stmt;
class ValueDecl;
} // namespace clang

namespace assert_tidy {

using Decls = SmallVector<const clang::NamedDecl *, 2>;

/// The declaration in the source of which this one may be an instantiation.
const clang::FunctionDecl *asWritten(const clang::FunctionDecl *F);
const clang::RecordDecl *asWritten(const clang::RecordDecl *Record);

/// The class of a value, or with `Arrow` of what it points to; for a dependent
/// type, the primary template. Null if there is none.
const clang::RecordDecl *classOf(clang::QualType Type, bool Arrow = false);
/// Whether it is a mutex or points to one, by the class's name.
bool isMutex(clang::QualType Type);
/// Looks in the class's bases too.
Decls findMember(const clang::RecordDecl *Class, clang::DeclarationName Name);

/// What the node names, if it is just a name, or null.
const clang::ValueDecl *variableIn(const clang::Stmt *S);

struct Referents {
  /// Empty if the expression names nothing.
  clang::DeclarationName Name;
  /// Empty if only an instantiation could tell.
  Decls Found;
  /// An instantiation may choose another of the same name.
  bool IsGuess = false;
  /// The object that it is a member of, if that is written.
  const clang::Expr *Base = nullptr;
  bool IsArrow = false, IsMember = false;
};
Referents referentsOf(const clang::Expr *E);

} // namespace assert_tidy
