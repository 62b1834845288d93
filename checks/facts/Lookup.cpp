#include "facts/Lookup.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace assert_tidy {

const FunctionDecl *asWritten(const FunctionDecl *F) {
  const FunctionDecl *Pattern = F->getTemplateInstantiationPattern(false);
  return (Pattern ? Pattern : F)->getCanonicalDecl();
}

const RecordDecl *asWritten(const RecordDecl *Record) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    if (const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern())
      Record = Pattern;
  return Record->getDefinition() ? Record->getDefinition() : Record;
}

const RecordDecl *classOf(QualType Type, bool Arrow) {
  if (Type.isNull())
    return nullptr;
  Type = Type.getNonReferenceType();
  if (Arrow && Type->isPointerType())
    return classOf(Type->getPointeeType());
  const RecordDecl *Record = Type->getAsRecordDecl();
  ArrayRef<TemplateArgument> Arguments;
  if (const auto *Instance =
          dyn_cast_or_null<ClassTemplateSpecializationDecl>(Record)) {
    Arguments = Instance->getTemplateArgs().asArray();
    Record = Instance->hasDefinition()
                 ? Record
                 : Instance->getSpecializedTemplate()->getTemplatedDecl();
  } else if (const auto *Dependent =
                 Type.getCanonicalType()->getAs<TemplateSpecializationType>();
             Dependent && !Record) {
    Arguments = Dependent->template_arguments();
    if (const TemplateDecl *Template =
            Dependent->getTemplateName().getAsTemplateDecl())
      Record = dyn_cast_or_null<RecordDecl>(Template->getTemplatedDecl());
  }
  if (!Arrow)
    return Record ? Record->getDefinition() : nullptr;
  return Record && Record->isInStdNamespace() &&
                 Record->getName().ends_with("_ptr") && !Arguments.empty() &&
                 Arguments[0].getKind() == TemplateArgument::Type
             ? classOf(Arguments[0].getAsType())
             : nullptr;
}

bool isMutex(QualType Type) {
  const RecordDecl *Class = classOf(Type, /*Arrow=*/true);
  Class = Class ? Class : classOf(Type);
  return Class && Class->getIdentifier() &&
         Class->getName().ends_with_insensitive("mutex");
}

static const NamedDecl *plain(const NamedDecl *D) {
  D = D->getUnderlyingDecl();
  return D->getAsFunction() ? D->getAsFunction() : D;
}

static Decls findMember(const RecordDecl *Record, DeclarationName Name,
                        int Depth) {
  // A template may derive from another instance of itself.
  constexpr int MaxDepth = 12;
  Decls Found;
  if (!Record || Depth == MaxDepth)
    return Found;
  for (const NamedDecl *D : Record->lookup(Name))
    if (!isa<BaseUsingDecl, UnresolvedUsingValueDecl>(D))
      Found.push_back(plain(D));
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record);
      Class && Class->hasDefinition())
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const RecordDecl *Above = classOf(Base.getType());
          Found.empty() && Above != Record)
        Found = findMember(Above, Name, Depth + 1);
  return Found;
}

Decls findMember(const RecordDecl *Class, DeclarationName Name) {
  return findMember(Class, Name, 0);
}

/// In a template, the type of `a.b` is not known to Sema even where `b` is.
static QualType likelyTypeOf(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E->IgnoreParenImpCasts());
  if (!E->isTypeDependent() ||
      !E->getType()->isSpecificBuiltinType(BuiltinType::Dependent))
    return E->getType();
  Referents Named = referentsOf(Call ? Call->getCallee() : E);
  const auto *Value =
      Named.Found.empty() ? nullptr : dyn_cast<ValueDecl>(Named.Found[0]);
  if (!Value || (Call != nullptr) != isa<FunctionDecl>(Value))
    return {};
  return Call ? cast<FunctionDecl>(Value)->getReturnType() : Value->getType();
}

const ValueDecl *variableIn(const Stmt *S) {
  const auto *Reference = dyn_cast<DeclRefExpr>(S);
  return Reference ? Reference->getDecl() : nullptr;
}

Referents referentsOf(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    return {Reference->getDecl()->getDeclName(), {Reference->getDecl()}};
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return {Member->getMemberDecl()->getDeclName(),
            {Member->getMemberDecl()},
            false,
            Member->getBase(),
            Member->isArrow(),
            true};
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(E)) {
    const Expr *Base = Member->isImplicitAccess() ? nullptr : Member->getBase();
    return {
        Member->getMember(),
        findMember(classOf(Base ? likelyTypeOf(Base) : Member->getBaseType(),
                           Member->isArrow()),
                   Member->getMember()),
        true,
        Base,
        Member->isArrow(),
        true};
  }
  if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(E))
    return {Scoped->getDeclName(), {}, true};
  const auto *Set = dyn_cast<OverloadExpr>(E);
  if (!Set)
    return {};
  Referents Result = {Set->getName(), {}, true};
  for (const NamedDecl *D : Set->decls())
    if (!isa<UnresolvedUsingValueDecl>(D))
      Result.Found.push_back(plain(D));
    else if (const auto *Class = dyn_cast<CXXRecordDecl>(D->getDeclContext()))
      for (const CXXBaseSpecifier &Base : Class->bases())
        llvm::append_range(Result.Found,
                           findMember(classOf(Base.getType()), Set->getName()));
  if (const auto *Member = dyn_cast<UnresolvedMemberExpr>(Set)) {
    Result.Base = Member->isImplicitAccess() ? nullptr : Member->getBase();
    Result.IsArrow = Member->isArrow();
    Result.IsMember = true;
  }
  return Result;
}

} // namespace assert_tidy
