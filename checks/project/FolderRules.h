// Everything that governs the files of one folder.
#pragma once

#include "project/Baseline.h"
#include "project/Project.h"
#include <bitset>

namespace assert_tidy {

struct FolderRules {
  /// Loads the baseline that `Config` names.
  static Expected<FolderRules>
  make(Project Home, Expected<Settings> Config,
       llvm::function_ref<bool(StringRef Check)> IsOn);

  bool runs(CheckId Check) const { return Enabled[static_cast<int>(Check)]; }
  /// Takes out the sites under a NOLINT comment or in the baseline.
  void dropAccepted(StringRef Path, StringRef Text,
                    std::vector<Site> &Sites) const;
  /// The scanner's sites, less those.
  Expected<std::vector<Site>>
  activeSites(StringRef Path, StringRef Text,
              WrapperVisitor OnWrapper = nullptr) const;

  Project Home;
  Settings Config;
  Baseline Accepted;
  std::bitset<std::size(AllChecks)> Enabled;
};

} // namespace assert_tidy
