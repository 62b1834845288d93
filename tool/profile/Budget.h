// Keeps as many fixes as the profiled run can afford.
#pragma once

#include "fix/Conversion.h"
#include "profile/HotComments.h"
#include "profile/Tracefile.h"

namespace assert_tidy {

/// `Budget` is a fraction of the run. The other asserts stay, each under a
/// comment that gives its share. Fails if the profiled build had no asserts.
Error spendBudget(Conversion &C, const ProjectFiles &Files,
                  const LineCounts &Counts, double Budget,
                  const HotComments &Earlier);

} // namespace assert_tidy
