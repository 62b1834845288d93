// What Clang must be told to read a command for another processor's compiler.
#pragma once

#include "database/Database.h"

namespace assert_tidy {

/// For a compiler named like `arm-none-eabi-gcc`, its target and, if it is
/// installed, its include folders. Nothing for any other.
std::vector<std::string> crossFlags(const Unit &U);

} // namespace assert_tidy
