#include "remedy/Finding.h"

namespace assert_tidy {

StringRef nameOf(Remedy R) {
  static constexpr StringRef Names[] = {
      "static-assert", "device-check",   "never-throwing-check",
      "throw",         "argument-check", "internal-check",
      "unreachable",   "always-on-twin", "checked-throw",
      "cuda-check"};
  return Names[static_cast<int>(R)];
}

StringRef nameOf(Blame B) {
  static constexpr StringRef Names[] = {"caller", "internal", "constant",
                                        "unreachable"};
  return Names[static_cast<int>(B)];
}

void Finding::withdraw(std::string Why) {
  Preferred.reset();
  Alternatives.clear();
  Reason = std::move(Why);
}

void Finding::withholdRuntimeFixes() {
  llvm::erase_if(Alternatives, [](const Fix &F) { return F.NeedsRuntime; });
  if (Preferred && Preferred->NeedsRuntime) {
    Preferred.reset();
    Reason =
        "the project has no copy of the runtime yet; run 'assert-tidy init'";
  }
}

void withdrawOrphans(std::vector<Finding> &Findings,
                     llvm::function_ref<bool(const Finding &)> Applied) {
  auto IsMet = [&](unsigned Offset) {
    auto Other = llvm::partition_point(
        Findings, [&](const Finding &F) { return F.Offset < Offset; });
    return Other != Findings.end() && Other->Offset == Offset &&
           Applied(*Other);
  };
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Finding &F : Findings)
      if (Applied(F) && !llvm::all_of(F.Needs, IsMet)) {
        F.withdraw("it depends on another assert, which stays");
        Changed = true;
      }
}

Finding findingAt(const Site &S) {
  Finding F;
  F.Check = StrippableName;
  F.Offset = S.Offset;
  F.Length = S.Length;
  F.Message = quote(S.Name) +
              " is dropped from release builds; use a check that is always on";
  return F;
}

} // namespace assert_tidy
