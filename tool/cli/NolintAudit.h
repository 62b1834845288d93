// Writes suppressions, and finds the ones that are stale or unexplained.
#pragma once

#include "project/Settings.h"
#include "remedy/Finding.h"

namespace assert_tidy {

struct Audit {
  bool Unused, Unexplained;
};

std::vector<Finding> auditSuppressions(StringRef Text, const Settings &Config,
                                       Audit Wanted);

bool isValidReason(StringRef Reason);
/// Returns the text with a comment for each line that holds one of the sites.
std::string suppressAll(StringRef Text, ArrayRef<Site> Sites, StringRef Reason);

} // namespace assert_tidy
