#include "facts/Tree.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace assert_tidy {
namespace {

SmallVector<const Stmt *> rootsOf(const ValueDecl *D) {
  if (const auto *P = dyn_cast<ParmVarDecl>(D))
    return {P->hasUnparsedDefaultArg() || P->hasUninstantiatedDefaultArg() ||
                    P->hasInheritedDefaultArg()
                ? nullptr
                : P->getDefaultArg()};
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return {Variable->getInit()};
  if (const auto *Field = dyn_cast<FieldDecl>(D))
    return {Field->getInClassInitializer()};
  const auto *F = cast<FunctionDecl>(D);
  SmallVector<const Stmt *> Roots;
  if (!F->doesThisDeclarationHaveABody())
    return Roots;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      Roots.push_back(Init->getInit());
  Roots.push_back(F->getBody());
  return Roots;
}

/// What is written inside `S`, without the copies that Sema adds.
SmallVector<const Stmt *> childrenOf(const Stmt *S) {
  if (const auto *Captured = dyn_cast<CapturedStmt>(S))
    return {Captured->getCapturedStmt()};
  if (const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(S))
    return {Coroutine->getBody()};
  if (const auto *Suspend = dyn_cast<CoroutineSuspendExpr>(S))
    return {Suspend->getOperand()};
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(S))
    return {Pseudo->getSyntacticForm()};
  return SmallVector<const Stmt *>(S->children());
}

/// Whether sizeof or a constant test within the site keeps the node from
/// running.
bool isRuledOut(const Node &Start, const Node &Root, const ASTContext &AST) {
  for (const Node *N = &Start; N != &Root; N = N->Parent) {
    auto [Gate, Opens] = gateOf(*N);
    const auto *Test =
        Gate && Gate->IsMachinery ? cast<Expr>(Gate->S) : nullptr;
    bool Value = false;
    if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(N->Parent->S) ||
        (Test && !Test->isValueDependent() &&
         Test->EvaluateAsBooleanCondition(Value, AST) && Value != Opens))
      return true;
  }
  return false;
}

bool reportsFailure(const Stmt *S) {
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *F = Call ? Call->getDirectCallee() : nullptr;
  if (F && F->getIdentifier())
    return !isOneOf(F->getName(), {"__builtin_unreachable", "__builtin_assume",
                                   "__assume", "__builtin_expect"});
  return Call || isa<CXXThrowExpr, CXXConstructExpr, AsmStmt>(S);
}

SourceLocation ownLocation(const Stmt *S) {
  const auto *E = dyn_cast<Expr>(S);
  return E ? E->getExprLoc() : S->getBeginLoc();
}

} // namespace

const FunctionDecl *Node::function() const {
  return dyn_cast<FunctionDecl>(Owner);
}

const Node *Node::child(const Stmt *Child) const {
  for (const Node *N = this + 1; N < End; N = N->End)
    if (N->S == Child)
      return N;
  return nullptr;
}

Tree::Tree(Locations &Where, const ValueDecl *Owner) : Owner(Owner) {
  flatten(rootsOf(Owner));
  findSites(Where);
  for (const Node &N : Nodes)
    if (!N.IsMachinery && isa<CallExpr, CXXConstructExpr>(N.S))
      Calls.try_emplace(&N, cast<Expr>(N.S), isDiscarded(N), Where);
}

// No recursion: a long chain of operators is as deep as it is long.
void Tree::flatten(ArrayRef<const Stmt *> Roots) {
  constexpr size_t None = -1;
  std::vector<size_t> Parents;
  SmallVector<std::tuple<const Stmt *, const ValueDecl *, size_t>, 32> Pending;
  for (const Stmt *Root : llvm::reverse(Roots))
    Pending.emplace_back(Root, Owner, None);
  while (!Pending.empty()) {
    auto [S, Inner, Parent] = Pending.pop_back_val();
    if (!S)
      continue;
    if (const auto *Declaration = dyn_cast<DeclStmt>(S))
      llvm::copy_if(Declaration->decls(), std::back_inserter(Classes),
                    [](const Decl *D) { return isa<RecordDecl>(D); });
    const auto *Lambda = dyn_cast<LambdaExpr>(S);
    SmallVector<const Stmt *> Children = childrenOf(S);
    for (const Stmt *Child : llvm::reverse(Children))
      Pending.emplace_back(Child,
                           Lambda && Child == Lambda->getBody()
                               ? Lambda->getCallOperator()
                               : Inner,
                           Nodes.size());
    Nodes.push_back({S, Inner});
    Parents.push_back(Parent);
  }
  for (size_t I = Nodes.size(); I--;) {
    Node &N = Nodes[I];
    N.End = N.End ? N.End : &N + 1;
    if (Parents[I] != None) {
      Node &Parent = Nodes[Parents[I]];
      N.Parent = &Parent;
      Parent.End = Parent.End ? Parent.End : N.End;
    }
  }
}

void Tree::findSites(Locations &Where) {
  // The sites that are being passed through, the innermost last.
  SmallVector<size_t> Open;
  for (Node &N : Nodes) {
    while (!Open.empty() && Sites[Open.back()].Root->End <= &N)
      Open.pop_back();
    SiteExpansion *Outer = Open.empty() ? nullptr : &Sites[Open.back()];
    auto AsWritten = [&](SourceLocation Loc) {
      return Outer ? Where.asArgumentOf(Outer->Macro, Loc) : Loc;
    };
    N.Condition = N.startsBody() ? 0 : N.Parent->Condition;
    if (Outer && N.Parent->IsMachinery) {
      N.IsMachinery = !isa<Expr>(N.S) ||
                      AsWritten(N.S->getBeginLoc()).isInvalid() ||
                      AsWritten(N.S->getEndLoc()).isInvalid() ||
                      isRuledOut(N, *Outer->Root, Where.AST);
      if (N.IsMachinery) {
        N.In = Form::Debug;
        Outer->CanFail |= reportsFailure(N.S);
        continue;
      }
      Outer->Arguments.push_back(&N);
      N.Condition = Open.back() + 1;
    }

    SourceLocation Loc = AsWritten(ownLocation(N.S));
    Locations::Expansions Macros = Where.around(Loc);
    if (!Macros.Sites.empty() && !isa<ImplicitCastExpr>(N.S) &&
        llvm::is_contained(Where.around(AsWritten(N.S->getBeginLoc())).Sites,
                           Macros.Sites.front())) {
      Open.push_back(Sites.size());
      Sites.push_back({Macros.Sites.front(), &N});
      Sites.back().CanFail = reportsFailure(N.S);
      N.IsMachinery = true;
      N.In = Form::Debug;
    } else if (!Outer) {
      if (!Macros.Varying.empty() || Where.isOnOwnLine(Loc))
        N.In = Where.View.Parsed;
    } else if (!Macros.Varying.empty() &&
               !llvm::is_contained(
                   Where.around(Where.nameOf(Outer->Macro)).Varying,
                   Macros.Varying.back())) {
      Outer->VaryingMacro = Where.macroOf(Macros.Varying.back());
    } else if (Where.isOnOwnLine(Loc)) {
      Outer->VaryingMacro = "#if";
    }
  }
}

const CallShape *Tree::callAt(const Node &N) const {
  auto Found =
      isa<CallExpr, CXXConstructExpr>(N.S) ? Calls.find(&N) : Calls.end();
  return Found == Calls.end() ? nullptr : &Found->second;
}

bool Tree::endsInFailure(const Node &Start) const {
  const Node *N = &Start;
  if (isa<CompoundStmt>(N->S) && !isa<IfStmt>(N->Parent->S))
    return false;
  // Down to the last statement, through blocks and `do { ... } while (0)`.
  while (isa<CompoundStmt, ExprWithCleanups>(N->S) ||
         (N != &Start && isa<DoStmt>(N->S) && !isLoop(N->S))) {
    const Node *Last = nullptr;
    for (const Node *Child = N + 1;
         Child < N->End && !(Last && isa<DoStmt>(N->S)); Child = Child->End)
      Last = Child;
    if (!Last)
      return false;
    N = Last;
  }
  const CallShape *Call = callAt(*N);
  return isa<CXXThrowExpr>(N->S) ||
         (Call && Call->callee() && Call->callee()->isNoReturn());
}

SmallVector<Tree::Change, 2> Tree::changesAt(const Node &N) const {
  if (const auto *Binary = dyn_cast<BinaryOperator>(N.S);
      Binary && Binary->isAssignmentOp())
    return {{Binary->getLHS(), false, false}};
  if (const auto *Unary = dyn_cast<UnaryOperator>(N.S);
      Unary && Unary->isIncrementDecrementOp())
    return {{Unary->getSubExpr(), false, false}};
  if (const auto *Atomic = dyn_cast<AtomicExpr>(N.S);
      Atomic && !Atomic->getOpAsString().contains("load"))
    return {{Atomic->getPtr(), true, false}};
  SmallVector<Change, 2> Changes;
  if (const CallShape *Call = callAt(N))
    for (const CallShape::Argument &A : Call->Arguments) {
      if (!A.IsMutable)
        continue;
      const auto *Address =
          dyn_cast<UnaryOperator>(A.Value->IgnoreParenCasts());
      bool IsUpToCallee =
          !Call->IsSystem && !(Call->Assigns && &A == Call->Arguments.begin());
      if (A.ByPointer && Address && Address->getOpcode() == UO_AddrOf)
        Changes.push_back({Address->getSubExpr(), false, IsUpToCallee});
      else
        Changes.push_back({A.Value, A.ByPointer, IsUpToCallee});
    }
  return Changes;
}

std::pair<const Node *, bool> gateOf(const Node &N) {
  const Stmt *Parent = N.Parent ? N.Parent->S : nullptr, *Test = nullptr;
  bool Opens = true;
  if (const auto *If = dyn_cast_or_null<IfStmt>(Parent)) {
    Opens = N.S == If->getThen();
    Test = Opens || N.S == If->getElse() ? If->getCond() : nullptr;
  } else if (const auto *While = dyn_cast_or_null<WhileStmt>(Parent)) {
    Test = N.S == While->getBody() ? While->getCond() : nullptr;
  } else if (const auto *For = dyn_cast_or_null<ForStmt>(Parent)) {
    Test = N.S == For->getBody() ? For->getCond() : nullptr;
  } else if (const auto *Choice =
                 dyn_cast_or_null<ConditionalOperator>(Parent)) {
    Opens = N.S == Choice->getTrueExpr();
    Test = N.S == Choice->getCond() ? nullptr : Choice->getCond();
  } else if (const auto *Logic = dyn_cast_or_null<BinaryOperator>(Parent);
             Logic && Logic->isLogicalOp()) {
    Opens = Logic->getOpcode() == BO_LAnd;
    Test = N.S == Logic->getRHS() ? Logic->getLHS() : nullptr;
  }
  return {Test ? N.Parent->child(Test) : nullptr, Opens};
}

/// CHECKED_LAUNCH is a `for` that runs once.
static bool isCheckedLaunch(const ForStmt *For) {
  const auto *Init = dyn_cast_or_null<DeclStmt>(For->getInit());
  const auto *Variable =
      Init ? dyn_cast<VarDecl>(*Init->decl_begin()) : nullptr;
  return Variable && Variable->getIdentifier() &&
         Variable->getName().starts_with("checked_v2_");
}

bool isLoop(const Stmt *S) {
  const Expr *Test = nullptr;
  if (const auto *Do = dyn_cast<DoStmt>(S))
    Test = Do->getCond();
  else if (const auto *While = dyn_cast<WhileStmt>(S))
    Test = While->getCond();
  else if (const auto *For = dyn_cast<ForStmt>(S))
    return !isCheckedLaunch(For);
  else
    return isa<CXXForRangeStmt>(S);
  Test = Test->IgnoreParenImpCasts();
  if (const auto *Comma = dyn_cast<BinaryOperator>(Test);
      Comma && Comma->isCommaOp())
    Test = Comma->getRHS()->IgnoreParenImpCasts();
  if (const auto *Number = dyn_cast<IntegerLiteral>(Test))
    return !Number->getValue().isZero();
  const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(Test);
  return !Truth || Truth->getValue();
}

bool isInLoop(const Node &Start) {
  for (const Node *N = Start.Parent; N; N = N->Parent)
    if (isLoop(N->S))
      return true;
  return false;
}

bool isInBlock(const Node &Start) {
  const Node *N = Start.Parent;
  while (N && isa<SwitchCase, LabelStmt, ExprWithCleanups>(N->S))
    N = N->Parent;
  return N && isa<CompoundStmt>(N->S) &&
         !(N->Parent && isa<StmtExpr>(N->Parent->S));
}

const Node *userOf(const Node &Start) {
  const Node *N = Start.Parent;
  while (N && isa<ParenExpr, ImplicitCastExpr, ExprWithCleanups,
                  MaterializeTemporaryExpr, CXXBindTemporaryExpr>(N->S))
    N = N->Parent;
  return N;
}

bool isDiscarded(const Node &Value) {
  const Node *User = userOf(Value);
  if (!User)
    return false;
  auto Holds = [&](const Stmt *Part) {
    const Node *Child = User->child(Part);
    return Child && Child <= &Value && &Value < Child->End;
  };
  if (const auto *If = dyn_cast<IfStmt>(User->S))
    return !Holds(If->getCond());
  if (const auto *For = dyn_cast<ForStmt>(User->S))
    return !Holds(For->getCond());
  if (const auto *While = dyn_cast<WhileStmt>(User->S))
    return Holds(While->getBody());
  if (const auto *Do = dyn_cast<DoStmt>(User->S))
    return Holds(Do->getBody());
  if (const auto *Comma = dyn_cast<BinaryOperator>(User->S))
    return Comma->isCommaOp() && Holds(Comma->getLHS());
  bool EndsValue =
      User->Parent && isa<StmtExpr>(User->Parent->S) && Value.End == User->End;
  return isa<CompoundStmt, SwitchCase, LabelStmt, CXXForRangeStmt>(User->S) &&
         !EndsValue;
}

} // namespace assert_tidy
