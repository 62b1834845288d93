// Records what a function reads, writes and calls.
#pragma once

#include "facts/Reading.h"

namespace assert_tidy {

/// Adds a body for the function, and one for each lambda and condition in it.
void readBodies(FunctionReading &Function);

} // namespace assert_tidy
