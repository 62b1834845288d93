#include "program/Kernels.h"

namespace assert_tidy {

Kernels::Kernels(const Program &Code) {
  for (const Body *Entry : Code.bodies()) {
    if (!Entry->IsKernel || Entry != Code.bodiesOf(Entry->Id).front())
      continue;
    Kernel &Own = All.emplace_back(Kernel{Code.symbol(Entry->Id).Name, ""});
    for (const Body *B :
         Code.reach(Entry->Id, [](const Body &, const CallSite &Call) {
           return Call.At.In != Form::Debug || Call.How == CallSite::Condition;
         })) {
      if (Own.Gathers.empty() && !B->Gathers.empty())
        Own.Gathers = B->Gathers + " in " + Code.nameOf(B->Id) + " " +
                      Code.cite(B->File, B->FirstLine);
      for (const CallSite &Call : B->Calls)
        if (Call.How == CallSite::Condition)
          ByPoint[Call.Callee].push_back(All.size() - 1);
    }
  }
}

bool Kernels::reaches(StringRef Name, SymbolId Point) const {
  auto Found = ByPoint.find(Point);
  return Found != ByPoint.end() && llvm::any_of(Found->second, [&](unsigned I) {
           return All[I].Name == Name;
         });
}

std::string Kernels::whyNotRecoverable(SymbolId Point) const {
  auto Found = ByPoint.find(Point);
  if (Found == ByPoint.end())
    return "none of the project's kernels reaches it, and another's may count "
           "on every thread";
  for (unsigned I : Found->second)
    if (!All[I].Gathers.empty())
      return "the kernel " + quote(All[I].Name) + " reaches " + All[I].Gathers;
  return "";
}

} // namespace assert_tidy
