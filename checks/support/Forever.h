// For what is large and lasts until the program ends, which frees it faster.
#pragma once

#include "llvm/Support/BuryPointer.h"
#include <utility>

namespace assert_tidy {

template <typename T, typename... Arguments> T &forever(Arguments &&...Given) {
  T *Made = new T(std::forward<Arguments>(Given)...);
  llvm::BuryPointer(Made);
  return *Made;
}

} // namespace assert_tidy
