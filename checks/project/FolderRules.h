// Everything that governs the files of one folder.
#pragma once

#include "project/Baseline.h"
#include "project/Project.h"

namespace assert_tidy {

struct FolderRules {
  /// Loads the baseline that `Config` names.
  static Expected<FolderRules>
  make(Project Home, Expected<Settings> Config,
       llvm::function_ref<bool(StringRef Check)> IsOn);

  /// The scanner's sites, less those under a NOLINT comment or in the baseline.
  Expected<std::vector<Site>> activeSites(StringRef Path, StringRef Text) const;

  Project Home;
  Settings Config;
  Baseline Accepted;
  /// Which checks are on.
  bool Strippable, Throws, Launches;
};

} // namespace assert_tidy
