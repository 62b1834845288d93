// Counts the library files whose code does a thing, in one reading of them.
#pragma once

#include "workspace/ProjectFiles.h"

namespace assert_tidy {

struct Usage {
  llvm::StringMap<size_t> OfCheck;
  /// By itself or through a macro.
  size_t Throwing = 0;
  /// Those that have sites, or may once the extra macros are listed.
  std::vector<LoadedFile *> WithSites;
};

Usage usageOf(const ProjectFiles &Files, ArrayRef<StringRef> Checks,
              const std::set<std::string> &ExtraMacros);

} // namespace assert_tidy
