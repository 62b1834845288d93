#pragma once

#include "support/Basics.h"
#include "llvm/Support/ErrorHandling.h"

namespace assert_tidy {

/// Each fuzzer defines this. A NUL byte follows the input.
void fuzz(const std::string &Input);

inline void require(bool Holds, const char *Property) {
  if (!Holds)
    llvm::report_fatal_error(Property);
}

} // namespace assert_tidy

// NOLINTNEXTLINE(misc-definitions-in-headers, readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  assert_tidy::fuzz(std::string(Data, Data + Size));
  return 0;
}
