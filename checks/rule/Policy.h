// Everything that governs the files of one folder.
#pragma once

#include "rule/Baseline.h"
#include "rule/Project.h"

namespace assert_tidy {

struct Policy {
  /// Loads the baseline that `Config` names.
  static Expected<Policy> make(Project Home, Expected<Settings> Config,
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
