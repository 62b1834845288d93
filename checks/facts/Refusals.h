// What a function turns away at its start.
#pragma once

#include "facts/Reading.h"

namespace assert_tidy {

/// The values of its parameters that the function tests for before it uses
/// them.
std::vector<ParameterValues> refusedValues(FunctionReading &Function,
                                           SymbolId Id);

} // namespace assert_tidy
