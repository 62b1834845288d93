// Does a condition, through its callees, read something that only debug code
// defines or writes? A check on that would fail to compile, to link or to pass.
#pragma once

#include "program/Taints.h"

namespace assert_tidy {

class DebugState {
public:
  DebugState(const Program &Code, const Effects &Changes,
             ArrayRef<UnseenUse> Unseen);

  /// For a condition or a function, what it reads; for a variable, itself. Or
  /// "".
  StringRef why(SymbolId Id) const;
  /// The same for what text that no parse compiled may change.
  StringRef whyDoubtful(SymbolId Id) const { return Doubtful.why(Id); }
  /// The other conditions whose effects this one reads, each with what it
  /// changes.
  std::vector<std::pair<SymbolId, std::string>>
  writersFor(SymbolId Condition) const;
  /// Why the tests around the site depend on the build, or "".
  StringRef whyGated(const SiteFacts &Site) const;

private:
  void markReaders(bool OfSome);

  const Program &Code;
  Taints State;
  Marks Certain, Doubtful, OnAsserts;
};

} // namespace assert_tidy
