// asserts-strippable: the context of each site that the scanner found.
#pragma once

#include "facts/Analyses.h"

namespace assert_tidy {

void readStrippable(const Analyses &Unit, Survey &Result);

} // namespace assert_tidy
