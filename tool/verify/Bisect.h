// Finds the fixes that make something fail.
#pragma once

#include "fix/Conversion.h"

namespace assert_tidy {

using Fixes = ArrayRef<const Finding *>;

/// `All` together cause `Failure`. `Try` says what a part of them causes alone,
/// or "". Where no half fails alone, the whole is at fault.
inline Culprits bisect(Fixes All, const std::string &Failure,
                       llvm::function_ref<std::string(Fixes)> Try) {
  Culprits Found;
  if (All.size() > 1)
    for (Fixes Half :
         {All.take_front(All.size() / 2), All.drop_front(All.size() / 2)})
      if (std::string Own = Try(Half); !Own.empty())
        llvm::append_range(Found, bisect(Half, Own, Try));
  if (Found.empty())
    for (const Finding *F : All)
      Found.emplace_back(F, Failure);
  return Found;
}

} // namespace assert_tidy
