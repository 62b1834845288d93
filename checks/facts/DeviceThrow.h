// asserts-device-throw: a throw that device code can reach.
#pragma once

#include "facts/Analyses.h"

namespace assert_tidy {

void findDeviceThrows(const Analyses &Unit, Survey &Result);

} // namespace assert_tidy
