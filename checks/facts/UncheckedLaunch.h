// asserts-unchecked-launch: a launch or synchronisation whose error nobody
// reads.
#pragma once

#include "facts/Analyses.h"

namespace assert_tidy {

void findUncheckedLaunches(const Analyses &Unit, Survey &Result);

} // namespace assert_tidy
