// What a run of `fix` comes to, for the people who will review it.
#pragma once

#include "fix/Conversion.h"

namespace assert_tidy {

/// The reason for a safe fix that was not wanted.
inline constexpr llvm::StringLiteral NotSelected = "not-selected";

struct Outcome {
  size_t Found = 0, Fixed = 0, Files = 0;
  /// In the order of the table of remedies.
  std::vector<std::pair<StringRef, size_t>> Remedies;
  std::map<StringRef, size_t> Reasons;
  /// The options that left the `NotSelected`.
  StringRef Selectors;

  /// The fixes that nothing compiled, and the public functions that can fail in
  /// a new way, themselves or through what they call.
  std::vector<Notice> Notices;
  /// What is known of the checks' cost, or "".
  std::string Cost;
  /// Why there are no more findings, or "".
  std::string KeptOut;
  /// "path:line" of each.
  std::vector<std::string> DeathTests;
  /// "path:line: why" of each finding that is left.
  std::vector<std::string> Left;
};

Outcome outcomeOf(const Conversion &C, const ProjectFiles &Project,
                  StringRef WorkingDir);

} // namespace assert_tidy
