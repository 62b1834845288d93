#include "fix/Conversion.h"

namespace assert_tidy {

Finding *Conversion::find(StringRef Path, unsigned Offset) {
  auto State = States.find(Path);
  if (State == States.end())
    return nullptr;
  std::vector<Finding> &All = State->second.Findings;
  auto Found = llvm::partition_point(
      All, [&](const Finding &F) { return F.Offset < Offset; });
  return Found != All.end() && Found->Offset == Offset ? &*Found : nullptr;
}

std::vector<const Finding *> Conversion::fixesOf(const Wrapper &W) const {
  std::vector<const Finding *> Applied;
  for (const Wrapper::Use &At : W.Uses)
    if (const Finding *F = find(At.File->path(), At.Offset); F && isApplied(*F))
      Applied.push_back(F);
  return Applied;
}

llvm::StringMap<Contribution> Conversion::contributions(
    llvm::function_ref<bool(const Finding &)> Filter) const {
  llvm::StringMap<Contribution> ByPath;
  for (const auto &[Path, State] : States)
    for (const CommentEdit &Comment : State.Comments)
      if (Filter(*find(Path, Comment.Finding)) == Comment.IfFixed)
        ByPath[Path].Edits.push_back(Comment.Change);
  for (const Wrapper &W : Wrappers) {
    if (fixesOf(W).empty())
      continue;
    std::string DebugName;
    for (const Wrapper::Use &At : W.Uses)
      if (const Finding *F = find(At.File->path(), At.Offset);
          !F || !Filter(*F))
        ByPath[At.File->path()].Edits.push_back(
            {At.Offset, unsigned(W.Name.size()), DebugName = W.debugName()});
    if (!DebugName.empty())
      for (const Wrapper::Use &Ending : W.Endings)
        ByPath[Ending.File->path()].Edits.push_back(W.endDebugForm(Ending));
    for (const Wrapper::Home &Home : W.Homes) {
      Contribution &Own = ByPath[Home.File->path()];
      llvm::append_range(
          Own.Edits, Home.Text.edits(Home.Check.Edits.front().Text, DebugName));
      Own.Above.add(Home.Check.Above);
    }
  }
  return ByPath;
}

void Conversion::redraft(bool Anew) {
  auto Applied = [&](const Finding &F) { return isApplied(F); };
  llvm::StringMap<std::vector<Finding> *> All;
  for (auto &[Path, State] : States)
    All[Path] = &State.Findings;
  withdrawOrphans(All, Applied);
  llvm::StringMap<Contribution> ForOthers = contributions(Applied);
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
      if (Anew || !State.Edited ||
          Given.Checks != State.Edited->Around.Given.Checks ||
          ForOthers[Path].Edits != State.Edited->Around.ForOthers.Edits ||
          State.Edited->Spans.size() !=
              static_cast<size_t>(llvm::count_if(State.Findings, Applied)))
        State.Edited = std::make_shared<Draft>(
            Draft::of(*State.File, State.Findings, Applied,
                      {Given, ForOthers[Path], State.FreesHeader}));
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
  for (const Wrapper &W : Wrappers)
    for (const Wrapper::Home &Home : W.Homes)
      if (Home.Check.Uses != RuntimeLevel::None && !fixesOf(W).empty())
        Needed.provide(Home.Check.Uses, *Home.File,
                       *States.find(Home.File->path())->second.Ships);
  return Needed.changes();
}

Expected<std::vector<SupportFile>> Conversion::runtime() const {
  Expected<std::vector<SupportFile>> Files = support();
  if (Files)
    llvm::erase_if(*Files,
                   [](const SupportFile &File) { return !File.IsRuntime; });
  return Files;
}

std::vector<SupportFile> Conversion::settings() const {
  std::map<std::string, SupportFile> Files;
  for (const Wrapper &W : Wrappers)
    if (size_t On = fixesOf(W).size())
      W.unlist(On < W.Uses.size(), Files);
  auto All = llvm::make_second_range(Files);
  return {All.begin(), All.end()};
}

} // namespace assert_tidy
