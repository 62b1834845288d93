#include "fix/Conversion.h"

namespace assert_tidy {

void Conversion::redraft() {
  auto Applied = [&](const Finding &F) { return isApplied(F); };
  llvm::StringMap<std::vector<Finding> *> All;
  for (auto &[Path, State] : States)
    All[Path] = &State.Findings;
  withdrawOrphans(All, Applied);
  // Fixes only ever go, so a draft with as many is the same.
  for (auto &[Path, State] : States)
    if (!State.Edited ||
        State.Edited->Spans.size() !=
            static_cast<size_t>(llvm::count_if(State.Findings, Applied)))
      State.Edited = std::make_shared<Draft>(
          Draft::of(*State.File, State.Findings, Applied));
}

void Conversion::withdraw(const Culprits &Found, ReasonCode Code,
                          StringRef Preface) {
  llvm::DenseMap<const Finding *, StringRef> Causes(Found.begin(), Found.end());
  for (auto &[Path, State] : States)
    for (Finding &F : State.Findings)
      if (auto Cause = Causes.find(&F); Cause != Causes.end() && F.Preferred)
        F.withdraw(Code, (Preface + Cause->second).str());
  redraft();
}

std::map<std::string, const Project *> Conversion::missingRuntimes() const {
  std::map<std::string, const Project *> Result;
  for (const auto &[Path, State] : States)
    if (const LoadedFile &File = *State.File;
        llvm::any_of(State.Findings,
                     [&](const Finding &F) {
                       return isApplied(F) && F.Preferred->NeedsRuntime;
                     }) &&
        !File.home().hasRuntime(File.RuntimeDir))
      Result[File.RuntimeDir] = &File.home();
  return Result;
}

} // namespace assert_tidy
