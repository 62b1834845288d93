// Finds the CUDA Toolkit that an nvcc belongs to.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

/// The folder that holds `include/cuda.h`. A wrapper script has to be run to
/// tell, which is not for an editor to do with a program that a project names.
Expected<std::string> toolkitOf(StringRef Nvcc, StringRef Folder, bool MayRun);

} // namespace assert_tidy
