// Compiles every unit that sees an edit, as the project's build would, and
// withdraws the edits that add an error or a warning.
#pragma once

#include "fix/Analysis.h"
#include "fix/Conversion.h"

namespace assert_tidy {

/// Returns how many units Clang compiled in their own compiler's place, by
/// reason.
Expected<std::map<std::string, size_t>> verify(Conversion &C, Analysis &Program,
                                               const Cache &Stored,
                                               const Workers &Pool);

} // namespace assert_tidy
