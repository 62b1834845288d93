#include "program/Effects.h"

namespace assert_tidy {

static constexpr Effects::Roots AllRoots = {UINT16_MAX, UINT16_MAX};

/// Returns whether the body is now known to write through one more root.
bool Effects::change(const Body &B, Object Target, unsigned Line,
                     SymbolId Through) {
  // To a condition, the function's own variables are the outside world.
  if (Target.From == SharedRoot ||
      (B.IsCondition && Target.From != PrivateRoot))
    Acts.mark(B.Id, [&] {
      return Code.nameOf(B.Id) + " changes " + Code.describe(Target.Name) +
             (Through ? " through " + Code.nameOf(Through) : "") + " " +
             Code.cite(B.File, Line);
    });
  if (Target.From > ThisRoot)
    return false;
  Roots &Now = Changed[B.Id], Before = Now;
  Now.Any |= 1 << Target.From;
  Now.Whole |= Target.IsWhole << Target.From;
  return Now.Any != Before.Any || Now.Whole != Before.Whole;
}

bool Effects::apply(const Body &B, const CallSite &Call, Roots Callee) {
  bool Grew = false;
  for (CallSite::Argument A : Call.Arguments)
    if (Callee.Any >> A.As & 1) {
      A.Passed.IsWhole &= Callee.Whole >> A.As & 1;
      Grew |= change(B, A.Passed, Call.At.Line, Call.Callee);
    }
  return Grew;
}

Effects::Effects(const Program &Code) : Code(Code) {
  std::vector<SymbolId> Pending;
  for (const Symbol *S :
       Code.elsewhere() ? Code.symbols() : ArrayRef<const Symbol *>())
    if (const Digest::Entry *Known = Code.bodiesOf(S->Id).empty()
                                         ? Code.elsewhere()->find(S->Id)
                                         : nullptr) {
      Changed[S->Id] = {static_cast<uint16_t>(Known->Changes),
                        static_cast<uint16_t>(Known->Changes >> 16)};
      Pending.push_back(S->Id);
      if (StringRef Why = Code.elsewhere()->why(S->Id, Digest::Effects);
          !Why.empty())
        Acts.mark(S->Id, [&] { return Why.str(); });
    }
  for (const Body *B : Code.bodies()) {
    for (const Write &W : B->Writes)
      if (W.At.matters())
        change(*B, W.Target, W.At.Line);
    for (const CallSite &Call : B->Calls)
      if (runsInRelease(*B, Call) && Code.symbol(Call.Callee).is(Symbol::Acts))
        Acts.mark(B->Id, [&] {
          return Code.nameOf(B->Id) + " calls " + Code.nameOf(Call.Callee) +
                 " " + Code.cite(B->File, Call.At.Line);
        });
    Pending.push_back(B->Id);
  }
  for (size_t I = 0; I < Pending.size(); ++I)
    if (Roots Callee = changedBy(Pending[I]); Callee.Any)
      Code.forEachCaller(
          Pending[I], [&](const Body &Caller, const CallSite &Call) {
            if (runsInRelease(Caller, Call) && apply(Caller, Call, Callee))
              Pending.push_back(Caller.Id);
          });
  Code.spreadToCallers(Acts, runsInRelease);
}

Effects::Roots Effects::changedBy(const CallSite &Call) const {
  if (Code.isUnknown(Call))
    return AllRoots;
  Roots All;
  Code.forEachCallee(Call, [&](SymbolId Callee) {
    All.Any |= changedBy(Callee).Any;
    All.Whole |= changedBy(Callee).Whole;
  });
  return All;
}

} // namespace assert_tidy
