// Whether a condition could be a static_assert under any compiler.
#pragma once

#include "facts/Bodies.h"
#include "remedy/Context.h"

namespace assert_tidy {

/// `At` is the site's expansion. Under NDEBUG the answer is always `Varies`.
Context::Constancy constancyOf(const Bodies &Code, const Source &File,
                               const Call &C, const Node &At);

} // namespace assert_tidy
