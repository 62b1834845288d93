#include "facts/BodyFacts.h"
#include "facts/BodyReader.h"
#include "facts/Gathering.h"
#include "facts/Refusals.h"
#include "facts/SystemFunctions.h"
#include "facts/Visibility.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace assert_tidy {

template <typename T, typename KeyOf>
static void keepFirst(std::vector<T> &Items, KeyOf Key) {
  llvm::SmallDenseSet<uint64_t, 32> Seen;
  llvm::erase_if(Items,
                 [&](const T &Item) { return !Seen.insert(Key(Item)).second; });
  Items.shrink_to_fit();
}

static bool isOperation(const Stmt *S) {
  const auto *Binary = dyn_cast<BinaryOperator>(S);
  return Binary ? !Binary->isCommaOp() && Binary->getOpcode() != BO_Assign
                : isa<UnaryOperator, ArraySubscriptExpr, MemberExpr, CallExpr,
                      ConditionalOperator, IfStmt, SwitchStmt>(S);
}

static Body withoutRepeats(Body B) {
  keepFirst(B.Reads, [](const Read &R) {
    return hashOf(R.Name, static_cast<int>(R.At.In), R.At.IsFailing);
  });
  keepFirst(B.Flows, [](const Flow &W) {
    return hashOf(W.From, W.To, W.IsAlias, W.IsRemote);
  });
  return B;
}

void BodyReader::run() {
  const auto *Field = dyn_cast<FieldDecl>(Code.Owner);
  bool IsOwn = F.Where.isOwnDeclaration(Code.Owner->getLocation());
  // A variable that only one form defines is missing from the other's link.
  if (const auto *Variable = dyn_cast<VarDecl>(Code.Owner);
      Variable && Variable->isFileVarDecl() &&
      Variable->isThisDeclarationADefinition())
    if (SymbolId Id = F.Symbols.idOf(Variable); IsOwn)
      F.Out.Bodies.emplace_back(describe(Variable)).Id = Id;
  if (Nodes.empty() && !(Field && IsOwn))
    return;
  Body &Top = open(Code.Owner);
  if (Field && IsOwn)
    callSpecialMembers(Top, Field->getType(), {Top.FirstLine, 0, Top.In},
                       Barrier::None);
  noteValues();
  for (const Node &N : Nodes) {
    place(N);
    if (auto Mark = F.Marks.find(&N); Mark != F.Marks.end())
      bodyOf(N).Calls.push_back(
          {Mark->second, positionOf(N), CallSite::Condition, barrierAt(N)});
    if (!N.IsMachinery)
      visit(N);
  }
  for (Body &B : Bodies)
    F.Out.Bodies.push_back(withoutRepeats(std::move(B)));
}

Position BodyReader::positionOf(const Node &N) {
  const auto *E = dyn_cast<Expr>(N.S);
  return {F.Where.lineOf(E ? E->getExprLoc() : N.S->getBeginLoc()),
          noteOf(N).Gate, N.In, noteOf(N).IsFailing, noteOf(N).InLoop};
}

ArrayRef<SymbolId> BodyReader::valuesOf(const Node *N) {
  if (!N)
    return {};
  size_t End =
      N->End == Nodes.end() ? Values.size() : noteOf(*N->End).FirstValue;
  return ArrayRef(Values).slice(noteOf(*N).FirstValue,
                                End - noteOf(*N).FirstValue);
}

ArrayRef<SymbolId> BodyReader::ownValuesOf(const Node &N) {
  size_t End =
      &N + 1 == Nodes.end() ? Values.size() : noteOf((&N)[1]).FirstValue;
  return ArrayRef(Values).slice(noteOf(N).FirstValue,
                                End - noteOf(N).FirstValue);
}

Body BodyReader::describe(const ValueDecl *Owner) {
  Body B;
  const KnownFile *File = F.Where.placeOf(Owner->getEndLoc()).File;
  B.Id = F.Symbols.bodyOf(Owner);
  B.File = File ? File->Index : 0;
  B.FirstLine = F.Where.lineOf(Owner->getLocation());
  B.LastLine = F.Where.lineOf(Owner->getEndLoc());
  B.In = F.Where.isOwnDeclaration(Owner->getLocation()) ? F.Where.View.Parsed
                                                        : Form::Both;
  B.HasErrors = File && llvm::any_of(File->ErrorLines, [&](unsigned Line) {
                  return B.FirstLine <= Line && Line <= B.LastLine;
                });
  return B;
}

Body &BodyReader::open(const ValueDecl *Owner) {
  Body &B = Bodies.emplace_back(describe(Owner));
  const auto *Function = dyn_cast<FunctionDecl>(Owner);
  if (!Function || isLambdaCallOperator(Function))
    return B;
  B.IsDevice = isOnDevice(Nodes.front());
  B.IsKernel = Function->hasAttr<CUDAGlobalAttr>();
  if (B.IsDevice)
    B.Gathers = whatNeedsEveryThread(Code);
  B.IsConstexpr = Function->isConstexpr();
  B.IsExternal =
      !Function->isMain() && (Function->isExternallyVisible() ||
                              isIncluded(kindOf(F.Out.Files[B.File].Path)));
  B.Refuses = refusedValues(F, B.Id);
  std::tie(B.Fewest, B.Most) = arityOf(Function);
  // The plugin and clangd write no summary.
  if (const SourceFile *In = F.Where.placeOf(Owner->getEndLoc()).text();
      In && In->IsLibrary && !F.Where.View.FollowsConditions &&
      whyPrivate(Function, *In, F.Where).empty())
    B.PublicName = F.surroundingsOf(Nodes.front()).Function;
  if (const FunctionTemplateDecl *Primary = Function->getPrimaryTemplate())
    B.Overrides.push_back(F.Symbols.idOf(Primary->getTemplatedDecl()));
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
    relate(B, Method);
  // Through `a < b`, a template may reach an operator that is no member.
  else if (const RecordDecl *Class =
               Function->isOverloadedOperator() && Function->getNumParams()
                   ? classOf(Function->getParamDecl(0)->getType())
                   : nullptr)
    B.Overrides.push_back(F.Symbols.specialMembersOf(Class));
  return B;
}

void BodyReader::relate(Body &B, const CXXMethodDecl *Method) {
  if (!Method->getIdentifier())
    B.Overrides.push_back(F.Symbols.specialMembersOf(Method->getParent()));
  // A call that finds a template's member may reach a specialisation's.
  if (const auto *Special =
          dyn_cast<ClassTemplateSpecializationDecl>(Method->getParent()))
    for (const NamedDecl *D : findMember(Special->getSpecializedTemplate()
                                             ->getTemplatedDecl()
                                             ->getDefinition(),
                                         Method->getDeclName()))
      if (const auto *General = dyn_cast<FunctionDecl>(D))
        B.Overrides.push_back(F.Symbols.idOf(General));
  // With a dependent base, only the name shows what is overridden.
  if (Method->getParent()->hasAnyDependentBases())
    for (const CXXBaseSpecifier &Base : Method->getParent()->bases())
      for (const NamedDecl *D :
           findMember(classOf(Base.getType()), Method->getDeclName()))
        if (const auto *Above = dyn_cast<CXXMethodDecl>(D);
            Above && Above->isVirtual())
          B.Overrides.push_back(F.Symbols.idOf(Above));
  for (SmallVector<const CXXMethodDecl *> Pending(Method->overridden_methods());
       !Pending.empty();) {
    const CXXMethodDecl *Above = Pending.pop_back_val();
    llvm::append_range(Pending, Above->overridden_methods());
    if (!isSystemFunction(Above, F.Where))
      B.Overrides.push_back(F.Symbols.idOf(Above));
    else
      Bodies.emplace_back(Body{hashOf(B.Id, '^'), B.File})
          .Calls.push_back(
              {B.Id, {B.FirstLine}, CallSite::Named, Barrier::Callback});
  }
}

/// Lists the symbols that each node reads, so that a subtree's are one run.
void BodyReader::noteValues() {
  for (const Node &N : Nodes) {
    noteOf(N).FirstValue = Values.size();
    const auto *E = dyn_cast<Expr>(N.S);
    if (!E || N.IsMachinery || isa<CastExpr, ParenExpr>(E))
      continue;
    auto Add = [&](SymbolId Id) {
      if (Id)
        Values.push_back(Id);
    };
    Objects Named = objectsAt(N);
    if (const CallShape *Call = Code.callAt(N)) {
      for (const CallShape::Argument &A : Call->Arguments)
        if (A.ByPointer)
          Add(Named.of(A.Value, true).Name);
    } else if (Referents R = referentsOf(E); R.Name || R.IsMember) {
      Add(Named.idOf(R));
      if (R.Base && R.IsArrow)
        Add(Named.of(R.Base, true).Name);
      // A reference stands for what it is bound to.
      if (const auto *V =
              R.Found.empty() ? nullptr : dyn_cast<VarDecl>(R.Found[0]);
          V && V->getType()->isReferenceType())
        Add(Named.variable(V).Name);
    } else if (isa<ArraySubscriptExpr>(E) ||
               (isa<UnaryOperator>(E) &&
                cast<UnaryOperator>(E)->getOpcode() == UO_Deref)) {
      Add(Named.of(E).Name);
    }
  }
  for (const Node &N : llvm::reverse(Nodes)) {
    Note &Own = noteOf(N);
    Own.Varies |= N.In != Form::Both;
    Own.CanLeave |=
        isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, CXXThrowExpr>(N.S);
    if (!N.startsBody() && !N.IsMachinery) {
      noteOf(*N.Parent).Varies |= Own.Varies;
      noteOf(*N.Parent).CanLeave |= Own.CanLeave;
    }
  }
}

unsigned BodyReader::addGate(const Node &Decider, const Node &Test,
                             bool IsEarlyExit) {
  ArrayRef<SymbolId> Reads = valuesOf(&Test).take_front(MaxValues);
  Body &B = bodyOf(Decider);
  B.Gates.push_back({positionOf(Decider), Reads.vec(),
                     Decider.In == Form::Both && noteOf(Test).Varies,
                     IsEarlyExit});
  if (!IsEarlyExit && isa<IfStmt>(Decider.S))
    B.Gates.back().Choice = Code.indexOf(Decider) + 1;
  return B.Gates.size();
}

/// Finds the node's body, and the test that it is under.
void BodyReader::place(const Node &N) {
  Note &Own = noteOf(N);
  if (N.startsBody()) {
    Own.In = N.Parent ? &open(N.Owner) : &Bodies.front();
    return;
  }
  Note &Above = noteOf(*N.Parent);
  Own.In = Above.In;
  const auto *For = dyn_cast<ForStmt>(N.Parent->S);
  Own.InLoop =
      Above.InLoop || (isLoop(N.Parent->S) && !(For && For->getInit() == N.S));
  Own.Gate = Above.NextGate ? Above.NextGate : Above.Gate;
  Own.IsFailing = (Above.IsFailing && N.Condition == N.Parent->Condition) ||
                  Code.endsInFailure(N);
  if (N.Condition != N.Parent->Condition) {
    Body *&Condition = Conditions[N.Condition];
    if (!Condition) {
      const Node &Root = *Code.sites()[N.Condition - 1].Root;
      unsigned Line = positionOf(Root).Line;
      Condition = &Bodies.emplace_back(
          Body{F.Marks.lookup(&Root), Above.In->File, Line, Line});
      Condition->IsCondition = true;
    }
    Own.In = Condition;
    Own.Gate = 0;
  } else if (N.IsMachinery && N.Parent->IsMachinery) {
    return;
  } else if (const Node *Test = gateOf(N).first) {
    Own.Gate = addGate(*N.Parent, *Test, false);
  }
  // Past `do { ... } while (0)`, as a macro would write it.
  const Node *Inner = &N;
  while (isa<DoStmt, CompoundStmt>(Inner->S) && !isLoop(Inner->S) &&
         Inner + 1 < Inner->End)
    ++Inner;
  if (const auto *If = dyn_cast<IfStmt>(Inner->S);
      If && If->getCond() && Own.CanLeave && !N.IsMachinery &&
      N.In != Form::Debug && isa<CompoundStmt>(N.Parent->S))
    Above.NextGate = addGate(N, *Inner->child(If->getCond()), true);
}

void BodyReader::visit(const Node &N) {
  Body &B = bodyOf(N);
  for (SymbolId Id : ownValuesOf(N))
    B.Reads.push_back({Id, positionOf(N)});
  B.Operations +=
      N.In != Form::Debug && !noteOf(N).IsFailing && isOperation(N.S);
  if (!N.Parent)
    initialiseOwner(N);
  if (const auto *Jump = dyn_cast<GotoStmt>(N.S);
      !B.Loop && N.In != Form::Debug && !noteOf(N).IsFailing &&
      (isLoop(N.S) || (Jump && F.Where.lineOf(Jump->getLabel()->getLocation()) <
                                   positionOf(N).Line)))
    B.Loop = positionOf(N).Line;
  B.Throws |= isa<CXXThrowExpr>(N.S) && N.In != Form::Debug &&
              barrierAt(N) == Barrier::None;
  const CallShape *Call = Code.callAt(N);
  if (Call)
    call(N, *Call);
  for (const Tree::Change &C : Code.changesAt(N))
    if (!C.IsUpToCallee)
      change(N, C, Call);
  if (const auto *Declaration = dyn_cast<DeclStmt>(N.S)) {
    for (const Decl *D : Declaration->decls())
      if (const auto *V = dyn_cast<VarDecl>(D))
        declare(N, V);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(N.S);
             Return && N.function()) {
    giveResult(N, N.child(Return->getRetValue()));
  } else if (isa<Expr>(N.S) && !Call) {
    mention(N, cast<Expr>(N.S));
  }
}

void readBodies(FunctionReading &Function) { BodyReader(Function).run(); }

} // namespace assert_tidy
