// The project's tests that expect a failed assert to end the process.
#pragma once

#include "workspace/ProjectFiles.h"

namespace assert_tidy {

/// "path:line" of each death test that names one of the functions.
std::vector<std::string> deathTestsOf(ArrayRef<StringRef> Functions,
                                      const ProjectFiles &Files);

} // namespace assert_tidy
