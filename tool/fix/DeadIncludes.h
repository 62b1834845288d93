// Removes <assert.h> from a source file that has no more use for it.
#pragma once

#include "workspace/ProjectFiles.h"

namespace assert_tidy {

/// Whether some file may get `assert` from a source file's #include: a header
/// that lacks its own, or a file that includes a source file.
bool leansOnIncluders(const ProjectFiles &Files);

/// Whether the file uses that header for its sites and for nothing else.
bool needsAssertHeaderOnlyForSites(const LoadedFile &File);

/// Adds the removal to `Edits`, which add the file's new includes.
void dropAssertHeader(const Source &File, std::vector<Edit> &Edits);

} // namespace assert_tidy
