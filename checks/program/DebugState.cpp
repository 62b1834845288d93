#include "program/DebugState.h"

namespace assert_tidy {

void DebugState::markReaders(bool OfSome) {
  for (const Body *B : Code.bodies())
    for (const Read &R : B->Reads)
      if (const Taint *T = R.At.matters() ? State.of(R.Name) : nullptr;
          T && T->IsOfSome == OfSome && (B->IsCondition || !T->IsPassedIn))
        (T->By == Taint::DebugCode    ? Certain
         : T->By == Taint::UnseenText ? Doubtful
                                      : OnAsserts)
            .mark(B->Id, [&] { return State.why(*T).str(); });
}

DebugState::DebugState(const Program &Code, const Effects &Changes,
                       ArrayRef<UnseenUse> Unseen)
    : Code(Code), State(Code, Changes, Unseen) {
  markReaders(false);
  // A constructor or an operator is called without being read.
  for (const Body *B : Code.bodies())
    for (const CallSite &Call : B->Calls)
      if (runsInRelease(*B, Call))
        if (const Taint *T = State.of(Call.Callee);
            T && T->By == Taint::DebugCode && (T->IsStrong || B->IsCondition))
          Certain.mark(B->Id, [&] { return State.why(*T).str(); });
  // What another unit does to a variable that it defines is out of sight.
  for (const Body *B :
       Code.isWhole() ? ArrayRef<const Body *>() : Code.bodies())
    for (const Read &R : B->Reads)
      if (const Symbol &S = Code.symbol(R.Name);
          S.Kind == Symbol::Global && S.is(Symbol::Opaque) &&
          !(Code.elsewhere() && Code.elsewhere()->vouchesFor(S.Id)))
        Doubtful.mark(B->Id, [&] {
          return quote(S.Name) + " is defined in another file " +
                 Code.cite(S.File, S.Line);
        });
  for (Marks *M : {&Certain, &Doubtful, &OnAsserts})
    Code.spreadToCallers(*M, runsInRelease);
  // A variable that holds a wrapper is judged by its own name.
  markReaders(true);
  for (Marks *M : {&Certain, &Doubtful, &OnAsserts})
    Code.spreadToCallers(*M, [&](const Body &B, const CallSite &Call) {
      return runsInRelease(B, Call) &&
             llvm::none_of(Call.Arguments, [&](const CallSite::Argument &A) {
               Symbol::Category Kind = Code.symbol(A.Passed.Name).Kind;
               return A.As == ThisRoot &&
                      !(A.Passed.From == ThisRoot && A.Passed.IsWhole) &&
                      (Kind == Symbol::Field || Kind == Symbol::Global ||
                       Kind == Symbol::Local);
             });
    });
}

StringRef DebugState::why(SymbolId Id) const {
  const Taint *Own = State.of(Id);
  return Own && Own->By == Taint::DebugCode ? State.why(*Own) : Certain.why(Id);
}

std::vector<std::pair<SymbolId, std::string>>
DebugState::writersFor(SymbolId Condition) const {
  std::vector<std::pair<SymbolId, std::string>> Writers;
  if (!OnAsserts.has(Condition))
    return Writers;
  for (const Body *B :
       Code.reach(Condition, [&](const Body &Caller, const CallSite &Call) {
         return OnAsserts.has(Caller.Id) && runsInRelease(Caller, Call);
       }))
    for (const Read &R : B->Reads)
      if (const Taint *T = R.At.matters() ? State.of(R.Name) : nullptr;
          T && T->By == Taint::Asserts)
        for (SymbolId Writer : State.writersOf(T->Origin))
          if (Writer != Condition &&
              !llvm::is_contained(llvm::make_first_range(Writers), Writer))
            Writers.emplace_back(Writer, Code.describe(T->Origin));
  return Writers;
}

StringRef DebugState::whyGated(const SiteFacts &Site) const {
  const Taint *T = State.gateAround(Site.Condition);
  return T && T->By == Taint::DebugCode ? State.why(*T) : "";
}

} // namespace assert_tidy
