// The opposite of a condition, as someone would write it.
#pragma once

#include "tokens/MacroTable.h"

namespace assert_tidy {

/// `!p || n <= 0` for `p && n > 0`. Unless `IsPlain`, the operators may be
/// overloaded or compare NaNs, and the condition is negated as a whole. It
/// keeps its line breaks and comments.
std::string negationOf(const Source &File, Range Condition, bool IsPlain,
                       const MacroTable &Macros);

} // namespace assert_tidy
