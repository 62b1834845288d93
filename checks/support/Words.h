// The words that a name is made of.
#pragma once

#include "support/Basics.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {

/// Splits "db_test2" and "DbTest" alike into "db" and "test".
inline SmallVector<std::string, 6> wordsOf(StringRef Name) {
  SmallVector<std::string, 6> Words;
  char Previous = ' ';
  for (char C : Name) {
    if (llvm::isAlpha(C)) {
      if (!llvm::isAlpha(Previous) ||
          (llvm::isLower(Previous) && llvm::isUpper(C)))
        Words.emplace_back();
      Words.back() += llvm::toLower(C);
    }
    Previous = C;
  }
  return Words;
}

} // namespace assert_tidy
