// From the program's verdicts to findings with their fixes.
#pragma once

#include "program/Verdict.h"
#include "project/Standards.h"
#include "remedy/Finding.h"
#include "shipping/Shipping.h"

namespace assert_tidy {

struct ReviewRequest {
  const Judge &Program;
  /// Must hold the file.
  const MacroTable &Macros;
  const Standards &Oldest;
  Shipping &Ships;
  /// The caller copies the runtime in where it is missing.
  bool MakesFiles = false;
  /// Other units will fix the same header, each on its own and all alike, so a
  /// site that some of them may skip is treated as if all did.
  bool IsShared = false;
  /// There is no compile database, so the real flags may forbid anything.
  bool IsGuessed = false;
  /// Nobody will see a fix that is not safe.
  bool OnlySafeFixes = false;
};

/// Returns the findings of all checks in order. No two preferred fixes overlap.
std::vector<Finding> review(const SourceFile &File,
                            const ReviewRequest &Request);

/// The check that a macro in `File` can expand to, if there is one. The text of
/// its only edit is the check's name.
std::optional<Fix> checkForWrapper(const SourceFile &File,
                                   const ReviewRequest &Request, bool IsDevice);

/// Fails if a macro that the project maps a remedy to vanishes under NDEBUG.
Error checkHouseMacros(const Settings &Config, const MacroTable &Macros);

} // namespace assert_tidy
