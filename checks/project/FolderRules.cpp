#include "project/FolderRules.h"
#include "scan/Suppressions.h"

namespace assert_tidy {

Expected<FolderRules>
FolderRules::make(Project Home, Expected<Settings> Config,
                  llvm::function_ref<bool(StringRef)> IsOn) {
  if (!Config)
    return Config.takeError();
  Expected<Baseline> Accepted =
      Baseline::load(joinPath(Home.root(), Config->BaselineFile));
  if (!Accepted)
    return Accepted.takeError();
  return FolderRules{std::move(Home),       std::move(*Config),
                     std::move(*Accepted),  IsOn(StrippableName),
                     IsOn(DeviceThrowName), IsOn(UncheckedLaunchName)};
}

Expected<std::vector<Site>> FolderRules::activeSites(StringRef Path,
                                                     StringRef Text) const {
  if (!Strippable)
    return std::vector<Site>();
  Expected<std::vector<Site>> Sites = scan(Text, Config.Macros);
  if (!Sites || Sites->empty())
    return Sites;
  Suppressions Comments(Text, StrippableName);
  llvm::erase_if(*Sites,
                 [&](const Site &S) { return Comments.covers(S.Offset); });
  Accepted.extract(Home.relative(Path), Text, *Sites);
  return Sites;
}

} // namespace assert_tidy
