// The three ways in which verified fixes leave the program.
#pragma once

#include "fix/Conversion.h"

namespace assert_tidy {

/// A file that cannot be written keeps its text, and its fixes are withdrawn.
void writeFixes(Conversion &C, Workspace &Space);
/// With the runtime as new files, if it is missing.
void printFixes(const Conversion &C, const Workspace &Space,
                llvm::raw_ostream &Out);
/// YAML for clang-apply-replacements. That cannot make files, so a missing
/// runtime is copied in.
void exportFixes(const Conversion &C, Workspace &Space, StringRef Path);

} // namespace assert_tidy
