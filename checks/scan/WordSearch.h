// Finds where a file's code has any of a set of words, without lexing it.
#pragma once

#include "support/Basics.h"
#include "llvm/ADT/StringSet.h"
#include <array>

namespace assert_tidy {

/// Its speed does not depend on how many words there are.
class WordSearch {
public:
  explicit WordSearch(llvm::StringSet<> Wanted);

  bool empty() const { return Words.empty(); }
  /// Visits each use in order, as a part of `Text`, while `Visit` returns true.
  /// Comments, literals, directives and `#if 0` hold none.
  void forEachUse(StringRef Text,
                  llvm::function_ref<bool(StringRef Use)> Visit) const;

private:
  static constexpr size_t Slots = 8192;
  static size_t slotOf(StringRef Word);

  llvm::StringSet<> Words;
  /// Spares most other words the look-up.
  std::array<bool, Slots> Taken = {};
};

/// The same for one word.
bool usesWord(StringRef Text, StringRef Word);

} // namespace assert_tidy
