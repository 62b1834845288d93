#include "facts/FlowGraph.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace assert_tidy {

FlowGraph::FlowGraph(const Tree &Code)
    : Code(Code), Forks(Code.nodes().size()) {
  for (const Node &N : llvm::reverse(Code.nodes())) {
    const auto *Binary = dyn_cast<BinaryOperator>(N.S);
    if (N.IsMachinery || isa<ConditionalOperator, StmtExpr>(N.S) ||
        (Binary && (Binary->isLogicalOp() || Binary->isCommaOp())) ||
        actionOf(N) != Step::Plain)
      Forks[Code.indexOf(N)] = true;
    if (!N.startsBody() && Forks[Code.indexOf(N)])
      Forks[Code.indexOf(*N.Parent)] = true;
  }
  for (const Node &N : Code.nodes())
    if (N.startsBody()) {
      // To fall off the end of a function that owes a result is undefined.
      const FunctionDecl *F = N.function();
      bool Returns = !F || isa<Expr>(N.S) || F->isMain() ||
                     F->getReturnType()->isVoidType() ||
                     F->getReturnType()->isDependentType() ||
                     F->getReturnType()->isUndeducedType() ||
                     isa<CoroutineBodyStmt>(N.S);
      statement(&N,
                Returns && !(F && F->isNoReturn()) ? add({Step::Return}) : 0);
    }
}

std::optional<unsigned> FlowGraph::after(const Node &SiteRoot) const {
  auto Found = After.find(&SiteRoot);
  return Found == After.end() ? std::nullopt : std::optional(Found->second);
}

Step::Action FlowGraph::actionOf(const Node &N) const {
  if (isa<CXXThrowExpr>(N.S))
    return Step::Throw;
  if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(N.S))
    if (const CXXDestructorDecl *Destructor =
            Temporary->getTemporary()->getDestructor();
        Destructor && Destructor->isNoReturn())
      return Step::Stop;
  const CallShape *Call = Code.callAt(N);
  if (!Call || !Call->callee() || !Call->callee()->isNoReturn())
    return Step::Plain;
  const FunctionDecl *F = Call->callee();
  bool Unwinds =
      Call->IsSystem
          ? Call->name().contains("throw") || Call->name().contains("longjmp")
          : F->getASTContext().getLangOpts().CXXExceptions && !F->isExternC() &&
                F->getExceptionSpecType() == EST_None;
  return Unwinds ? Step::Throw : Step::Stop;
}

unsigned FlowGraph::add(Step S) {
  Steps.push_back(std::move(S));
  return Steps.size() - 1;
}

unsigned FlowGraph::labelled(const LabelDecl *Label) {
  unsigned &Jump = Labels[Label];
  return Jump = Jump ? Jump : add({});
}

unsigned FlowGraph::children(const Node &N, unsigned Next) {
  SmallVector<const Node *> All;
  for (const Node *Child = &N + 1; Child < N.End; Child = Child->End)
    if (!Child->startsBody())
      All.push_back(Child);
  for (const Node *Child : llvm::reverse(All))
    Next = isa<Expr>(N.S) && isa<Expr>(Child->S) ? value(Child, Next)
                                                 : statement(Child, Next);
  return Next;
}

unsigned FlowGraph::statement(const Node *N, unsigned Next) {
  if (!N || (N->In == Form::Debug && !N->IsMachinery))
    return Next;
  if (N->IsMachinery || isa<Expr, DeclStmt>(N->S))
    return value(N, Next);
  if (const auto *If = dyn_cast<IfStmt>(N->S)) {
    unsigned Then = statement(N->child(If->getThen()), Next),
             Else = statement(N->child(If->getElse()), Next);
    Next = If->getCond() ? test(N->child(If->getCond()), Then, Else) : Else;
    return statement(
        N->child(If->getInit()),
        statement(N->child(If->getConditionVariableDeclStmt()), Next));
  }
  if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(N->S))
    return loop(*N, Next);
  if (isa<SwitchStmt, SwitchCase>(N->S))
    return choose(*N, Next);
  if (const auto *Return = dyn_cast<ReturnStmt>(N->S))
    return value(N->child(Return->getRetValue()),
                 add({Step::Return, N, 0, 0, true}));
  if (isa<CoreturnStmt>(N->S))
    return add({Step::Return, N});
  if (isa<BreakStmt, ContinueStmt>(N->S))
    return isa<BreakStmt>(N->S) ? Break : Continue;
  if (const auto *Jump = dyn_cast<GotoStmt>(N->S))
    return labelled(Jump->getLabel());
  if (const auto *Label = dyn_cast<LabelStmt>(N->S)) {
    unsigned Jump = labelled(Label->getDecl()), Target = children(*N, Next);
    Steps[Jump].Next = Target;
    return Jump;
  }
  if (isa<CXXTryStmt>(N->S)) {
    for (const Node *Handler = N[1].End; Handler < N->End;
         Handler = Handler->End)
      children(*Handler, Next);
    return statement(N + 1, Next);
  }
  return children(*N, Next);
}

unsigned FlowGraph::loop(const Node &N, unsigned Next) {
  const Stmt *Init = nullptr, *Test = nullptr, *Advance = nullptr,
             *Body = nullptr;
  if (const auto *For = dyn_cast<ForStmt>(N.S))
    std::tie(Init, Test, Advance, Body) = std::tuple(
        For->getInit(), For->getCond(), For->getInc(), For->getBody());
  else if (const auto *While = dyn_cast<WhileStmt>(N.S))
    std::tie(Test, Body) = std::tuple(While->getCond(), While->getBody());
  else if (const auto *Do = dyn_cast<DoStmt>(N.S))
    std::tie(Test, Body) = std::tuple(Do->getCond(), Do->getBody());
  else
    std::tie(Init, Body) =
        std::tuple(cast<CXXForRangeStmt>(N.S)->getRangeStmt(),
                   cast<CXXForRangeStmt>(N.S)->getBody());
  unsigned Head = add({});
  llvm::SaveAndRestore Leave(Break, Next),
      Again(Continue, statement(N.child(Advance), Head));
  unsigned First = statement(N.child(Body), Continue);
  unsigned Decision = Test ? test(N.child(Test), First, Next)
                      : isa<CXXForRangeStmt>(N.S)
                          ? add({Step::Branch, nullptr, First, Next})
                          : First;
  Steps[Head].Next = Decision;
  return isa<DoStmt>(N.S) ? First : statement(N.child(Init), Head);
}

unsigned FlowGraph::choose(const Node &N, unsigned Next) {
  if (const auto *Label = dyn_cast<SwitchCase>(N.S)) {
    unsigned Target = statement(N.child(Label->getSubStmt()), Next);
    if (const auto *Case = dyn_cast<CaseStmt>(Label))
      Steps[Switch].Cases.emplace_back(Case, Target);
    else
      Steps[Switch].Next = Target;
    return Target;
  }
  const auto *Choice = cast<SwitchStmt>(N.S);
  llvm::SaveAndRestore Leave(Break, Next),
      Inner(Switch, add({Step::Switch, N.child(Choice->getCond()), Next}));
  statement(N.child(Choice->getBody()), Next);
  return statement(N.child(Choice->getInit()), Switch);
}

unsigned FlowGraph::value(const Node *N, unsigned Next) {
  if (!N)
    return Next;
  if (N->IsMachinery)
    return After[N] = Next;
  if (!Forks[Code.indexOf(*N)])
    return add({Step::Plain, N, Next});
  if (const auto *Choice = dyn_cast<ConditionalOperator>(N->S))
    return test(N->child(Choice->getCond()),
                value(N->child(Choice->getTrueExpr()), Next),
                value(N->child(Choice->getFalseExpr()), Next));
  if (const auto *Logic = dyn_cast<BinaryOperator>(N->S);
      Logic && Logic->isLogicalOp())
    return test(N, Next, Next);
  return children(*N, add({actionOf(*N), N, Next, 0, true}));
}

unsigned FlowGraph::test(const Node *N, unsigned Then, unsigned Else) {
  const auto *Unary = dyn_cast<UnaryOperator>(N->S);
  const auto *Logic = dyn_cast<BinaryOperator>(N->S);
  const CallShape *Call = Code.callAt(*N);
  if (isa<ParenExpr, ImplicitCastExpr, ExprWithCleanups>(N->S) &&
      !N->IsMachinery)
    return test(N + 1, Then, Else);
  if (Unary && Unary->getOpcode() == UO_LNot)
    return test(N + 1, Else, Then);
  if (Call && Call->name().starts_with("__builtin_expect"))
    return test(N->child(Call->Arguments[0].Value), Then, Else);
  if (Logic && Logic->isLogicalOp()) {
    unsigned Second = test(N[1].End, Then, Else);
    return Logic->getOpcode() == BO_LAnd ? test(N + 1, Second, Else)
                                         : test(N + 1, Then, Second);
  }
  if (const auto *Number = dyn_cast<IntegerLiteral>(N->S);
      Number && N->In == Form::Both)
    return Number->getValue().isZero() ? Else : Then;
  if (const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(N->S);
      Truth && N->In == Form::Both)
    return Truth->getValue() ? Then : Else;
  bool IsShallow = Forks[Code.indexOf(*N)];
  unsigned Branch = add({Step::Branch, N, Then, Else, IsShallow});
  return IsShallow ? value(N, Branch) : Branch;
}

} // namespace assert_tidy
