// Precompiles the standard library once for all units that share their flags.
// Most of a parse goes into those headers.
#pragma once

#include "fix/Plan.h"
#include <map>

namespace assert_tidy {

class Preambles {
public:
  explicit Preambles(ArrayRef<PlannedUnit> Units);
  ~Preambles();

  /// The unit's precompiled header, built on first use, or "" if it has none.
  /// Safe to call from several threads.
  StringRef pathFor(const Unit &U, bool HostSide);

private:
  struct Preamble {
    std::once_flag Built;
    /// The list of includes, which clang reads again, and what it compiles to.
    std::string Source, Path;
  };
  struct Group {
    std::set<std::string> Headers;
    /// Only CUDA has a second, for the host's pass.
    std::array<Preamble, 2> Sides;
  };
  std::map<std::vector<std::string>, Group> Groups;
  llvm::DenseMap<const Unit *, Group *> ByUnit;
};

} // namespace assert_tidy
