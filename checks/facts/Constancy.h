// Whether a condition could be a static_assert under any compiler.
#pragma once

#include "facts/Reading.h"

namespace assert_tidy {

/// Under NDEBUG the answer is always `Varies`.
Surroundings::Constancy constancyOf(const FunctionReading &F,
                                    const Source &File, const Call &C,
                                    const SiteExpansion &Site);

} // namespace assert_tidy
