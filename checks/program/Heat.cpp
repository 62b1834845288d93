#include "program/Heat.h"

namespace assert_tidy {

Heat::Heat(const Program &Code) : Code(Code) {
  constexpr unsigned MaxOperations = 40;
  auto IsSmall = [&](SymbolId Id) {
    return llvm::all_of(Code.bodiesOf(Id), [](const Body *B) {
      return B->Operations <= MaxOperations && !B->Loop && !B->IsKernel;
    });
  };
  auto Warm = [&](const CallSite &Call) {
    if (Call.At.IsFailing && Call.How != CallSite::Condition)
      return;
    // A dependent operator is an implicit call, but by name.
    if (Call.How == CallSite::Condition ||
        (Call.At.In != Form::Debug &&
         (Call.How != CallSite::Implicit ||
          Code.symbol(Call.Callee).Kind == Symbol::AnyNamed)))
      Code.forEachCallee(Call, [&](SymbolId Callee) {
        if (!Hot.has(Callee) &&
            (Call.How == CallSite::Condition || IsSmall(Callee)))
          Hot.mark(Callee);
      });
  };
  for (const Body *B : Code.bodies())
    for (const CallSite &Call : B->Calls)
      if (Call.At.InLoop && !Code.file(B->File).IsConsumer)
        Warm(Call);
  for (size_t I = 0; I < Hot.all().size(); ++I)
    for (const Body *B : Code.bodiesOf(Hot.all()[I]))
      llvm::for_each(B->Calls, Warm);
}

unsigned Heat::instructionsOf(SymbolId Id, unsigned Depth) const {
  constexpr unsigned MaxDepth = 3, Unseen = 4, Rounds = 20, Most = 10000;
  if (Code.bodiesOf(Id).empty() || Depth > MaxDepth)
    return Code.symbol(Id).is(Symbol::Walks) ||
                   Code.symbol(Id).is(Symbol::Allocates)
               ? Rounds * Unseen
               : Unseen;
  const Body &B = *Code.bodiesOf(Id).front();
  unsigned Total = B.Operations + B.IsCondition;
  for (const CallSite &Call : B.Calls)
    if (runsInRelease(B, Call) && Total < Most)
      Total += instructionsOf(Call.Callee, Depth + 1);
  return std::min(B.Loop ? Total * Rounds : Total, Most);
}

} // namespace assert_tidy
