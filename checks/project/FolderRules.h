// Everything that governs the files of one folder.
#pragma once

#include "project/Baseline.h"
#include "project/Project.h"
#include <bitset>
#include <memory>

namespace assert_tidy {

/// By path. Many folders have rules of their own, and few a baseline.
using Baselines = llvm::StringMap<std::shared_ptr<const Baseline>>;

/// How many sites are not findings, by cause.
struct Unreported {
  size_t Exempt = 0, TurnedOff = 0, InBaseline = 0, Suppressed = 0;
};

struct FolderRules {
  /// `Checks` is the list in force. With no `Loaded`, no baseline applies.
  static Expected<FolderRules> make(Project Home, Expected<Settings> Config,
                                    StringRef Checks, Baselines *Loaded);

  bool runs(CheckId Check) const { return Enabled[static_cast<int>(Check)]; }
  /// Takes out the sites under a NOLINT comment or in the baseline.
  Unreported dropAccepted(StringRef Path, StringRef Text,
                          std::vector<Site> &Sites) const;
  /// The scanner's sites, less those.
  Expected<std::vector<Site>> activeSites(StringRef Path, StringRef Text) const;

  Project Home;
  Settings Config;
  std::shared_ptr<const Baseline> Accepted;
  std::bitset<std::size(AllChecks)> Enabled;
};

} // namespace assert_tidy
