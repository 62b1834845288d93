// Is a condition costly: does it, or what it calls, loop, recurse, allocate or
// lock? One that calls what nobody can see is taken to be.
#pragma once

#include "program/Program.h"

namespace assert_tidy {

class Cost {
public:
  explicit Cost(const Program &Code);

  StringRef whyCostly(SymbolId Id) const { return Costly.why(Id); }
  StringRef whyUnknown(SymbolId Id) const { return Unknown.why(Id); }

private:
  void findRecursion(const Program &Code);

  Marks Costly, Unknown;
};

} // namespace assert_tidy
