// Which checks does a kernel reach, and could one of its threads stop alone?
#pragma once

#include "program/Program.h"

namespace assert_tidy {

class Kernels {
public:
  explicit Kernels(const Program &Code);

  /// Whether a kernel of this unqualified name reaches the point.
  bool reaches(StringRef Kernel, SymbolId Point) const;
  /// Why a thread must not stop there while the others go on, or "".
  std::string whyNotRecoverable(SymbolId Point) const;

private:
  struct Kernel {
    StringRef Name;
    /// What it reaches that counts on every thread, or "".
    std::string Gathers;
  };
  std::vector<Kernel> All;
  llvm::DenseMap<SymbolId, SmallVector<unsigned>> ByPoint;
};

} // namespace assert_tidy
