// Chooses the fewest translation units that show each site in each way that it
// is compiled, from the #include lines alone.
#pragma once

#include "database/Database.h"
#include "fix/BodyFilter.h"

namespace assert_tidy {

struct PlannedUnit {
  const Unit *Command;
  /// The headers from outside the project that it may include.
  std::set<std::string> SystemHeaders;
  /// Some of its code is compiled for only one of the host and the device.
  bool HasTwoSides = false;
  bool MayWaitForDevice = false;
};

/// The largest come first, so that the workers finish together.
std::vector<PlannedUnit> planParses(const ProjectFiles &Files,
                                    const BodyFilter &Bodies,
                                    ArrayRef<Unit> Units);

} // namespace assert_tidy
