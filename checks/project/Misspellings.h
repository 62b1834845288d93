// Refuses configuration that cannot mean what it says, since it would turn a
// check off in silence.
#pragma once

#include "project/Project.h"

namespace assert_tidy {

/// "did you mean 'x'?", with the candidate that is nearest to `Written`.
std::string suggestion(StringRef Written, ArrayRef<std::string> Candidates);

/// Whether a check's name, or an option's, is ours or a slip for one of ours.
bool isMeantForUs(StringRef Name);

Error checkGlobs(ArrayRef<StringRef> Globs);
Error checkLibraryDirs(const Settings &Config, const Project &Home);

} // namespace assert_tidy
