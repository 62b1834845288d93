#include "facts/Constancy.h"
#include "facts/Variables.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace assert_tidy {
namespace {

/// The outermost expression that is written among the call's arguments.
const Node *conditionOf(const Bodies &Code, const Source &File, const Call &C,
                        const Node &At) {
  auto IsInside = [&](SourceLocation Loc) {
    Place P = Code.placeOf(Loc);
    return P.In && P.Offset > File[C.Name + 1].Offset &&
           P.Offset < File[C.Close].Offset;
  };
  for (const Node &N : At.subtree())
    if (isa<Expr>(N.S) && IsInside(N.S->getBeginLoc()) &&
        IsInside(N.S->getEndLoc()))
      return &N;
  return nullptr;
}

/// Clang folds more than the standard asks, and more than GCC or nvcc do.
bool isPortablyConstant(const Bodies &Code, const Node &Condition) {
  for (const Node *N = &Condition; N < Condition.End; ++N) {
    if (Code.SM.isWrittenInCommandLineFile(
            Code.SM.getSpellingLoc(N->S->getBeginLoc())))
      return false;
    if (isa<UnaryExprOrTypeTraitExpr>(N->S)) {
      N = N->End - 1;
    } else if (const auto *Reference = dyn_cast<DeclRefExpr>(N->S)) {
      const ValueDecl *D = Reference->getDecl();
      const auto *Function = dyn_cast<FunctionDecl>(D);
      StringRef Name = D->getIdentifier() ? D->getName() : "";
      if (isOneOf(Name, {"warpSize", "is_constant_evaluated"}) ||
          (Function &&
           (Function->getBuiltinID() || !Function->isConstexpr())) ||
          (isa<VarDecl>(D) && !isConstant(D)) || isa<BindingDecl>(D))
        return false;
    } else if (isa<CXXThisExpr, CXXDependentScopeMemberExpr,
                   UnresolvedMemberExpr, LambdaExpr>(N->S)) {
      return false;
    }
  }
  return true;
}

bool languageAllows(const Bodies &Code, const Node &At, const Expr *Condition) {
  const LangOptions &Language = Code.AST.getLangOpts();
  if (Language.CPlusPlus)
    return Language.CPlusPlus11 &&
           (Condition->isTypeDependent() ||
            Condition->IgnoreImpCasts()->getType()->isBooleanType());
  // In C it is a declaration.
  return Language.C11 && At.Parent && isa<CompoundStmt>(At.Parent->S) &&
         Code.AST.getDiagnostics().isIgnored(diag::warn_mixed_decls_code,
                                             At.S->getBeginLoc());
}

} // namespace

Context::Constancy constancyOf(const Bodies &Code, const Source &File,
                               const Call &C, const Node &At) {
  if (!C.IsPlain || !C.IsStatement || C.AlwaysFails ||
      llvm::any_of(C.Condition.indices(), [&](unsigned I) {
        return File.spelling(I).starts_with("__");
      }))
    return Context::Varies;
  const Node *Whole = conditionOf(Code, File, C, At);
  if (!Whole || !isPortablyConstant(Code, *Whole))
    return Context::Varies;
  const auto *Condition = cast<Expr>(Whole->S);
  if (const auto *And = dyn_cast<BinaryOperator>(Condition->IgnoreImpCasts());
      And && And->getOpcode() == BO_LAnd && !C.Message.empty()) {
    if (C.Message.Begin > C.Condition.Begin)
      Condition = And->getLHS();
  }
  if (Condition->containsErrors() || !languageAllows(Code, At, Condition))
    return Context::Varies;
  if (Condition->isInstantiationDependent())
    return Context::Dependent;
  // Under `if (sizeof(long) == 8)` it is asked of some platforms only.
  bool Value = false;
  bool IsConstant = Code.AST.getLangOpts().CPlusPlus
                        ? Condition->isCXX11ConstantExpr(Code.AST)
                        : Condition->isIntegerConstantExpr(Code.AST);
  return IsConstant && Condition->EvaluateAsBooleanCondition(Value, Code.AST) &&
                 Value && !Code.isRuledOut(At).has_value()
             ? Context::True
             : Context::Varies;
}

} // namespace assert_tidy
