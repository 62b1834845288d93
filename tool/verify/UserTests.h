// `fix --test`: runs the project's own build and tests on the written fixes.
#pragma once

#include "fix/Conversion.h"

namespace assert_tidy {

/// Withdraws fixes until `Command` passes. `Write` puts a conversion's drafts
/// on disk. Fails, with the remaining fixes written, if the command fails
/// without any.
Error runUserTests(StringRef Command, Conversion &C,
                   llvm::function_ref<void(Conversion &)> Write);

} // namespace assert_tidy
