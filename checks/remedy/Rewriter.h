// Writes the text of each remedy. Which one applies is decided in
// RemedyTable.cpp.
#pragma once

#include "facts/SiteFacts.h"
#include "project/SourceFile.h"
#include "remedy/Finding.h"

namespace assert_tidy {

class Rewriter {
public:
  /// `RuntimeDir` is the folder of the runtime, which may not be there yet.
  Rewriter(const SourceFile &S, StringRef RuntimeDir)
      : S(S), File(S.Tokens), RuntimeDir(RuntimeDir) {}

  /// One of the runtime's macros. The condition keeps its bytes and comments.
  Fix runtimeCheck(const Call &C, const Surroundings &Where, Row Line);
  /// The project's own macro; the call must be a statement.
  Fix houseCheck(const Call &C, const Surroundings &Where, Row Line);
  Fix explicitThrow(const Call &C, const Surroundings &Where) const;
  Fix staticAssert(const Call &C, const Surroundings &Where) const;
  Fix twin(const Call &C) const;

  /// Spells a header of the runtime, such as "checked.h", for this file.
  const std::string &runtimeHeader(StringRef Name);

private:
  const std::string &spell(const std::string &Path);
  std::string separated(const Call &C, const Surroundings &Where) const;
  Edit replaceCall(const Call &C, StringRef Name, const Twine &Arguments) const;
  StringRef before(const Call &C) const;
  StringRef after(const Call &C) const;

  const SourceFile &S;
  const Source &File;
  StringRef RuntimeDir;
  llvm::StringMap<std::string> Spellings;
};

/// Writes `Text` as the inside of a string literal.
std::string escapeForLiteral(StringRef Text);

} // namespace assert_tidy
