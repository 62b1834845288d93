// The project's tests that expect a failed assert to end the process.
#pragma once

#include "fix/Conversion.h"

namespace assert_tidy {

/// "path:line" of each death test that names a function with a fixed assert.
/// That function may now throw, return, or die with another message.
std::vector<std::string> deathTestsOf(const Conversion &C,
                                      const ProjectFiles &Files);

} // namespace assert_tidy
