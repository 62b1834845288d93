// Do a function's callers read the error that its launch leaves?
#pragma once

#include "program/Program.h"

namespace assert_tidy {

/// Over every path of calls to it. A caller that is out of sight reads nothing.
LaunchError fateInCallers(const Program &Code, SymbolId Function,
                          bool IsPublic);

} // namespace assert_tidy
