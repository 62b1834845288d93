// What a run of `fix` tells the user at its end.
#pragma once

#include "fix/Outcome.h"
#include "report/Report.h"

namespace assert_tidy {

/// Text formats list the sites that are left; JSON lists every site. If the
/// fixes were `Written`, lines in text formats are those of the new files.
void printFindings(const Conversion &C, Format Style, bool Written,
                   llvm::raw_ostream &Out);

/// The counts, and the first few of each list.
void printSummary(const Outcome &Result, bool Written, llvm::raw_ostream &Out);

} // namespace assert_tidy
