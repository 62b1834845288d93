// Runs a compiler, or another program of the user's build.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

struct ProcessResult {
  /// 127 if there is no such program, and negative if it crashed.
  int Exit;
  /// Standard output and standard error together.
  std::string Output;
};

/// In the C locale unless `AsUser`, so that a compiler's messages can be read.
ProcessResult runProcess(StringRef Folder, ArrayRef<std::string> Command,
                         bool AsUser = false);

/// A folder of this run's own, which is removed at its end or on an interrupt.
/// "" if none can be made.
StringRef scratchFolder();

} // namespace assert_tidy
