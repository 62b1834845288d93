// Asks nvcc what the checks in device code cost each kernel, and lightens or
// leaves those that do harm.
#pragma once

#include "fix/Analysis.h"
#include "fix/Conversion.h"

namespace assert_tidy {

/// Returns whether any fix has changed, and so needs verifying again. It notes
/// the kernels that differ in the end.
Expected<bool> weighKernels(Conversion &C, Analysis &Program,
                            const Cache &Stored, const Workers &Pool);

} // namespace assert_tidy
