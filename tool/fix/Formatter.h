// Lays out the lines that fixes touch, by the project's .clang-format.
#pragma once

#include "fix/Draft.h"

namespace assert_tidy {

/// Folds the layout changes into the draft's edits and text, and clears its
/// spans. With no .clang-format it changes nothing.
Error formatDraft(const LoadedFile &File, Draft &Edited);

/// The edits of the file's includes, with the new ones where clang-format would
/// sort them, if it accepts the order that the file has.
std::vector<Edit> keepingIncludesSorted(const LoadedFile &File,
                                        std::vector<Edit> Edits);

} // namespace assert_tidy
