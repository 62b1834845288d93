// Runs parses on all cores, with a progress bar if there is a terminal.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

class Workers {
public:
  /// `Jobs` is 0 for one worker a core.
  explicit Workers(unsigned Jobs) : Jobs(Jobs) {}

  /// Calls `Work` with each index below `Count`, and waits for them all.
  void run(StringRef Activity, size_t Count,
           llvm::function_ref<void(size_t)> Work) const;

private:
  unsigned Jobs;
};

} // namespace assert_tidy
