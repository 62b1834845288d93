// What would stop an exception, or be harmed by one, within a single function.
#pragma once

#include "facts/Tree.h"

namespace assert_tidy {

/// For each node of the tree, what stands between it and its function's caller.
std::vector<Barrier> barriersOf(const Tree &Code, Locations &Where);

/// What stands between the function or lambda that `Named` hands on and the
/// function that does so.
Barrier barrierOfCallback(const Tree &Code, const Node &Named);

} // namespace assert_tidy
