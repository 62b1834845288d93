// How often may a check run, and what does each run cost? With no profile,
// loops are all there is to go by.
#pragma once

#include "program/Program.h"

namespace assert_tidy {

class Heat {
public:
  explicit Heat(const Program &Code);

  /// A loop runs it, directly or through functions so small that a check would
  /// show in their time.
  bool isHot(SymbolId Condition) const { return Hot.has(Condition); }
  /// An estimate for a condition or a function, with all that it calls.
  unsigned instructionsOf(SymbolId Id, unsigned Depth = 0) const;

private:
  const Program &Code;
  Marks Hot;
};

} // namespace assert_tidy
