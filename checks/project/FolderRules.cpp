#include "project/FolderRules.h"
#include "scan/Suppressions.h"

namespace assert_tidy {

Expected<FolderRules>
FolderRules::make(Project Home, Expected<Settings> Config,
                  llvm::function_ref<bool(StringRef)> IsOn) {
  if (!Config)
    return Config.takeError();
  Expected<Baseline> Accepted =
      Baseline::load(Home.disk(), joinPath(Home.root(), Config->BaselineFile));
  if (!Accepted)
    return Accepted.takeError();
  FolderRules Rules = {
      std::move(Home), std::move(*Config), std::move(*Accepted), {}};
  for (auto [I, Check] : llvm::enumerate(AllChecks))
    Rules.Enabled[I] = IsOn(Check.Name);
  return Rules;
}

void FolderRules::dropAccepted(StringRef Path, StringRef Text,
                               std::vector<Site> &Sites) const {
  if (!runs(CheckId::Strippable))
    Sites.clear();
  if (Sites.empty())
    return;
  Suppressions Comments(Text, StrippableName);
  llvm::erase_if(Sites,
                 [&](const Site &S) { return Comments.covers(S.Offset); });
  Accepted.extract(Home.relative(Path), Text, Sites);
}

Expected<std::vector<Site>>
FolderRules::activeSites(StringRef Path, StringRef Text,
                         WrapperVisitor OnWrapper) const {
  if (!runs(CheckId::Strippable))
    return std::vector<Site>();
  Expected<std::vector<Site>> Sites = scan(Text, Config.Macros, OnWrapper);
  if (Sites)
    dropAccepted(Path, Text, *Sites);
  return Sites;
}

} // namespace assert_tidy
