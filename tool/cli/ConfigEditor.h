// Adds to a .clang-tidy by inserting text, so that its comments, order and
// style all survive.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

struct NewOption {
  std::string Comment;
  /// The name after "asserts-strippable.", and the value.
  std::string Name, Value;
  /// Written as a comment, for the user to turn on.
  bool IsSuggestion = false;
};

/// Turns the checks on and adds the options that `Text` does not set. The
/// result is parsed again, and is an error unless it keeps every existing
/// setting.
Expected<std::string> extendConfig(StringRef Path, StringRef Text,
                                   ArrayRef<NewOption> Options);

} // namespace assert_tidy
