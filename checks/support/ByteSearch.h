// Searches and counts 16 bytes at a time, in portable vector code.
#pragma once

#include "support/Basics.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Endian.h"
#include <cstring>

namespace assert_tidy {

using Bytes = signed char __attribute__((vector_size(16)));

inline Bytes loadBytes(const char *From) {
  Bytes Result;
  std::memcpy(&Result, From, sizeof Result);
  return Result;
}

/// The first offset in [From, End) that `Matches`, or `End`. `Matches` takes a
/// pointer to 32 readable bytes and marks which of the first 16 match.
template <typename Test>
size_t findBytes(StringRef Text, size_t From, size_t End, Test Matches) {
  for (; From < End; From += sizeof(Bytes)) {
    const char *Window = Text.data() + From;
    char Padded[2 * sizeof(Bytes)];
    if (LLVM_UNLIKELY(Text.size() - From < sizeof Padded)) {
      std::memset(Padded, 0, sizeof Padded);
      std::memcpy(Padded, Window, Text.size() - From);
      Window = Padded;
    }
    Bytes Marks = Matches(Window);
    const char *Lanes = reinterpret_cast<const char *>(&Marks);
    uint64_t Low = llvm::support::endian::read64le(Lanes);
    uint64_t High = llvm::support::endian::read64le(Lanes + 8);
    if (Low | High)
      return std::min(End, From + (Low ? llvm::countr_zero(Low) / 8
                                       : 8 + llvm::countr_zero(High) / 8));
  }
  return End;
}

/// As StringRef::find, and several times as fast. The word has 2 to 16 bytes.
inline size_t findWord(StringRef Text, StringRef Word, size_t From = 0) {
  Bytes First = Bytes{} + Word.front(), Last = Bytes{} + Word.back();
  auto MayStart = [&](const char *Window) {
    return (loadBytes(Window) == First) &
           (loadBytes(Window + Word.size() - 1) == Last);
  };
  for (; (From = findBytes(Text, From, Text.size(), MayStart)) < Text.size();
       ++From)
    if (Text.substr(From).starts_with(Word))
      return From;
  return StringRef::npos;
}

inline bool holds(StringRef Text, StringRef Word) {
  return findWord(Text, Word) != StringRef::npos;
}

inline size_t countByte(StringRef Text, char Byte) {
  size_t Count = 0;
  while (Text.size() >= sizeof(Bytes)) {
    // A match is -1, and a lane holds up to 127 of them.
    Bytes Lanes = {};
    for (int Step = 0; Step < 127 && Text.size() >= sizeof(Bytes); ++Step) {
      Lanes -= loadBytes(Text.begin()) == Bytes{} + Byte;
      Text = Text.drop_front(sizeof(Bytes));
    }
    for (size_t I = 0; I < sizeof(Bytes); ++I)
      Count += Lanes[I];
  }
  return Count + Text.count(Byte);
}

} // namespace assert_tidy
