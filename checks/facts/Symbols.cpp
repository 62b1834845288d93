#include "facts/Symbols.h"
#include "facts/NamedTraits.h"
#include "facts/SystemFunctions.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"

using namespace clang;

namespace assert_tidy {

static std::string shortName(const NamedDecl *D) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D);
      Method && isa<CXXConstructorDecl, CXXDestructorDecl>(D))
    return ((isa<CXXDestructorDecl>(D) ? "~" : "") +
            Method->getParent()->getName())
        .str();
  return D->getNameAsString();
}

static uint16_t traitsOfVariable(const NamedDecl *D) {
  QualType Type = cast<ValueDecl>(D)->getType().getNonReferenceType();
  bool IsConstant =
      Type.isConstQualified() &&
      (!Type->isPointerType() || Type->getPointeeType().isConstQualified());
  return (IsConstant ? Symbol::Constant : 0) |
         (isMutex(Type) ? Symbol::IsLock : 0);
}

bool SymbolTable::isDebugOnly(const Decl *D) {
  return Where.View.Parsed == Form::Debug &&
         llvm::all_of(D->redecls(), [&](const Decl *Each) {
           // C declares a library function at its first use.
           return Where.isOwnDeclaration(Each->getLocation()) &&
                  !(Each->isImplicit() && isa<FunctionDecl>(Each) &&
                    !isa<CXXMethodDecl>(Each));
         });
}

SymbolId SymbolTable::add(Symbol S, const Decl *Declared) {
  if (!Added.insert(S.Id).second)
    return S.Id;
  if (const KnownFile *File =
          Declared ? Where.placeOf(Declared->getLocation()).File : nullptr) {
    S.IsDebugOnly = isDebugOnly(Declared);
    S.File = File->Index;
    // Counting the lines of a system header would mean loading it.
    S.Line = S.is(Symbol::System) && !S.IsDebugOnly
                 ? 0
                 : Where.lineOf(Declared->getLocation());
  }
  return Out.Symbols.emplace_back(std::move(S)).Id;
}

SymbolId SymbolTable::byLocation(const NamedDecl *D) {
  Place At = Where.placeOf(D->getLocation());
  // One macro may declare several lambdas.
  unsigned Within =
      D->getLocation().isMacroID() && !D->getIdentifier()
          ? Where.SM.getFileOffset(Where.SM.getSpellingLoc(D->getLocation()))
          : 0;
  return hashOf(At.File ? StringRef(At.File->Path) : "", At.Offset, Within,
                D->getIdentifier() ? D->getName() : "");
}

SymbolId SymbolTable::byUsr(const NamedDecl *D) {
  llvm::SmallString<128> Usr;
  if (index::generateUSRForDecl(D, Usr))
    return byLocation(D);
  // A USR has only the last part of the path. In C no type has linkage.
  const KnownFile *File =
      D->isExternallyVisible() || (isa<RecordDecl>(D) && !isa<CXXRecordDecl>(D))
          ? nullptr
          : Where.placeOf(D->getCanonicalDecl()->getLocation()).File;
  return hashOf(Usr, File ? StringRef(File->Path) : "");
}

SymbolId SymbolTable::recordOf(const RecordDecl *Record) {
  Record = asWritten(Record);
  if (SymbolId Id = Known.lookup(Record))
    return Id;
  return Known[Record] =
             Record->getIdentifier() ? byUsr(Record) : byLocation(Record);
}

SymbolId SymbolTable::identify(const NamedDecl *D) {
  if (const auto *Binding = dyn_cast<BindingDecl>(D))
    return Binding->getDecomposedDecl() ? idOf(Binding->getDecomposedDecl())
                                        : 0;
  if (const auto *Nested = dyn_cast<IndirectFieldDecl>(D))
    return idOf(Nested->getAnonField());
  if (const auto *F = dyn_cast<FunctionDecl>(D)) {
    if (isSystemFunction(F, Where))
      return calleeOf(F, nullptr);
    if (isLambdaCallOperator(F))
      return add({byLocation(cast<CXXMethodDecl>(F)->getParent()), "lambda",
                  Symbol::Function},
                 F);
    F = asWritten(F);
    // The compiler writes these bodies, out of the members' own.
    uint16_t Traits =
        F->isDefaulted() || (F->isImplicit() && isa<CXXMethodDecl>(F)) ? 0
        : F->getIdentifier() ? traitsOfName(F->getName()) | Symbol::Opaque
                             : Symbol::Opaque;
    if (const auto *Method = dyn_cast<CXXMethodDecl>(F);
        Method && Method->isConst())
      Traits |= Symbol::ConstMethod;
    return add({byUsr(F), shortName(F), Symbol::Function, Traits}, F);
  }
  if (const auto *P = dyn_cast<ParmVarDecl>(D);
      P && isa<FunctionDecl>(P->getDeclContext()))
    return add({parameterOf(idOf(cast<FunctionDecl>(P->getDeclContext())),
                            P->getFunctionScopeIndex()),
                shortName(P), Symbol::Parameter, traitsOfVariable(D)},
               P);
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (Variable && Variable->isLocalVarDeclOrParm() &&
      !Variable->hasExternalStorage())
    return add({byLocation(D), shortName(D),
                Variable->hasLocalStorage() ? Symbol::Local : Symbol::Global,
                traitsOfVariable(D)},
               D);
  if (!isa<VarDecl, FieldDecl, EnumConstantDecl>(D))
    return 0;
  if ((isa<EnumConstantDecl>(D) || Where.isSystem(D->getLocation())) &&
      !isDebugOnly(D))
    return 0;
  if (const auto *Field = dyn_cast<FieldDecl>(D))
    return add({hashOf(recordOf(Field->getParent()), Field->getName()),
                shortName(D), Symbol::Field, traitsOfVariable(D)},
               D);
  if (Variable && Variable->getTemplateInstantiationPattern())
    D = Variable = Variable->getTemplateInstantiationPattern();
  bool IsElsewhere =
      Variable && !Variable->hasDefinition() && !Variable->getAnyInitializer();
  return add({byUsr(D), shortName(D), Symbol::Global,
              static_cast<uint16_t>((IsElsewhere ? Symbol::Opaque : 0) |
                                    traitsOfVariable(D))},
             D);
}

SymbolId SymbolTable::idOf(const NamedDecl *D) {
  if (auto Found = Known.find(D); Found != Known.end())
    return isa<RecordDecl>(D) ? 0 : Found->second;
  if (isa<RecordDecl>(D))
    return 0;
  SymbolId Id = identify(D);
  return Known[D] = Id;
}

SymbolId SymbolTable::calleeOf(const FunctionDecl *F, const CallShape *Call) {
  if (Call ? !Call->IsSystem : !isSystemFunction(F, Where))
    return idOf(F);
  // All that are alike share one symbol, and most need none.
  uint16_t Traits = traitsOf(F, Call);
  bool IsDebugOnly = isDebugOnly(F);
  if (Traits == Symbol::System && !IsDebugOnly)
    return 0;
  std::string Name = shortName(F);
  return add(
      {hashOf(Name, Traits, IsDebugOnly), Name, Symbol::Function, Traits}, F);
}

SymbolId SymbolTable::bodyOf(const ValueDecl *Owner) {
  return isa<FunctionDecl>(Owner) ? idOf(Owner) : hashOf(idOf(Owner), '=');
}

SymbolId SymbolTable::named(DeclarationName Name) {
  std::string Text = Name.getAsString();
  // Whatever a template is given is taken to have ordinary operators.
  uint16_t Traits = Name.isIdentifier() ? traitsOfName(Text) : 0;
  return add({anyNamed(Text), Text, Symbol::AnyNamed, Traits}, nullptr);
}

SymbolId SymbolTable::specialMembersOf(const RecordDecl *Class) {
  return add(
      {hashOf(recordOf(Class), '@'), Class->getName().str(), Symbol::AnyNamed},
      nullptr);
}

SymbolId SymbolTable::builtIn(StringRef Name, uint16_t Traits) {
  Traits |= Symbol::System;
  return add({hashOf(Name, Traits), Name.str(), Symbol::Function, Traits},
             nullptr);
}

} // namespace assert_tidy
