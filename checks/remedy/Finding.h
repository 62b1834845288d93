// What the rule concludes about one place. The front ends only present it.
#pragma once

#include "scan/Scan.h"
#include "support/Text.h"

namespace assert_tidy {

enum class Remedy {
  StaticAssert,
  Device,
  NeverThrow,
  Throw,
  Argument,
  Internal,
  Unreachable,
  Twin,
  DeviceThrow,
  CudaCheck,
};
/// The name in summaries and in JSON.
StringRef nameOf(Remedy R);

/// Whose fault a failure is.
enum class Blame { Caller, Internal, Constant, Unreachable };
StringRef nameOf(Blame B);

struct Fix {
  Remedy Kind;
  std::string Title;
  Edit Change;
  /// Each with its quotes or angle brackets.
  std::vector<std::string> Includes = {};
  bool NeedsRuntime = false;
  /// The exception that the new code can throw, or empty.
  std::string Throws = {};
};

struct Finding {
  StringRef Check;
  unsigned Offset = 0, Length = 0;
  /// The same for every translation unit, or clang-tidy would not merge them.
  std::string Message;

  /// The remedy of the table. With a `Reason` as well it is an unsafe fix.
  std::optional<Fix> Preferred;
  /// Why no fix is applied by default, or empty.
  std::string Reason;
  std::vector<Fix> Alternatives;
  /// The offsets of findings in the same file that must be fixed along with it.
  std::vector<unsigned> Needs;

  Blame Class = Blame::Internal;
  std::string Evidence;
  std::string Function;
  bool IsPublic = false, IsDevice = false, InLoop = false;
  /// Some translation unit compiles the place.
  bool IsCompiled = false;

  bool isSafe() const { return Preferred && Reason.empty(); }
  /// Leaves the finding with no fix.
  void withdraw(std::string Why);
  /// For a project that has no copy of the runtime, and will get none.
  void withholdRuntimeFixes();
};

/// Withdraws each fix that needs another which is not `Applied`. The findings
/// are those of one file, in order.
void withdrawOrphans(std::vector<Finding> &Findings,
                     llvm::function_ref<bool(const Finding &)> Applied);

/// The finding for a site, before any review.
Finding findingAt(const Site &S);

} // namespace assert_tidy
