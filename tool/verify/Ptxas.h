// Reads what ptxas and nvlink say of each kernel under -v.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

struct KernelUse {
  /// Mangled, and such as "sm_90".
  std::string Name, Architecture;
  unsigned Registers = 0, Spills = 0;
  /// Its wgmma instructions wait for one another.
  bool IsSerialised = false;

  /// How many warps of it fit in one multiprocessor, as far as registers go.
  unsigned warps() const;
  /// Without its scope and its arguments.
  std::string plainName() const;
  template <typename Visitor> void fields(Visitor &V) {
    V(Name, Architecture, Registers, Spills, IsSerialised);
  }
};

struct DeviceBuild {
  std::vector<KernelUse> Kernels;
  /// The warnings and errors of ptxas and nvlink.
  std::vector<std::string> Complaints;

  /// What is said later of a kernel replaces what was said earlier.
  void read(StringRef Output);
  template <typename Visitor> void fields(Visitor &V) {
    V(Kernels, Complaints);
  }
};

} // namespace assert_tidy
