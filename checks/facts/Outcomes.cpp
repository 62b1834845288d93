#include "facts/Outcomes.h"
#include "clang/AST/ExprCXX.h"
#include <set>

using namespace clang;

namespace assert_tidy {

/// The operand, if the test is the negation of && or ||.
static const Expr *negatedChain(const Comparisons &Tests, const Expr *Test) {
  const auto *Not = dyn_cast<UnaryOperator>(Tests.plain(Test));
  return Not && Not->getOpcode() == UO_LNot ? Not->getSubExpr() : nullptr;
}

void Outcomes::collect(const Expr *Test, SmallVector<Comparison> &Found) const {
  if (const Expr *Inner = negatedChain(Tests, Test))
    return collect(Inner, Found);
  for (BinaryOperatorKind Operator : {BO_LAnd, BO_LOr})
    if (auto Operands = Tests.split(Test, Operator); Operands.size() > 1) {
      for (const Expr *Operand : Operands)
        collect(Operand, Found);
      return;
    }
  if (!isa<StringLiteral>(Tests.plain(Test)))
    Found.push_back(Tests.of(Test));
}

Outcomes::Outcomes(const Comparisons &Tests, const Expr *Condition)
    : Tests(Tests) {
  constexpr unsigned MaxOutcomes = 2048;
  SmallVector<Comparison> Found;
  collect(Condition, Found);
  for (const Comparison &C : Found) {
    if (llvm::any_of(Quantities,
                     [&](const Quantity &Q) { return Q.Tested.Key == C.Key; }))
      continue;
    Interval Whole;
    Whole.Low = C.IsUnsigned ? 0 : Whole.Low;
    std::set<int64_t> Starts = {Whole.Low};
    for (const Comparison &Other : Found)
      if (Other.Key == C.Key)
        for (int64_t Start : {Other.Values.Low, Other.Values.High == Whole.High
                                                    ? Whole.Low
                                                    : Other.Values.High + 1})
          Starts.insert(std::max(Start, Whole.Low));
    if (Count * Starts.size() > MaxOutcomes)
      break;
    Quantity Q = {C, {}, Count};
    for (auto Start = Starts.begin(); Start != Starts.end(); ++Start)
      Q.Regions.push_back({*Start, std::next(Start) == Starts.end()
                                       ? Whole.High
                                       : *std::next(Start) - 1});
    Count *= Starts.size();
    Quantities.push_back(std::move(Q));
  }
  Failing = where(Condition, true).flip();

  for (SmallVector<const Stmt *> Pending = {Condition}; !Pending.empty();) {
    const auto *E = dyn_cast_or_null<Expr>(Pending.pop_back_val());
    if (!E)
      continue;
    E = Tests.plain(E);
    ReadsThis |= isa<CXXThisExpr>(E) ||
                 (referentsOf(E).IsMember && !referentsOf(E).Base);
    if (isa<DeclRefExpr, MemberExpr, CXXDependentScopeMemberExpr,
            ArraySubscriptExpr, UnaryOperator, CXXOperatorCallExpr>(E))
      Parts.insert(Tests.keyOf(E));
    llvm::append_range(Pending, E->children());
  }
}

Outcomes::Set Outcomes::where(const Comparison &C, bool Sense) const {
  Set Result = all();
  for (const Quantity &Q : Quantities)
    if (Q.Tested.Key == C.Key)
      for (unsigned I = 0; I < Count; ++I)
        Result[I] = C.allows(Q.Regions[I / Q.Stride % Q.Regions.size()], Sense);
  return Result;
}

Outcomes::Set Outcomes::where(const Expr *Test, bool Sense) const {
  if (const Expr *Inner = negatedChain(Tests, Test))
    return where(Inner, !Sense);
  for (BinaryOperatorKind Operator : {BO_LAnd, BO_LOr})
    if (auto Operands = Tests.split(Test, Operator); Operands.size() > 1) {
      bool NeedsAll = (Operator == BO_LAnd) == Sense;
      Set Result(Count, NeedsAll);
      for (const Expr *Operand : Operands)
        NeedsAll ? Result &= where(Operand, Sense)
                 : Result |= where(Operand, Sense);
      return Result;
    }
  return isa<StringLiteral>(Tests.plain(Test)) ? Set(Count, Sense)
                                               : where(Tests.of(Test), Sense);
}

Interval Outcomes::valuesOf(const Quantity &Q, const Set &Some) const {
  Interval Hull = {Interval().High, Interval().Low};
  for (unsigned I : Some.set_bits()) {
    Interval Region = Q.Regions[I / Q.Stride % Q.Regions.size()];
    Hull = {std::min(Hull.Low, Region.Low), std::max(Hull.High, Region.High)};
  }
  return Hull;
}

} // namespace assert_tidy
