// Does device code count on every thread to arrive?
#pragma once

#include "facts/Tree.h"

namespace assert_tidy {

/// Such as "a grid sync", or "". `__syncthreads` and shuffles wait only for the
/// threads that are left.
StringRef whatNeedsEveryThread(const Tree &Code);

} // namespace assert_tidy
