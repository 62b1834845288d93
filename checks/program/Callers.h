// Which public functions can fail in a new way, once some checks are on?
#pragma once

#include "program/Program.h"

namespace assert_tidy {

enum class Failure { Aborts, Throws, Returns };

struct PublicFunction {
  StringRef Path, Name;

  bool operator<(const PublicFunction &Other) const {
    return std::tie(Path, Name) < std::tie(Other.Path, Other.Name);
  }
  bool operator==(const PublicFunction &Other) const {
    return Path == Other.Path && Name == Other.Name;
  }
};

/// Those that hold one of the `Points`, or that its failure comes out of. In
/// order.
std::vector<PublicFunction>
publicCallersOf(const Program &Code, ArrayRef<SymbolId> Points, Failure How);

} // namespace assert_tidy
