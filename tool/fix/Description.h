// A run of `fix` as the description of a pull request, in Markdown.
#pragma once

#include "fix/Outcome.h"

namespace assert_tidy {

void printDescription(const Outcome &Result, llvm::raw_ostream &Out);

} // namespace assert_tidy
