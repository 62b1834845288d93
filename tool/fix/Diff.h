// Unified diffs that `git apply` and `patch -p1` take.
#pragma once

#include "support/Text.h"

namespace assert_tidy {

/// The edits are in order.
void printDiff(llvm::raw_ostream &Out, StringRef Path, StringRef Old,
               ArrayRef<Edit> Edits);
void printNewFile(llvm::raw_ostream &Out, StringRef Path, StringRef Text);

} // namespace assert_tidy
