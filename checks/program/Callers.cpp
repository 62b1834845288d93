#include "program/Callers.h"

namespace assert_tidy {

std::vector<PublicFunction>
publicCallersOf(const Program &Code, ArrayRef<SymbolId> Points, Failure How) {
  llvm::DenseMap<SymbolId, StringRef> ResultTypes;
  for (const Results *Each : Code.conventions())
    ResultTypes[Each->Function] = Each->Type;
  Marks Failing;
  for (SymbolId Point : Points)
    Failing.mark(Point);
  Code.spreadToCallers(Failing, [&](const Body &Caller, const CallSite &Call) {
    if (Call.How == CallSite::Condition)
      return true;
    if (Call.At.In == Form::Debug || Call.How == CallSite::Implicit ||
        (Call.How == CallSite::Virtual &&
         Code.symbol(Call.Callee).Kind == Symbol::AnyNamed))
      return false;
    if (How == Failure::Aborts)
      return true;
    // A caller with the same kind of result is taken to pass the error on.
    return How == Failure::Throws ? Call.Behind == Barrier::None
                                  : ResultTypes.contains(Caller.Id) &&
                                        ResultTypes.lookup(Caller.Id) ==
                                            ResultTypes.lookup(Call.Callee);
  });
  std::vector<PublicFunction> Found;
  for (SymbolId Id : Failing.all())
    for (const Body *B : Code.bodiesOf(Id))
      if (!B->PublicName.empty())
        Found.push_back({Code.file(B->File).Path, B->PublicName});
  llvm::sort(Found);
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

} // namespace assert_tidy
