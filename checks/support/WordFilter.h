// Rules most words out of a set at a fraction of the cost of hashing them.
#pragma once

#include "support/Basics.h"
#include <bitset>

namespace assert_tidy {

class WordFilter {
public:
  /// Takes the keys of a StringMap or a StringSet.
  template <typename Map> explicit WordFilter(const Map &Words) {
    for (StringRef Word : Words.keys())
      Bits.set(slotOf(Word));
  }

  /// `Word` is not empty.
  bool mayContain(StringRef Word) const { return Bits[slotOf(Word)]; }

private:
  static constexpr size_t Slots = 1 << 16;
  static size_t slotOf(StringRef Word) {
    return (((Word.size() * 131 + Word.front()) * 131 + Word[Word.size() / 2]) *
                131 +
            Word.back()) %
           Slots;
  }

  std::bitset<Slots> Bits;
};

} // namespace assert_tidy
