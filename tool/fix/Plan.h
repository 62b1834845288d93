// Chooses the fewest translation units that show each site in each way that it
// is compiled, from the #include lines alone.
#pragma once

#include "common/Library.h"
#include "fix/Database.h"

namespace assert_tidy {

struct PlannedUnit {
  const Unit *Command;
  /// The standard C++ headers that it includes outside any #if.
  std::set<std::string> StandardHeaders;
  /// Some of its code is compiled for only one of the host and the device.
  bool HasTwoSides = false;
};

/// The largest come first, so that the workers finish together.
std::vector<PlannedUnit> planParses(const Library &Files, ArrayRef<Unit> Units);

} // namespace assert_tidy
