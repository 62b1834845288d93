// The output formats that are JSON: our own, SARIF 2.1.0 and GitLab's.
#pragma once

#include "report/Report.h"

namespace assert_tidy {

/// Writes one object for each finding, with ",\n" between them.
void renderJson(Format Style, const FileFindings &File, llvm::raw_ostream &Out);
/// What stands before the first object, and after the last.
std::pair<std::string, std::string> jsonEnvelope(Format Style);

} // namespace assert_tidy
