#include "project/FolderRules.h"
#include "project/Misspellings.h"
#include "scan/Suppressions.h"

namespace assert_tidy {

Expected<FolderRules> FolderRules::make(Project Home, Expected<Settings> Config,
                                        StringRef Checks, Baselines *Loaded) {
  if (!Config)
    return Config.takeError();
  if (Error E = checkGlobs(splitList(Checks)))
    return E;
  if (Error E = checkLibraryDirs(*Config, Home))
    return E;
  Config->Submodules = Home.submodules();
  std::shared_ptr<const Baseline> Accepted = std::make_shared<Baseline>();
  if (std::string Path = joinPath(Home.root(), Config->BaselineFile); Loaded) {
    if (!Loaded->contains(Path)) {
      Expected<Baseline> Read = Baseline::load(Home.disk(), Path);
      if (!Read)
        return Read.takeError();
      (*Loaded)[Path] = std::make_shared<Baseline>(std::move(*Read));
    }
    Accepted = (*Loaded)[Path];
  }
  FolderRules Rules = {
      std::move(Home), std::move(*Config), std::move(Accepted), {}};
  for (auto [I, Check] : llvm::enumerate(AllChecks))
    Rules.Enabled[I] = isEnabled(Checks, Check.Name);
  return Rules;
}

Unreported FolderRules::dropAccepted(StringRef Path, StringRef Text,
                                     std::vector<Site> &Sites) const {
  Unreported Dropped;
  if (!runs(CheckId::Strippable))
    Dropped.TurnedOff = std::exchange(Sites, {}).size();
  if (Sites.empty())
    return Dropped;
  Suppressions Comments(Text, StrippableName);
  size_t All = Sites.size();
  llvm::erase_if(Sites,
                 [&](const Site &S) { return Comments.covers(S.Offset); });
  Dropped.Suppressed = All - Sites.size();
  Dropped.InBaseline =
      Accepted->extract(Home.relative(Path), Text, Sites).size();
  return Dropped;
}

Expected<std::vector<Site>> FolderRules::activeSites(StringRef Path,
                                                     StringRef Text) const {
  if (!runs(CheckId::Strippable))
    return std::vector<Site>();
  Expected<std::vector<Site>> Sites = scan(Text, Config.Macros);
  if (Sites)
    dropAccepted(Path, Text, *Sites);
  return Sites;
}

} // namespace assert_tidy
