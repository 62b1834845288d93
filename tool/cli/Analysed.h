// What only a compiler can say, for the commands that link none. They ask the
// driver.
#pragma once

#include "report/Report.h"
#include "workspace/Workspace.h"

namespace assert_tidy {

class Analysed {
public:
  /// Asks only if the project has a compile database or CUDA code, and says on
  /// standard error if that fails.
  Analysed(Workspace &Space, ArrayRef<std::string> Paths);

  /// Whether the other checks' findings are known.
  bool isKnown() const { return IsKnown; }
  /// The check and the offset of each, those in the baseline too.
  std::vector<std::pair<StringRef, unsigned>> othersIn(const FoundFile &File,
                                                       StringRef Text) const;
  /// Takes out the asserts with side effects, which must not be hidden, and
  /// returns them.
  std::vector<Site> takeEffects(const FoundFile &File, StringRef Text,
                                std::vector<Site> &Sites) const;

private:
  struct Entry {
    unsigned Line, Column;
    std::string Check;
  };
  Error ask(ArrayRef<std::string> Paths);
  std::vector<std::pair<StringRef, unsigned>>
  find(const FoundFile &File, StringRef Text, bool Asserts) const;

  bool IsKnown = false, HasAsked = false;
  /// By the path as it is shown, in order: the other checks' findings, and the
  /// asserts with side effects.
  llvm::StringMap<std::vector<Entry>> Findings;
};

/// For sites with side effects.
std::vector<Finding> findingsAt(ArrayRef<Site> Effects);
/// Prints those that a command has refused to hide.
ExitCode reportEffects(const Report &Refused);

} // namespace assert_tidy
