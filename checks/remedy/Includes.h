// How a fix spells the headers that it needs, and where it puts them.
#pragma once

#include "project/Project.h"
#include "scan/IncludeLines.h"
#include "support/Text.h"

namespace assert_tidy {

/// Spells the project's file `Header` so that it resolves from `File` with no
/// new include path: as the file's other includes do, or else by a relative
/// path.
std::string spellInclude(const Source &File, StringRef Header,
                         const Project &Home);

/// Adds those of `Headers` that the file lacks: after its leading directives,
/// outside #if arms and `extern "C"`. Each edit replaces a neighbouring byte,
/// as a pure insertion lands twice if clang-tidy reaches a header by two paths.
std::vector<Edit> addIncludes(const Source &File,
                              ArrayRef<std::string> Headers);

} // namespace assert_tidy
