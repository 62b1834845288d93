#include "program/Footprint.h"

namespace assert_tidy {

/// What release code runs as well is part of how the program works, and through
/// it debug code would touch everything. So it is followed only this far, and
/// not into an interface that has more implementations than this.
static constexpr unsigned MaxSharedDepth = 3, MaxSharedCallees = 3;
/// A function with more callers serves many objects, as a string's or a
/// status's does. It changes the one that it is given, and not that member of
/// them all.
static constexpr size_t MaxSharedCallers = 8;

static bool lasts(Object Target, uint16_t Lasting, bool IsFirst) {
  return Target.From <= ThisRoot ? Lasting >> Target.From & 1
                                 : Target.From == SharedRoot ||
                                       (IsFirst && Target.From == LocalRoot);
}

/// A parameter as a whole is its caller's to name.
static bool hasOwnName(Object Target, bool IsFirst) {
  return IsFirst || !Target.IsWhole || Target.From == SharedRoot;
}

void Footprint::walk(const CallSite &Call, Context In, Visitor Visit) {
  unsigned Callees = 0;
  Code.forEachCallee(Call, [&](SymbolId Callee) {
    Callees += !Code.bodiesOf(Callee).empty();
  });
  bool IsGeneral = Release.uses(Call.Callee) &&
                   (Callees > MaxSharedCallees ||
                    Code.countCalls(Call.Callee) > MaxSharedCallers);
  // What a callback or a user's override may do with a pointer matters only
  // where debug code hands it one.
  Effects::Roots Written =
      !In.IsFirst && Code.isUnknown(Call) &&
              Code.symbol(Call.Callee).Kind != Symbol::AnyNamed
          ? Changes.changedOutOfSight(Call)
          : Changes.changedBy(Call);
  uint16_t Passed = 0;
  for (const CallSite::Argument &A : Call.Arguments) {
    if (!lasts(A.Passed, In.Lasting, In.IsFirst))
      continue;
    bool IsNamed = A.Passed.Name && hasOwnName(A.Passed, In.IsFirst);
    if ((IsNamed || (A.Passed.Name && A.Passed.From == ThisRoot)) &&
        (IsGeneral ? Written.Any : Written.Whole) >> A.As & 1)
      Visit(A.Passed.Name, !IsNamed);
    if (!IsGeneral || !IsNamed)
      Passed |= 1 << A.As;
  }
  Code.forEachCallee(Call, [&](SymbolId Callee) {
    bool IsShared = Release.uses(Callee);
    Context Inner = {
        Passed,
        static_cast<uint8_t>(IsGeneral && IsShared
                                 ? std::max(In.Shared + 1U, MaxSharedDepth)
                                 : In.Shared + IsShared),
        false};
    if ((!IsShared ||
         (Inner.Shared <= MaxSharedDepth && Callees <= MaxSharedCallees)) &&
        Walked.insert(hashOf(Callee, Passed, Inner.Shared)).second)
      for (const Body *B : Code.bodiesOf(Callee))
        walk(*B, Inner, Visit);
  });
}

void Footprint::walk(const Body &B, Context In, Visitor Visit) {
  for (const Write &W : B.Writes)
    if (!W.At.IsFailing && lasts(W.Target, In.Lasting, In.IsFirst) &&
        (hasOwnName(W.Target, In.IsFirst) || W.Target.From == ThisRoot))
      Visit(W.Target.Name, !hasOwnName(W.Target, In.IsFirst));
  for (const CallSite &Call : B.Calls)
    if (Call.How != CallSite::Condition && !Call.At.IsFailing &&
        (Call.How != CallSite::Implicit || !In.Shared))
      walk(Call, In, Visit);
}

} // namespace assert_tidy
