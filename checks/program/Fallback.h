// Does release code handle the failure of a condition, and go on?
#pragma once

#include "program/Program.h"

namespace assert_tidy {

/// How it does, or "".
std::string whyHandled(const Program &Code, const SiteFacts &Site);

} // namespace assert_tidy
