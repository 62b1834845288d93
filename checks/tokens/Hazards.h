// The first rows of the remedy table: what rules a fix out, or makes it unsafe.
// Each function returns its reason, or "" if it has none.
#pragma once

#include "scan/Call.h"
#include "tokens/DebugNames.h"

namespace assert_tidy {

/// A guard or a wrapper drops the whole site, so a rewrite would check nothing.
std::string whyDropped(const Source &File, const Call &C,
                       const MacroTable &Code, const DebugNames &Names);
/// The condition cannot be what its author meant.
std::string likelyBug(const Source &File, const Call &C);
/// Release builds handle this failure and go on.
std::string releaseFallback(const Source &File, const Call &C);
/// The condition costs time in proportion to the data.
std::string walksContainer(const Source &File, const Call &C);

} // namespace assert_tidy
