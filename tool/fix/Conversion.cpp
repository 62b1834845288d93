#include "fix/Conversion.h"

namespace assert_tidy {

void Conversion::redraft() {
  auto Applied = [&](const Finding &F) { return isApplied(F); };
  llvm::StringMap<std::vector<Finding> *> All;
  for (auto &[Path, State] : States)
    All[Path] = &State.Findings;
  withdrawOrphans(All, Applied);
  // Headers go first, since a source file leaves out the checks that its header
  // defines.
  for (bool Headers : {true, false})
    for (auto &[Path, State] : States) {
      if (isIncluded(kindOf(Path)) != Headers)
        continue;
      Prelude Given;
      if (!Headers && llvm::any_of(State.Findings, [](const Finding &F) {
            return F.Preferred && F.Preferred->isOwnCheck();
          }))
        for (const std::string &Header :
             headersOf(State.File->Tokens, State.File->home()))
          if (auto Other = States.find(Header);
              Other != States.end() && isIncluded(kindOf(Header)) &&
              !Other->second.Edited->Above.ChecksAt && Given.Checks.empty())
            Given = Other->second.Edited->Above;
      // Fixes only ever go, so a draft with as many is the same.
      if (!State.Edited || Given.Checks != State.Edited->Given.Checks ||
          State.Edited->Spans.size() !=
              static_cast<size_t>(llvm::count_if(State.Findings, Applied)))
        State.Edited = std::make_shared<Draft>(
            Draft::of(*State.File, State.Findings, Applied, Given));
    }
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

Expected<std::vector<SupportFile>> Conversion::support() const {
  SupportFiles Needed;
  for (const auto &[Path, State] : States) {
    RuntimeLevel Level = RuntimeLevel::None;
    for (const Finding &F : State.Findings)
      if (isApplied(F))
        Level = std::max(Level, F.Preferred->Uses);
    if (Level != RuntimeLevel::None)
      Needed.provide(Level, *State.File, *State.Ships);
  }
  return Needed.changes();
}

} // namespace assert_tidy
