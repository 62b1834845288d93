#include "program/ReleaseCode.h"
#include "llvm/ADT/DenseSet.h"

namespace assert_tidy {

ReleaseCode::ReleaseCode(const Program &Code, const Effects &Changes) {
  for (const Body *B : Code.bodies()) {
    if (B->In == Form::Debug || B->IsCondition)
      continue;
    Present.mark(B->Id);
    if (!Code.isCalled(B->Id))
      Used.mark(B->Id);
  }
  for (Marks *M : {&Present, &Used})
    Code.spreadToCallees(*M, [](const Body &, const CallSite &Call) {
      return Call.At.In != Form::Debug && Call.How != CallSite::Condition;
    });

  // A header's function may have been read more than once.
  llvm::DenseSet<uint64_t> Counted;
  llvm::DenseMap<SymbolId, unsigned> FirstValues;
  for (const Body *B : Code.bodies()) {
    bool IsUsed = uses(B->Id);
    auto Count = [&](Object Target, Position At) {
      if (Target.Name && At.In == Form::Both &&
          (IsUsed || Target.From >= LocalRoot) &&
          Counted.insert(hashOf(Target.Name, B->Id, At.Line)).second)
        ++Updates[Target.Name];
    };
    for (const Write &W : B->Writes)
      // To set a constant is no upkeep, unless it is another constant each
      // time.
      if (!W.IsReset ||
          (W.At.In == Form::Both && (IsUsed || W.Target.From >= LocalRoot) &&
           W.Target.Name &&
           FirstValues.try_emplace(W.Target.Name, W.ValueHash).first->second !=
               W.ValueHash))
        Count(W.Target, W.At);
    for (const CallSite &Call : B->Calls)
      if (uint16_t Changed =
              Call.Arguments.empty() || Call.How == CallSite::Implicit
                  ? 0
                  : Changes.changedBy(Call).Any)
        for (const CallSite::Argument &A : Call.Arguments)
          if (Changed >> A.As & 1)
            Count(A.Passed, Call.At);
  }
}

} // namespace assert_tidy
