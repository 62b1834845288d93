// Compiles one unit in a mirror, and makes nothing outside the scratch folder.
#pragma once

#include "database/Process.h"
#include "fix/Clang.h"
#include "verify/Mirror.h"

namespace assert_tidy {

/// The unit's own compiler and flags, and then `More`.
ProcessResult runAsBuilt(const Unit &Command, const Mirror &In,
                         ArrayRef<std::string> More);
/// What nvlink says of the objects, for the GPUs that `Like` is built for.
std::string linkDeviceCode(const Unit &Like, ArrayRef<std::string> Objects,
                           const Mirror &In);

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
