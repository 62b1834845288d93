// The values that a failed check can show.
#pragma once

#include "facts/Variables.h"

namespace assert_tidy {

std::vector<Operand> safeOperands(const Source &File, Range Condition,
                                  ArrayRef<Mention> Mentions,
                                  bool EvenAlone = false);

} // namespace assert_tidy
