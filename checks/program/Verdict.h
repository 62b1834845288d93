// Puts the questions to the program, for each place that a check reports.
#pragma once

#include "program/Cost.h"
#include "program/DebugState.h"
#include "program/ErrorReturns.h"
#include "program/Heat.h"
#include "program/Objection.h"
#include "program/ThrowSafety.h"

namespace assert_tidy {

struct Verdict {
  /// The weightiest, if there are several.
  Objection Against;
  /// Why a throw is wrong here or not known to be right, or "".
  std::string NoThrow;
  /// Nothing in sight is against a throw, though not everything is in sight.
  bool MayOfferThrow = false;
  /// How the function would turn a caller's mistake away, if by its result, and
  /// why not by default, or "".
  std::optional<Refusal> Refuses;
  std::string NoReturn;
  /// A return in the site's place would leak nothing.
  bool MayLeave = false;
  /// What holds for every expansion of the site.
  Surroundings Where;
  bool IsCompiled = false, HasEffect = false, IsHot = false;
  /// About how many instructions its condition takes.
  unsigned Instructions = 0;
  /// Every expansion that was compiled is of a macro that the project defines.
  bool IsProjectsMacro = false;
  /// Its places in the graph of calls.
  std::vector<SymbolId> Points;
  /// The sites that must be fixed along with it.
  std::vector<SiteRef> Needs;
  /// The definitions of its macros, as each unit has them.
  std::vector<StringRef> Macros;
};

class Judge {
public:
  /// Completes `Parsed` from the tokens of `Files`, for which `Macros` is the
  /// table.
  Judge(std::vector<Facts> Parsed, ArrayRef<FileText> Files,
        const MacroTable &Macros, bool IsWhole = true,
        const Digest *Elsewhere = nullptr);

  Verdict of(const SourceFile &File, const Call &C) const;
  /// One for each place, however many parses saw it, in order.
  std::vector<std::pair<const Flaw *, Verdict>>
  flawsIn(const SourceFile &File) const;
  /// The answers for each symbol that other units can name.
  Digest digest() const;
  const Program &program() const { return Code; }

private:
  Objection objectionTo(const SiteFacts &Site, const Call &C,
                        std::vector<SiteRef> &Needs) const;
  void judgeThrow(SymbolId Point, Verdict &V) const;

  Program Code;
  Effects Changes;
  DebugState State;
  Cost Work;
  Heat Loops;
  ThrowSafety Throws;
  ErrorReturns Returns;
  /// The constexpr functions that device code calls, and device code itself.
  Marks OnDevice;
};

} // namespace assert_tidy
