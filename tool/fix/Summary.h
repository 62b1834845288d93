// What a run of `fix` tells the user at its end.
#pragma once

#include "fix/Conversion.h"
#include "report/Report.h"

namespace assert_tidy {

/// Text formats list the sites that are left; JSON lists every site. If the
/// fixes were `Written`, lines in text formats are those of the new files.
void printFindings(const Conversion &C, Format Style, bool Written,
                   llvm::raw_ostream &Out);

/// Counts by remedy and by reason, and the first few of the public functions
/// that can newly throw or return an error, and of the files with fixes that
/// nothing compiled. It names the death tests too.
void printSummary(const Conversion &C, const ProjectFiles &Project,
                  bool Written, llvm::raw_ostream &Out);

} // namespace assert_tidy
