// Reads lcov tracefiles: how often each line of the project ran.
#pragma once

#include "workspace/ProjectFiles.h"

namespace assert_tidy {

class LineCounts {
public:
  /// Adds to what it has. Fails if the file is malformed, empty, or not of
  /// these sources.
  Error read(StringRef Path, const ProjectFiles &Files);

  /// Nothing if the line has no code in the profiled build.
  std::optional<uint64_t> at(StringRef Path, unsigned Line) const;

private:
  class Reader;

  /// By line, one more than its count, or 0.
  llvm::StringMap<std::vector<uint64_t>> ByPath;
};

} // namespace assert_tidy
