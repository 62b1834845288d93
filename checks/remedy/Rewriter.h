// Writes the text of each remedy. Which one applies is decided in
// RemedyTable.cpp.
#pragma once

#include "facts/Facts.h"
#include "project/SourceFile.h"
#include "remedy/Finding.h"
#include "remedy/OwnChecks.h"
#include "shipping/Shipping.h"

namespace assert_tidy {

class Rewriter {
public:
  Rewriter(const SourceFile &S, Shipping &Ships, const MacroTable &Macros)
      : S(S), File(S.Tokens), Ships(Ships), Macros(Macros) {}

  /// One of the runtime's macros, or of the file's own. The condition keeps its
  /// bytes and comments.
  Fix runtimeCheck(const Call &C, const Surroundings &Where, Row Line);
  /// The project's own macro; the call must be a statement.
  Fix houseCheck(const Call &C, const Surroundings &Where, Row Line,
                 const HouseMacro &House);
  // Statements.cpp
  Fix explicitThrow(const Call &C, const Surroundings &Where) const;
  Fix errorReturn(const Call &C, const Surroundings &Where,
                  const Refusal &How) const;
  /// With a function that takes a message.
  Fix abortWith(const Call &C, const Surroundings &Where,
                StringRef Function) const;

  Fix staticAssert(const Call &C, const Surroundings &Where) const;
  Fix twin(const Call &C) const;

  /// Makes the fix include as much of the runtime.
  void useRuntime(Fix &F, RuntimeLevel Level);

private:
  const std::string &spell(const std::string &Path);
  std::string separated(const Call &C, const Surroundings &Where) const;
  std::string complaint(const Call &C, const Surroundings &Where) const;
  std::string failureOf(const Call &C, const Surroundings &Where) const;
  Edit guard(const Call &C, StringRef Test, ArrayRef<std::string> Statements,
             bool HasBraces) const;
  std::string joined(const Call &C) const;
  Edit replaceCall(const Call &C, StringRef Name, const Twine &Arguments) const;
  StringRef before(const Call &C) const;
  StringRef after(const Call &C) const;

  const SourceFile &S;
  const Source &File;
  Shipping &Ships;
  const MacroTable &Macros;
  std::optional<OwnChecks> Own;
  llvm::StringMap<std::string> Spellings;
};

/// Writes `Text` as the inside of a string literal.
std::string escapeForLiteral(StringRef Text);

} // namespace assert_tidy
