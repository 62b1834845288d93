// Which fix a site gets: the first row of the table that applies.
#pragma once

#include "program/Verdict.h"
#include "remedy/Frameworks.h"
#include "remedy/Rewriter.h"
#include "tokens/CheckMacros.h"

namespace assert_tidy {

/// A site that nothing rules a fix out for.
struct Case {
  const SourceFile &In;
  const Call &Site;
  const Surroundings &Where;
  const Verdict &Found;
  /// The library whose checks the file uses, where the project names none of
  /// its own.
  const Framework *BuildsOn;
  const MacroTable &Macros;
  Rewriter &Write;
  bool MayThrow, HasTwin;
  /// C may compile the file.
  bool MayBeC;
  /// It is a source file, or a header that throws already.
  bool MayThrowOutright;
};

/// The fix of the first row that applies, then the others that are on offer.
/// With `OfferThrows` those include the ones that throw, whatever the case
/// says.
std::vector<Fix> remediesFor(const Case &C, bool OfferThrows);

/// Where the remedy stands in a summary.
size_t rankOfRemedy(StringRef Name);

/// Whether C++ syntax stands outside `#ifdef __cplusplus`.
bool usesCxx(const Source &File);
bool mayBeC(const Source &File);

} // namespace assert_tidy
