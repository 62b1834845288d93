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

/// Whether the site runs on every call. If not, a test may be what keeps it
/// from the platforms on which it is false.
bool alwaysRuns(const Tree &Code, const Node &Site) {
  for (const Node *N = &Site; N->Parent; N = N->Parent)
    if (!isa<CompoundStmt, LabelStmt, ExprWithCleanups>(N->Parent->S))
      return false;
  return std::none_of(Code.nodes().begin(), &Site, [](const Node &N) {
    return !N.IsMachinery && isa<IfStmt, SwitchStmt, ReturnStmt, GotoStmt>(N.S);
  });
}

/// Clang folds more than the standard asks, and more than GCC or nvcc do.
bool isPortablyConstant(const FunctionReading &F, const Node &Condition) {
  for (const Node *N = &Condition; N < Condition.End; ++N) {
    if (F.Where.SM.isWrittenInCommandLineFile(
            F.Where.SM.getSpellingLoc(N->S->getBeginLoc())))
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

bool languageAllows(const FunctionReading &F, const Node &At,
                    const Expr *Condition) {
  const LangOptions &Language = F.AST.getLangOpts();
  if (Language.CPlusPlus)
    return Language.CPlusPlus11 &&
           (Condition->isTypeDependent() ||
            Condition->IgnoreImpCasts()->getType()->isBooleanType());
  // In C it is a declaration.
  return Language.C11 && At.Parent && isa<CompoundStmt>(At.Parent->S) &&
         F.AST.getDiagnostics().isIgnored(diag::warn_mixed_decls_code,
                                          At.S->getBeginLoc());
}

} // namespace

Surroundings::Constancy constancyOf(const FunctionReading &F,
                                    const Source &File, const Call &C,
                                    const SiteExpansion &Site) {
  if (!C.IsPlain || !C.IsStatement || C.AlwaysFails ||
      llvm::any_of(C.Condition.indices(), [&](unsigned I) {
        return File.spelling(I).starts_with("__");
      }))
    return Surroundings::Varies;
  const Node &At = *Site.Root,
             *Whole = Site.Arguments.empty() ? nullptr : Site.Arguments.front();
  if (!Whole || !isPortablyConstant(F, *Whole))
    return Surroundings::Varies;
  const auto *Condition = cast<Expr>(Whole->S);
  if (const auto *And = dyn_cast<BinaryOperator>(Condition->IgnoreImpCasts());
      And && And->getOpcode() == BO_LAnd && !C.Message.empty()) {
    if (C.Message.Begin > C.Condition.Begin)
      Condition = And->getLHS();
  }
  if (Condition->containsErrors() || !languageAllows(F, At, Condition))
    return Surroundings::Varies;
  if (Condition->isInstantiationDependent())
    return Surroundings::Dependent;
  bool Value = false;
  bool IsConstant = F.AST.getLangOpts().CPlusPlus
                        ? Condition->isCXX11ConstantExpr(F.AST)
                        : Condition->isIntegerConstantExpr(F.AST);
  return IsConstant && Condition->EvaluateAsBooleanCondition(Value, F.AST) &&
                 Value && alwaysRuns(F.Code, At)
             ? Surroundings::True
             : Surroundings::Varies;
}

} // namespace assert_tidy
