// Checks on a CUDA status: by the function's own result, by the project's
// macro, or else by the runtime's.
#pragma once

#include "program/Verdict.h"
#include "remedy/Frameworks.h"
#include "remedy/Rewriter.h"

namespace assert_tidy {

class StatusChecks {
public:
  StatusChecks(const SourceFile &In, const MacroTable &Macros, Shipping &Ships,
               Rewriter &Write, const Framework *BuildsOn)
      : In(In), File(In.Tokens), Macros(Macros), Ships(Ships), Write(Write),
        BuildsOn(BuildsOn) {}

  /// Gives the finding its fix, or the reason why it has none.
  void cure(const Flaw &Found, const Verdict &V, Finding &F);
  /// For `assert(status == cudaSuccess)`, a check that reports the code.
  std::optional<Fix> forAssert(const Call &C, const Verdict &V);

private:
  /// Its title is the name of a macro that takes a status of that API.
  std::optional<Fix> projectsMacro(unsigned At, StringRef Api,
                                   bool MayThrow) const;
  std::optional<Fix> macroFor(unsigned At, StringRef Api, const Verdict &V);
  bool buildsForHip() const;
  std::optional<Edit> checkedLaunch(Range Launch) const;
  Edit after(Range Launch, bool InBlock, const Twine &Statement) const;

  const SourceFile &In;
  const Source &File;
  const MacroTable &Macros;
  Shipping &Ships;
  Rewriter &Write;
  const Framework *BuildsOn;
};

} // namespace assert_tidy
