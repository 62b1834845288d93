// Findings with their fixes, where there is no compiler to ask. Each fix is the
// never-throwing one.
#pragma once

#include "remedy/Finding.h"
#include "workspace/ProjectFiles.h"

namespace assert_tidy {

/// Calls `Report` from several threads, for each target that has findings.
void reviewByTokens(
    Workspace &Space, ProjectFiles &Files,
    llvm::function_ref<void(const LoadedFile &, std::vector<Finding>)> Report);

} // namespace assert_tidy
