// Follows a failed condition through the code that release builds run after it.
#pragma once

#include "facts/Comparisons.h"
#include "facts/FlowGraph.h"
#include "facts/Reading.h"

namespace assert_tidy {

class RecoveryFinder {
public:
  explicit RecoveryFinder(FunctionReading &Function)
      : Function(Function), Flow(Function.Code), Tests(Function.Code) {}

  /// Fills in `Recoveries` and `HandsOn`. The site's first argument is its
  /// condition.
  void find(const SiteExpansion &Site, SiteFacts &Out) const;

private:
  class Walk;

  FunctionReading &Function;
  FlowGraph Flow;
  Comparisons Tests;
};

} // namespace assert_tidy
