// What release builds run, and which variables they keep up.
#pragma once

#include "program/Effects.h"

namespace assert_tidy {

class ReleaseCode {
public:
  ReleaseCode(const Program &Code, const Effects &Changes);

  /// Whether a release build has the function, or calls it where a debug build
  /// does.
  bool has(SymbolId Function) const { return Present.has(Function); }
  /// Whether release code calls it, or nothing does but the library's users.
  bool uses(SymbolId Function) const { return Used.has(Function); }
  /// In how many places release code gives it a value that is not a constant.
  unsigned updatesOf(SymbolId Variable) const {
    return Updates.lookup(Variable);
  }

private:
  Marks Present, Used;
  llvm::DenseMap<SymbolId, unsigned> Updates;
};

} // namespace assert_tidy
