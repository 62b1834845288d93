#include "facts/Recovery.h"
#include "facts/Outcomes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace assert_tidy {

/// The pointers that must not be null for the node to run.
static SmallVector<const Expr *, 2> followedBy(const Node &N) {
  const auto *Unary = dyn_cast<UnaryOperator>(N.S);
  const auto *Call = dyn_cast<CallExpr>(N.S);
  SmallVector<const Expr *, 2> Pointers;
  if (Unary && Unary->getOpcode() == UO_Deref)
    Pointers = {Unary->getSubExpr()};
  else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(N.S))
    Pointers = {Element->getBase()};
  else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(N.S)) {
    if (Operator->getOperator() == OO_Arrow ||
        (Operator->getOperator() == OO_Star && Operator->getNumArgs() == 1))
      Pointers = {Operator->getArg(0)};
  } else if (isa<MemberExpr, CXXDependentScopeMemberExpr>(N.S)) {
    if (Referents Member = referentsOf(cast<Expr>(N.S));
        Member.IsArrow && Member.Base)
      Pointers = {Member.Base};
  } else if (const FunctionDecl *Callee =
                 Call ? Call->getDirectCallee() : nullptr;
             // The other string functions may be given a length of 0.
             Callee && Callee->isExternC() && Callee->getIdentifier() &&
             isOneOf(Callee->getName(),
                     {"strlen", "strcmp", "strcpy", "strchr", "strdup"})) {
    Pointers.assign(Call->arg_begin(), Call->arg_end());
  }
  if (!Pointers.empty() && userOf(N) &&
      isa<UnaryExprOrTypeTraitExpr>(userOf(N)->S))
    Pointers.clear();
  return Pointers;
}

/// Follows one operand of the condition's top && in the case that it is false.
class RecoveryFinder::Walk {
public:
  using Set = Outcomes::Set;

  Walk(const RecoveryFinder &Finder, const Node &Site, const Expr *Condition,
       SiteFacts &Out)
      : F(Finder.Function), Flow(Finder.Flow), Tests(Finder.Tests), Site(Site),
        Ways(Tests, Condition), Out(Out) {
    bool Value = false;
    if (!Condition->isValueDependent() && !Condition->containsErrors() &&
        Condition->EvaluateAsBooleanCondition(Value, F.AST))
      Ways.Failing = Set(Ways.Failing.size(), !Value);
  }

  void run(unsigned First) {
    Set Start = Ways.Failing.none() ? Ways.Failing : outcomesAtSite();
    if (!Start.anyCommon(Ways.Failing))
      return;
    if (allFail(Start)) {
      if (std::optional<unsigned> Line = survives(First, Start))
        Out.Recoveries.push_back({Recovery::GoesOn, *Line, {}});
      return;
    }
    llvm::DenseSet<std::pair<unsigned, uint64_t>> Seen;
    for (Pending = {{First, Start, {}}};
         !Pending.empty() && Out.Recoveries.size() < MaxFound;) {
      Path P = std::move(Pending.back());
      Pending.pop_back();
      if (P.Possible.anyCommon(Ways.Failing) &&
          Seen.insert({P.At, llvm::DenseMapInfo<Set>::getHashValue(P.Possible)})
              .second)
        advance(std::move(P));
    }
  }

private:
  static constexpr size_t MaxFound = 4;

  struct Path {
    unsigned At;
    Set Possible;
    std::vector<SymbolId> Calls;
  };

  bool allFail(const Set &Some) const {
    return Some.any() && !Some.test(Ways.Failing);
  }
  unsigned lineOf(const Node *N) const {
    return F.Where.lineOf(N ? N->S->getBeginLoc() : Site.Owner->getEndLoc());
  }

  enum Effect { None, UpToCallee, Changes };
  Effect effectOf(const Node &N) const {
    const CallShape *Call = F.Code.callAt(N);
    Effect Result = None;
    for (const Tree::Change &C : F.Code.changesAt(N))
      if (Ways.reads(C.Target) ||
          (Ways.readsThis() && isa<CXXThisExpr>(Tests.plain(C.Target)))) {
        bool IsTested =
            llvm::any_of(Ways.quantities(), [&](const Outcomes::Quantity &Q) {
              return Q.Tested.Key == Tests.keyOf(C.Target);
            });
        bool IsPointer =
            C.ThroughPointer ||
            (C.Target->getType()->isRecordType() && IsTested && C.IsUpToCallee);
        if (!IsPointer &&
            (!C.IsUpToCallee || !C.Target->getType()->isRecordType()))
          return Changes;
        if (!(IsPointer && IsTested))
          Result = UpToCallee;
      }
    // A member function may change any member.
    const CallShape::Argument *Receiver =
        Call && !Call->IsSystem ? Call->receiver() : nullptr;
    return Ways.readsThis() && Receiver && Receiver->IsMutable &&
                   isa<CXXThisExpr>(Tests.plain(Receiver->Value))
               ? UpToCallee
               : Result;
  }

  /// What the tests around the site have left possible.
  Set outcomesAtSite() const {
    Set Possible = Ways.all();
    const Node *Clear = &Site, *End = &Site;
    // In `if (!ok) { assert(ok); }` the test is a part of the assert, and
    // handles nothing.
    bool IsAlone = true;
    for (const Node *N = &Site; !N->startsBody(); N = N->Parent) {
      auto [Test, Sense] = gateOf(*N);
      IsAlone &= N == &Site || (isa<CompoundStmt>(N->S) && N[1].End == N->End);
      Test = IsAlone && isa<IfStmt>(N->Parent->S) &&
                     !cast<IfStmt>(N->Parent->S)->getElse()
                 ? nullptr
                 : Test;
      if (Set Allowed =
              Test ? Ways.where(cast<Expr>(Test->S), Sense) : Ways.all();
          !Allowed.all()) {
        auto Disturbs = [&](const Node &Between) {
          return effectOf(Between) != None;
        };
        if (std::any_of(N, Clear, Disturbs) ||
            std::any_of(Site.End, std::max(End, Site.End), Disturbs))
          break;
        Clear = N;
        Possible &= Allowed;
      }
      if (isLoop(N->Parent->S))
        End = N->Parent->End;
    }
    return Possible;
  }

  /// Whether the node follows a pointer that is null in each of `Some`.
  bool crashes(const Node &N, const Set &Some) const {
    if (N.In == Form::Debug || N.Condition || N.Owner != Site.Owner)
      return false;
    return llvm::any_of(followedBy(N), [&](const Expr *Pointer) {
      return llvm::any_of(Ways.quantities(), [&](const Outcomes::Quantity &Q) {
        return !Q.Tested.Other &&
               Interval{0, 0}.contains(Ways.valuesOf(Q, Some)) &&
               Q.Tested.Key == Tests.keyOf(Pointer);
      });
    });
  }

  SmallVector<std::pair<unsigned, Set>, 2>
  successors(const Step &S, const Set &Possible) const {
    SmallVector<std::pair<unsigned, Set>, 2> Result;
    auto Add = [&](unsigned To, Set Allowed) {
      Allowed &= Possible;
      if (Allowed.any())
        Result.emplace_back(To, std::move(Allowed));
    };
    // What comes before the site, in the next round of a loop, tests other
    // values.
    const auto *Test = S.At && S.At > &Site && S.Kind != Step::Plain
                           ? dyn_cast<Expr>(S.At->S)
                           : nullptr;
    if (S.Kind == Step::Branch) {
      Add(S.Next, Test ? Ways.where(Test, true) : Possible);
      Add(S.Else, Test ? Ways.where(Test, false) : Possible);
      return Result;
    }
    Set Rest = Possible;
    for (auto [Case, To] : S.Cases) {
      bool IsPlain = Test && !Case->getRHS();
      Add(To, IsPlain
                  ? Ways.where(Tests.between(Test, BO_EQ, Case->getLHS()), true)
                  : Possible);
      if (IsPlain)
        Rest &= Ways.where(Tests.between(Test, BO_EQ, Case->getLHS()), false);
    }
    if (S.Kind == Step::Plain || S.Kind == Step::Switch)
      Add(S.Next, Rest);
    return Result;
  }

  /// The line at which some path from `First` returns or throws, if one does so
  /// without crashing on the values that failed.
  std::optional<unsigned> survives(unsigned First, const Set &Failed) const {
    llvm::DenseSet<std::pair<unsigned, unsigned>> Seen;
    for (SmallVector<std::pair<unsigned, bool>> Open = {{First, true}};
         !Open.empty();) {
      auto [At, Holds] = Open.pop_back_val();
      const Step &S = Flow[At];
      if (!Seen.insert({At, Holds}).second ||
          (Holds && llvm::any_of(S.nodes(), [&](const Node &N) {
             return crashes(N, Failed);
           })))
        continue;
      if (S.Kind == Step::Return || S.Kind == Step::Throw)
        return lineOf(S.At);
      Holds &= llvm::none_of(
          S.nodes(), [&](const Node &N) { return effectOf(N) != None; });
      for (const auto &[Next, Possible] :
           successors(S, Holds ? Failed : Ways.all()))
        Open.emplace_back(Next, Holds);
    }
    return std::nullopt;
  }

  /// Whether the branch or the switch at `Test` leads straight to a return or a
  /// throw of its own, which makes no use of the values.
  bool leavesAtOnce(const Node &Test, unsigned At) const {
    const Node *Decider = &Test;
    while (Decider->Parent && isa<Expr>(Decider->S))
      Decider = Decider->Parent;
    for (int Left = 16; Left-- && isa<IfStmt, SwitchStmt>(Decider->S);
         At = Flow[At].Next) {
      const Step &S = Flow[At];
      if (S.At && (S.At < Decider || Decider->End <= S.At))
        return false;
      if (S.Kind != Step::Plain)
        return S.At && (S.Kind == Step::Return || S.Kind == Step::Throw);
      if (llvm::any_of(S.nodes(), [&](const Node &N) {
            return isa<DeclRefExpr, MemberExpr>(N.S) &&
                   Ways.reads(cast<Expr>(N.S));
          }))
        return false;
    }
    return false;
  }

  /// Whether the result says that something went wrong, as an error code would.
  bool passesFailureOn(const Expr *Result, const Set &Failed) const {
    if (Tests.plain(Result)->isKnownToHaveBooleanValue() &&
        isa<BinaryOperator, UnaryOperator>(Tests.plain(Result)) &&
        (allFail(Ways.where(Result, true)) ||
         allFail(Ways.where(Result, false))))
      return true;
    return Tests.holdsResult(Tests.plain(Result)) &&
           llvm::any_of(Ways.quantities(), [&](const Outcomes::Quantity &Q) {
             if (const auto *Query = dyn_cast<CXXMemberCallExpr>(Q.Tested.Term))
               return Query->getType()->isBooleanType() &&
                      Query->getMethodDecl() &&
                      Query->getMethodDecl()->getNameAsString() != "empty" &&
                      Tests.keyOf(Query->getImplicitObjectArgument()) ==
                          Tests.keyOf(Result);
             Interval Good = Ways.valuesOf(Q, Set(Ways.Failing).flip()),
                      Bad = Ways.valuesOf(Q, Failed);
             return !Q.Tested.Other && Q.Tested.Key == Tests.keyOf(Result) &&
                    (Good.Low == Good.High || Bad.High < 0 ||
                     (Bad.Low == Bad.High && !Result->IgnoreParenImpCasts()
                                                  ->getType()
                                                  ->isUnsignedIntegerType()));
           });
  }

  /// What a call makes of the failed values, if it is given them.
  void noteCall(const Node &N, const CallShape &Call, const Path &P,
                const Set &Failed) {
    if (Call.IsSystem && isOneOf(Call.name(), {"min", "max", "clamp"}) &&
        Call.Arguments.size() > 1)
      for (const CallShape::Argument &Bound : llvm::drop_begin(Call.Arguments))
        for (BinaryOperatorKind Side : {BO_LT, BO_GT})
          if (allFail(Ways.where(
                  Tests.between(Call.Arguments[0].Value, Side, Bound.Value),
                  true)))
            return Out.Recoveries.push_back(
                {Recovery::Clamps, lineOf(&N), P.Calls});
    for (const CallShape::Argument &A : Call.Arguments) {
      if (A.As == ThisRoot || !Ways.reads(A.Value))
        continue;
      if (Call.IsSystem && Call.name() == "at" && Call.receiver() &&
          Ways.reads(Call.receiver()->Value))
        return Out.Recoveries.push_back(
            {Recovery::Throws, lineOf(&N), P.Calls});
      for (const Outcomes::Quantity &Q : Ways.quantities())
        if (Interval Bad = Ways.valuesOf(Q, Failed);
            Call.callee() && !Call.IsSystem && P.Calls.empty() &&
            !Q.Tested.Other && Q.Tested.Key == Tests.keyOf(A.Value) &&
            !Bad.overlaps(Ways.valuesOf(Q, Set(Ways.Failing).flip())) &&
            Out.HandsOn.size() < MaxFound && survives(P.At, Failed))
          Out.HandsOn.push_back({F.Symbols.idOf(Call.callee()), A.Index,
                                 lineOf(&N), Bad.Low, Bad.High});
    }
  }

  void advance(Path P) {
    const Step &S = Flow[P.At];
    Set Failed = P.Possible;
    Failed &= Ways.Failing;
    bool IsChanged = false;
    for (const Node &N : S.nodes()) {
      if (crashes(N, Failed))
        return;
      const CallShape *Call =
          N.In == Form::Debug || N.Condition ? nullptr : F.Code.callAt(N);
      if (Call && S.At > &Site)
        noteCall(N, *Call, P, Failed);
      // A return may move from the very value that it hands on.
      if (isa<CXXConstructExpr>(N.S) && userOf(N) &&
          isa<ReturnStmt>(userOf(N)->S))
        continue;
      Effect E = effectOf(N);
      // A test that makes the very call that the condition made is about the
      // same thing.
      if (E != None && Call &&
          llvm::any_of(Ways.quantities(), [&](const Outcomes::Quantity &Q) {
            return Tests.keyOf(Q.Tested.Term) == Tests.keyOf(cast<Expr>(N.S));
          }))
        continue;
      IsChanged |=
          E == Changes || (E == UpToCallee && (!Call || Call->IsSystem));
      if (E == UpToCallee && Call && Call->callee() && !Call->IsSystem)
        P.Calls.push_back(F.Symbols.idOf(Call->callee()));
    }
    if (IsChanged)
      return;
    if (const auto *Return = S.Kind == Step::Return && S.At > &Site
                                 ? dyn_cast<ReturnStmt>(S.At->S)
                                 : nullptr;
        Return && Return->getRetValue() &&
        passesFailureOn(Return->getRetValue(), Failed))
      Out.Recoveries.push_back({Recovery::Returns, lineOf(S.At), P.Calls});
    auto Edges = successors(S, P.Possible);
    bool SetsFailuresApart = llvm::any_of(Edges, [&](const auto &Edge) {
      return !Edge.second.anyCommon(Failed);
    });
    for (auto &[Next, Possible] : Edges) {
      // Either only a failure leads this way, or every failure does.
      bool TakesFailures = SetsFailuresApart && !Failed.test(Possible) &&
                           leavesAtOnce(*S.At, Next);
      if (!allFail(Possible) && !TakesFailures)
        Pending.push_back({Next, std::move(Possible), P.Calls});
      else if (TakesFailures || survives(Next, Possible))
        Out.Recoveries.push_back({Recovery::Tests, lineOf(S.At), P.Calls});
    }
  }

  FunctionReading &F;
  const FlowGraph &Flow;
  const Comparisons &Tests;
  const Node &Site;
  Outcomes Ways;
  SiteFacts &Out;
  std::vector<Path> Pending;
};

/// The pointers that a condition follows and does not test. It counts on them
/// as on what it says.
static SmallVector<const Expr *, 2> assumedBy(const Node &Condition) {
  llvm::SmallMapVector<const ValueDecl *, std::pair<const Expr *, int>, 2>
      Untested;
  for (const Node &N : Condition.subtree())
    for (const Expr *Pointer : followedBy(N))
      if (const ValueDecl *Variable =
              variableIn(Pointer->IgnoreParenImpCasts());
          Variable && !Variable->getType()->isArrayType())
        ++Untested.try_emplace(Variable, Pointer, 0).first->second.second;
  for (const Node &N : Condition.subtree())
    if (auto *Found = Untested.find(variableIn(N.S)); Found != Untested.end())
      --Found->second.second;
  SmallVector<const Expr *, 2> Pointers;
  for (auto [Pointer, Balance] : llvm::make_second_range(Untested))
    if (!Balance)
      Pointers.push_back(Pointer);
  return Pointers;
}

void RecoveryFinder::find(const SiteExpansion &Site, SiteFacts &Out) const {
  const Node &Condition = *Site.Arguments.front();
  Out.MayCrash = llvm::any_of(Condition.subtree(), [](const Node &N) {
    const auto *Binary = dyn_cast<BinaryOperator>(N.S);
    const auto *Call = dyn_cast<CallExpr>(N.S);
    return llvm::any_of(followedBy(N),
                        [](const Expr *E) {
                          return !isa<CXXThisExpr>(E->IgnoreParenImpCasts());
                        }) ||
           (Binary &&
            llvm::is_contained({BO_Div, BO_Rem}, Binary->getOpcode())) ||
           Call;
  });
  std::optional<unsigned> Next = Flow.after(*Site.Root);
  if (!Next)
    return;
  auto Parts = Tests.split(cast<Expr>(Condition.S), BO_LAnd);
  for (const Expr *Part : Parts)
    Walk(*this, *Site.Root, Part, Out).run(*Next);
  // A branch around the site may know that one of them is false, but not which.
  if (SiteFacts Whole; Parts.size() > 1 && Out.Recoveries.empty()) {
    Walk(*this, *Site.Root, cast<Expr>(Condition.S), Whole).run(*Next);
    llvm::copy_if(Whole.Recoveries, std::back_inserter(Out.Recoveries),
                  [](const Recovery &R) { return R.How == Recovery::GoesOn; });
  }
  for (const Expr *Pointer : assumedBy(Condition)) {
    SiteFacts IfNull;
    Walk(*this, *Site.Root, Pointer, IfNull).run(*Next);
    for (Recovery &Found : IfNull.Recoveries)
      if (Found.How == Recovery::Tests)
        Out.Recoveries.push_back(
            {Recovery::TestsPointer, Found.Line, std::move(Found.After)});
  }
}

} // namespace assert_tidy
