// What `init` learns of a project from its own sources.
#pragma once

#include "workspace/ProjectFiles.h"

namespace assert_tidy {

struct Conventions {
  /// The top-level folders that hold library code, and those that hold none.
  std::set<std::string> LibraryDirs, ExemptDirs;
  /// Entries for ExtraMacros and IgnoredMacros.
  std::set<std::string> Wrappers, AlwaysOn;
  /// The always-on checks that the project uses most, if it has any.
  HouseMacro Throwing, Aborting;
  bool UsesExceptions = true;
  std::string ExceptionsEvidence;
  /// The library files that have sites, or may once `Wrappers` are listed.
  std::vector<LoadedFile *> WithSites;
};

Conventions conventionsOf(const ProjectFiles &Files, const Project &Home);

} // namespace assert_tidy
