// The `(void)x;` lines that only silenced a warning about a dropped assert.
#pragma once

#include "project/SourceFile.h"
#include "support/Text.h"

namespace assert_tidy {

/// Removes those next to the site whose variable its condition reads. No line
/// goes to two sites.
std::vector<Edit> deadCastsAround(const SourceFile &In, const Call &C);

} // namespace assert_tidy
