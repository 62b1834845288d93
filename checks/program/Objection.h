// Why a finding's fix is not applied by default.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

/// From the best to the worst.
enum class Applicability : uint8_t { Safe, Unsafe, None };

/// Its name is in JSON and in the manual, and never changes.
struct ReasonCode {
  StringRef Name;
  Applicability Leaves;
};

namespace reason {
inline constexpr ReasonCode Dropped = {"dropped", Applicability::None};
inline constexpr ReasonCode DebugState = {"debug-state", Applicability::None};
inline constexpr ReasonCode LikelyBug = {"likely-bug", Applicability::None};
inline constexpr ReasonCode Shape = {"shape", Applicability::None};
inline constexpr ReasonCode NoRuntime = {"no-runtime", Applicability::None};
inline constexpr ReasonCode DoesNotCompile = {"does-not-compile",
                                              Applicability::None};
inline constexpr ReasonCode FailsTest = {"fails-test", Applicability::None};
inline constexpr ReasonCode NotWritten = {"not-written", Applicability::None};
inline constexpr ReasonCode NeedsAnother = {"needs-another",
                                            Applicability::None};
inline constexpr ReasonCode MaybeDebugState = {"maybe-debug-state",
                                               Applicability::None};
inline constexpr ReasonCode AlreadyOn = {"already-on", Applicability::None};
inline constexpr ReasonCode OverBudget = {"over-budget", Applicability::None};
inline constexpr ReasonCode Overridable = {"overridable",
                                           Applicability::Unsafe};
inline constexpr ReasonCode OptIn = {"opt-in", Applicability::Unsafe};
inline constexpr ReasonCode SideEffect = {"side-effect", Applicability::Unsafe};
inline constexpr ReasonCode Handled = {"handled", Applicability::Unsafe};
inline constexpr ReasonCode Costly = {"costly", Applicability::Unsafe};
inline constexpr ReasonCode SlowsKernel = {"slows-kernel",
                                           Applicability::Unsafe};
inline constexpr ReasonCode NotShipped = {"not-shipped", Applicability::Unsafe};
inline constexpr ReasonCode Unseen = {"unseen", Applicability::Unsafe};
} // namespace reason

struct SiteRef {
  std::string Path;
  unsigned Offset;
};

struct Objection {
  ReasonCode Code = {"", Applicability::Safe};
  std::string Text = {};

  explicit operator bool() const { return Code.Leaves != Applicability::Safe; }
};

} // namespace assert_tidy
