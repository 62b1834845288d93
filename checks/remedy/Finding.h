// What the rule concludes about one place. The front ends only present it.
#pragma once

#include "facts/SiteFacts.h"
#include "program/Objection.h"
#include "project/RuntimeCopy.h"
#include "remedy/Includes.h"
#include "scan/Scan.h"
#include "support/Text.h"

namespace assert_tidy {

/// Whose fault a failure is.
enum class Blame { Caller, Internal, Constant, Unreachable, System };
StringRef nameOf(Blame B);

struct Fix {
  /// The name in summaries and in JSON, and the one in an editor.
  std::string Remedy, Title;
  /// The first is at the finding. None is an #include.
  std::vector<Edit> Edits;
  Prelude Above = {};
  /// How much of the runtime it needs.
  RuntimeLevel Uses = RuntimeLevel::None;

  /// The exception that the new code can throw, or empty.
  std::string Throws = {};
  bool ReturnsError = false;
  /// It is CHECKED_ASSERT in device code, and the runtime has CHECKED_TRAP and
  /// CHECKED_RECOVERABLE too.
  bool HasOtherForms = false;

  /// It uses the checks that the file, or its header, defines.
  bool isOwnCheck() const { return !Above.CheckName.empty(); }
};

struct Finding {
  StringRef Check;
  unsigned Offset = 0, Length = 0;
  /// The same for every translation unit, or clang-tidy would not merge them.
  std::string Message;

  /// The first remedy of the table that applies.
  std::optional<Fix> Preferred;
  Objection Against;
  std::vector<Fix> Alternatives;
  /// The findings that must be fixed along with it.
  std::vector<SiteRef> Needs;

  Blame Class = Blame::Internal;
  std::string Evidence;
  std::string Function;
  bool IsPublic = false, IsDevice = false, InLoop = false;
  /// It is in a loop, or in a small function that a loop calls.
  bool IsHot = false;
  /// Release builds skip work that it does, which is a bug today.
  bool HasEffect = false;
  /// About how many instructions it takes while it holds.
  unsigned Instructions = 0;
  /// Some translation unit compiles the place.
  bool IsCompiled = false;
  /// Its places in the graph of calls.
  std::vector<SymbolId> Points;

  bool isSafe() const { return Preferred && !Against; }
  /// Leaves the finding with no fix.
  void withdraw(ReasonCode Code, std::string Why);
  /// For a front end that makes no files, where the copy of the runtime goes
  /// only so far.
  void withholdFixesPast(RuntimeLevel Ready);
};

/// Withdraws each fix that needs another which is not `Applied`. `Files` has
/// the findings of each path, in order.
void withdrawOrphans(const llvm::StringMap<std::vector<Finding> *> &Files,
                     llvm::function_ref<bool(const Finding &)> Applied);

/// The finding for a site, before any review.
Finding findingAt(const Site &S, bool HasEffect);

} // namespace assert_tidy
