// Lays out the lines that fixes touch, by the project's .clang-format.
#pragma once

#include "fix/Draft.h"

namespace assert_tidy {

/// Folds the layout changes into the draft's edits and text, and clears its
/// spans. With no .clang-format it changes nothing.
Error formatDraft(const LoadedFile &File, Draft &Edited);

} // namespace assert_tidy
