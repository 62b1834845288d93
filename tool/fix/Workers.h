// Runs parses on all cores, and shows that it is working.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

class Workers {
public:
  /// `Jobs` is 0 for one worker a core.
  explicit Workers(unsigned Jobs);

  unsigned size() const { return Jobs; }
  /// The calling worker's number, below `size()`.
  static unsigned current();

  /// Calls `Work` with each index below `Count`, and waits for them all. A
  /// terminal gets a progress bar, and anything else a line now and then.
  void run(StringRef Activity, size_t Count,
           llvm::function_ref<void(size_t)> Work) const;

private:
  unsigned Jobs;
};

} // namespace assert_tidy
