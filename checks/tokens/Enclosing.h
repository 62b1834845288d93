// What the heads of the blocks around a token say, through macros too.
#pragma once

#include "tokens/MacroTable.h"

namespace assert_tidy {

bool isInsideOneOf(const Source &File, unsigned I, const MacroTable &Macros,
                   std::initializer_list<StringRef> Words);

/// Whether some build may compile it for a GPU, whatever this one makes of the
/// function's macros.
bool mayRunOnDevice(const Source &File, unsigned I, const MacroTable &Macros);

} // namespace assert_tidy
