// What a file brings in, as far as its #include lines show with no compiler.
#pragma once

#include "project/Project.h"

namespace assert_tidy {

/// Of all arms together. Once it is `Heavy`, only the headers that the file
/// itself names are still read.
struct IncludeClosure {
  enum Weight {
    /// Only headers that C has too.
    OnlyC,
    /// Those, under names such as <cstring>.
    Wrapped,
    /// The C++ library, or some other that may use it.
    Heavy
  } Needs = OnlyC;
  /// Some of it is `extern "C"`, and some has `throw` or `catch`.
  bool HasCApi = false, Throws = false;
  /// The names of the headers that are not the project's.
  std::vector<std::string> Foreign;
};

IncludeClosure closureOf(StringRef Path, StringRef Text, const Project &Home);

/// The names after each #include, with their quotes or angle brackets.
std::vector<StringRef> includedBy(StringRef Text);
/// The project's file that `Spelling` names from the file `From`, or "".
std::string resolveInclude(StringRef Spelling, StringRef From,
                           const Project &Home);

} // namespace assert_tidy
