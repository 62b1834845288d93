// Which #if arms a release build leaves out.
#pragma once

#include "scan/Source.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"

namespace assert_tidy {

/// Macros that are false in a release build, each with whether it is still
/// defined there, as 0. NDEBUG and the likes of FOO_DEBUG need no entry.
using Switches = llvm::StringMap<bool>;

/// Whether a macro is named as those are that turn debug code on.
bool isDebugSwitch(StringRef Name);

/// One bit for each of `File.arms()`.
llvm::BitVector debugOnlyArms(const Source &File, const Switches &Off);

/// A quick test of a file's text, which errs only towards yes.
bool mayHoldDebugArm(StringRef Text);

/// Whether an #if around the token, or an earlier arm of one, tests `Macro`.
bool isGuardedBy(const Source &File, unsigned I, StringRef Macro);

} // namespace assert_tidy
