// Reads .clang-tidy as clang-tidy does, except that a bad file is an error.
#pragma once

#include "project/FolderRules.h"

namespace assert_tidy {

/// The merged contents of the .clang-tidy files that govern a folder.
struct TidyConfig {
  std::string Checks;
  llvm::StringMap<std::string> Options;
  /// What goes before and after the flags of a compile command.
  std::vector<std::string> ExtraArgsBefore, ExtraArgs;
  bool HasHeaderFilter = false;
  /// The nearest file, or empty if there is none.
  std::string Path;

  /// The nearest .clang-tidy that is not empty, or "".
  static std::string nearest(StringRef Folder);
  static Expected<TidyConfig> forFolder(StringRef Folder);
  static Expected<TidyConfig> parse(StringRef Path, StringRef Text);

  Expected<FolderRules> rules(const Project &Home, Baselines *Loaded) const;
};

} // namespace assert_tidy
