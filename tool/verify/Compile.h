// Compiles one unit in a mirror, and makes nothing outside the scratch folder.
#pragma once

#include "fix/Clang.h"
#include "verify/Mirror.h"

namespace assert_tidy {

/// With the unit's own compiler and all its warnings. A failure that names no
/// place is one fatal complaint.
std::vector<Complaint> compileAsBuilt(const Unit &Command, const Mirror &In);
/// With the Clang in this program, for errors only.
std::vector<Complaint> compileWithClang(const Unit &Command, bool HostSide,
                                        const Mirror &In);

/// Why the unit's own compiler cannot be run, or "".
std::string whyNotAsBuilt(const Unit &Command);
/// Changes when the unit's own compiler does.
uint64_t stampOfCompiler(const Unit &Command);

} // namespace assert_tidy
