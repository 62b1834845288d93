// Whether the users of a library can call a function.
#pragma once

#include "facts/Reading.h"

namespace assert_tidy {

/// Why they cannot, or "" if they can. `In` is the file that defines it.
std::string whyPrivate(const clang::FunctionDecl *F, const SourceFile &In,
                       Locations &Where);

} // namespace assert_tidy
