// The <<< and >>> of a launch, which nvcc takes with blanks inside.
#pragma once

#include "scan/Source.h"

namespace assert_tidy {

struct Chevrons {
  Range Open, Close;
};

/// The pair whose first token is `I`, if there is one.
std::optional<Chevrons> chevronsAt(const Source &File, unsigned I);

/// The text as Clang can read it, with all else at the same offsets. "" if it
/// can as it is.
std::string withChevronsJoined(const Source &File);

} // namespace assert_tidy
