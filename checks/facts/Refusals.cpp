#include "facts/Refusals.h"
#include "facts/Comparisons.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace assert_tidy {

static const ParmVarDecl *parameterIn(const Stmt *S) {
  const auto *Reference = dyn_cast<DeclRefExpr>(S);
  return Reference ? dyn_cast<ParmVarDecl>(Reference->getDecl()) : nullptr;
}

/// The test with which a statement starts, and the value on which it gives up.
static std::pair<const Expr *, bool> openingTest(const Node *N) {
  while (isa<DoStmt, CompoundStmt>(N->S) && !isLoop(N->S) && N + 1 < N->End)
    ++N;
  if (const auto *Return = dyn_cast<ReturnStmt>(N->S);
      Return && Return->getRetValue()) {
    const Expr *Result = Return->getRetValue()->IgnoreParenImpCasts();
    const auto *Choice = dyn_cast<ConditionalOperator>(Result);
    return {Choice                                ? Choice->getCond()
            : Result->isKnownToHaveBooleanValue() ? Result
                                                  : nullptr,
            false};
  }
  const auto *If = dyn_cast<IfStmt>(N->S);
  if (!If)
    return {};
  const Stmt *Last = If->getThen();
  while (isa_and_nonnull<CompoundStmt>(Last))
    Last = cast<CompoundStmt>(Last)->body_back();
  return {If->getCond(), isa_and_nonnull<ReturnStmt, GotoStmt>(Last)};
}

std::vector<ParameterValues> refusedValues(FunctionReading &Function,
                                           SymbolId Id) {
  std::vector<ParameterValues> Result;
  const Node *Body = &Function.Code.nodes().back();
  while (Body->Parent)
    Body = Body->Parent;
  std::optional<Comparisons> Tests;
  llvm::SmallDenseSet<const ParmVarDecl *, 8> Used;
  for (const Node *N = Body + 1;
       N < Body->End && Used.size() < Body->function()->getNumParams();
       N = N->End) {
    if (N->In == Form::Debug)
      continue;
    auto [Test, Leaves] = openingTest(N);
    if (Test && !Tests)
      Tests.emplace(Function.Code);
    for (bool Sense : {true, false})
      for (const Expr *Part : Test
                                  ? Tests->split(Test, Sense ? BO_LOr : BO_LAnd)
                                  : SmallVector<const Expr *, 4>()) {
        Comparison C = Tests->of(Part);
        const ParmVarDecl *P = parameterIn(C.Term);
        // Any test of a pointer shows that null is expected.
        if (P && !Used.contains(P) && !C.Other && C.IsNegated != Sense &&
            ((Sense && Leaves) || P->getType()->isPointerType()))
          Result.push_back({Id, P->getFunctionScopeIndex(),
                            Function.Where.lineOf(Part->getExprLoc()),
                            C.Values.Low, C.Values.High});
      }
    for (const Node &Inner : N->subtree())
      if (const ParmVarDecl *P = parameterIn(Inner.S); P && !(Test && Leaves))
        Used.insert(P);
  }
  return Result;
}

} // namespace assert_tidy
