// The side effects that a site's own tokens show.
#pragma once

#include "scan/Scan.h"

namespace assert_tidy {

/// It assigns, steps, or calls a method such as `insert`.
bool hasPlainEffect(StringRef Text, const Site &S);

} // namespace assert_tidy
