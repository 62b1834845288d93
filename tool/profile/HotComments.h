// The suppressions that a budget writes, and that a later budget may take back.
#pragma once

#include "workspace/ProjectFiles.h"

namespace assert_tidy {

/// `Share` is a fraction of the run.
std::string percent(double Share);
std::string hotReason(double Share);

/// By path and by a site's offset, an edit that removes its comment.
using HotComments = llvm::StringMap<std::map<unsigned, Edit>>;

/// Makes findings again of the sites that only such a comment suppresses.
HotComments reopenHotSites(ProjectFiles &Files);

} // namespace assert_tidy
