#include "remedy/Finding.h"
#include "project/Checks.h"

namespace assert_tidy {

StringRef nameOf(Blame B) {
  static constexpr StringRef Names[] = {"caller", "internal", "constant",
                                        "unreachable", "system"};
  return Names[static_cast<int>(B)];
}

void Finding::withdraw(ReasonCode Code, std::string Why) {
  Preferred.reset();
  Alternatives.clear();
  Against = {Code, std::move(Why)};
}

void Finding::withholdFixesPast(RuntimeLevel Ready) {
  llvm::erase_if(Alternatives, [&](const Fix &F) { return F.Uses > Ready; });
  if (Preferred && Preferred->Uses > Ready) {
    Preferred.reset();
    Against = {reason::NoRuntime, "the project has no copy of the runtime for "
                                  "this file yet; run 'assert-tidy init'"};
  }
}

void withdrawOrphans(const llvm::StringMap<std::vector<Finding> *> &Files,
                     llvm::function_ref<bool(const Finding &)> Applied) {
  auto IsMet = [&](const SiteRef &Needed) {
    const std::vector<Finding> *Findings = Files.lookup(Needed.Path);
    if (!Findings)
      return false;
    auto Other = llvm::partition_point(
        *Findings, [&](const Finding &F) { return F.Offset < Needed.Offset; });
    return Other != Findings->end() && Other->Offset == Needed.Offset &&
           Applied(*Other);
  };
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const auto &File : Files)
      for (Finding &F : *File.second)
        if (Applied(F) && !llvm::all_of(F.Needs, IsMet)) {
          F.withdraw(reason::NeedsAnother,
                     "it depends on another assert, which stays" +
                         (F.Against ? ": " + F.Against.Text : ""));
          Changed = true;
        }
}

Finding findingAt(const Site &S, bool HasEffect) {
  Finding F;
  F.Check = StrippableName;
  F.Offset = S.Offset;
  F.Length = S.Length;
  F.Message =
      quote(S.Name) +
      (HasEffect
           ? " has a side effect, which release builds already skip; do the "
             "work outside it"
           : " is dropped from release builds; use a check that is always on");
  F.HasEffect = HasEffect;
  return F;
}

} // namespace assert_tidy
