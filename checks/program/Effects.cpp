#include "program/Effects.h"
#include "facts/NamedTraits.h"

namespace assert_tidy {

static constexpr Effects::Roots AllRoots = {UINT16_MAX, UINT16_MAX};

void Effects::act(SymbolId Id, bool IsPlain,
                  llvm::function_ref<std::string()> Why) {
  Acts.mark(Id, Why);
  if (IsPlain)
    Plainly.mark(Id, Why);
}

/// Returns whether the body is now known to write through one more root.
bool Effects::change(const Body &B, Object Target, unsigned Line,
                     SymbolId Through) {
  // To a condition, the function's own variables are the outside world.
  if (Symbol::Category Kind = Code.symbol(Target.Name).Kind;
      Target.From == SharedRoot ||
      (B.IsCondition && Target.From != PrivateRoot))
    act(B.Id, Kind == Symbol::Global || Kind == Symbol::Field, [&] {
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

Effects::Roots Effects::changedOutOfSight(const CallSite &Call) const {
  const Symbol &Callee = Code.symbol(Call.Callee);
  constexpr uint16_t Receiver = 1 << ThisRoot;
  // Whatever namesakes the project has, a template may be given a standard
  // type.
  if (Callee.Kind == Symbol::AnyNamed)
    return soundsLikeMutator(Callee.Name) ? Roots{Receiver, Receiver} : Roots();
  // What a system function writes is among its caller's own writes.
  if (Call.How != CallSite::Direct || Callee.is(Symbol::System) ||
      !Code.isUnknown(Call))
    return {};
  uint16_t Open =
      Callee.is(Symbol::ConstMethod) ? UINT16_MAX ^ Receiver : UINT16_MAX;
  return {Open, Open};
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
        act(B->Id, !Code.symbol(Call.Callee).is(Symbol::Frees), [&] {
          return Code.nameOf(B->Id) + " calls " + Code.nameOf(Call.Callee) +
                 " " + Code.cite(B->File, Call.At.Line);
        });

    for (const CallSite &Call : B->Calls)
      if (runsInRelease(*B, Call))
        apply(*B, Call, changedOutOfSight(Call));
    Pending.push_back(B->Id);
  }
  Own = Changed;
  for (size_t I = 0; I < Pending.size(); ++I)
    if (changedBy(Pending[I]).Any)
      Code.forEachCaller(Pending[I],
                         [&](const Body &Caller, const CallSite &Call) {
                           if (runsInRelease(Caller, Call) &&
                               apply(Caller, Call, changedBy(Pending[I], Call)))
                             Pending.push_back(Caller.Id);
                         });
  spread();
}

/// A template's size() or operator== may be any class's, and through them all
/// it would reach everything. So it is charged only with what one of them
/// plainly does.
void Effects::spread() {
  Code.spreadToCallers(Plainly, [](const Body &B, const CallSite &Call) {
    return runsInRelease(B, Call) && Call.How == CallSite::Direct;
  });
  for (SymbolId Id : Plainly.all())
    Code.forEachCaller(Id, [&](const Body &Caller, const CallSite &Call) {
      if (runsInRelease(Caller, Call) && Code.isStandardQuery(Call))
        Acts.mark(Caller.Id, [&] { return Plainly.why(Id).str(); });
    });
  Code.spreadToCallers(Acts, [&](const Body &B, const CallSite &Call) {
    return runsInRelease(B, Call) && !Code.isStandardQuery(Call);
  });
}

/// Likewise, a query or a lookup by name changes only what such a function's
/// own body writes.
Effects::Roots Effects::changedBy(SymbolId Callee, const CallSite &Call) const {
  const Symbol &Named = Code.symbol(Call.Callee);
  bool IsQuery = Named.Kind == Symbol::AnyNamed &&
                 (Code.isStandardQuery(Call) ||
                  isOneOf(Named.Name, {"count", "contains", "find"}));
  return (IsQuery ? Own : Changed).lookup(Callee);
}

Effects::Roots Effects::changedBy(const CallSite &Call) const {
  if (Code.isUnknown(Call))
    return AllRoots;
  Roots All = changedOutOfSight(Call);
  Code.forEachCallee(Call, [&](SymbolId Callee) {
    Roots One = changedBy(Callee, Call);
    All.Any |= One.Any;
    All.Whole |= One.Whole;
  });
  return All;
}

} // namespace assert_tidy
