// The side effects that a site's own tokens show.
#pragma once

#include "scan/Scan.h"

namespace assert_tidy {

/// It assigns, steps, or calls a method such as `insert`.
bool hasPlainEffect(StringRef Text, const Site &S);

class MacroTable;
/// Errs only towards yes: the arguments assign, or name a macro.
bool mayAssign(StringRef Text, const Site &S, const MacroTable &Macros);

} // namespace assert_tidy
