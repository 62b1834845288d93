// The remedy table: from sites and their contexts to findings.
#pragma once

#include "remedy/Context.h"
#include "remedy/CudaReview.h"
#include "tokens/DebugNames.h"

namespace assert_tidy {

/// What the parses of one file showed.
struct Readings {
  /// One for each call; none where no AST holds the call.
  std::vector<std::optional<Context>> Contexts;
  std::vector<CudaSite> Cuda;
  /// Some translation unit includes the file.
  bool Parsed = false;
  /// Other translation units will fix the same header, each on its own and all
  /// alike, so a site that some of them may skip is treated as if all did.
  bool Partial = false;
  /// A compiler will check the fixes of the sites that have a context.
  bool WillBeVerified = false;

  void add(const Readings &Other);
};

/// Returns the findings of all checks in order. No two preferred fixes overlap.
/// `Code` must hold the file.
std::vector<Finding> review(const SourceFile &S, const Readings &Seen,
                            const MacroTable &Code, const DebugNames &Names);

/// Fails if a macro that the project maps a remedy to vanishes under NDEBUG.
Error checkHouseMacros(const Settings &Config, const MacroTable &Code);

} // namespace assert_tidy
