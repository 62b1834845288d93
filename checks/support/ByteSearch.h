// Searches and counts 16 bytes at a time, in portable vector code.
#pragma once

#include "support/Basics.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Endian.h"
#include <array>
#include <cstring>
#include <numeric>

namespace assert_tidy {

using Bytes = signed char __attribute__((vector_size(16)));

inline Bytes loadBytes(const char *From) {
  Bytes Result;
  std::memcpy(&Result, From, sizeof Result);
  return Result;
}

/// One bit for each lane, which must be 0 or -1.
inline uint64_t bitsOf(Bytes Marks) {
#ifdef __SSE2__
  using Chars = char __attribute__((vector_size(16)));
  return __builtin_ia32_pmovmskb128(reinterpret_cast<Chars>(Marks));
#else
  auto Gather = [&](size_t From) {
    uint64_t Lanes = llvm::support::endian::read64le(
        reinterpret_cast<const char *>(&Marks) + From);
    return (Lanes & 0x8040201008040201) * 0x0101010101010101 >> 56 << From;
  };
  return Gather(0) | Gather(8);
#endif
}

/// One bit for each of the `Width` bytes at `From` that `Matches`, with zeros
/// for bytes past the text. `Matches` takes a pointer to 32 readable bytes and
/// marks which of the first 16 match.
template <size_t Width, typename Test>
uint64_t markBytes(StringRef Text, size_t From, Test Matches) {
  const char *Window = Text.data() + From;
  char Padded[Width + sizeof(Bytes)];
  if (LLVM_UNLIKELY(Text.size() - From < sizeof Padded)) {
    std::memset(Padded, 0, sizeof Padded);
    std::memcpy(Padded, Window, Text.size() - From);
    Window = Padded;
  }
  uint64_t Bits = 0;
#pragma GCC unroll 4
  for (size_t I = 0; I < Width; I += sizeof(Bytes))
    Bits |= bitsOf(Matches(Window + I)) << I;
  return Bits;
}

/// The first offset in [From, End) that `Matches`, or `End`. A wide step pays
/// where matches are rare.
template <size_t Width = 32, typename Test>
size_t findBytes(StringRef Text, size_t From, size_t End, Test Matches) {
  for (; From < End; From += Width)
    if (uint64_t Bits = markBytes<Width>(Text, From, Matches))
      return std::min<size_t>(End, From + llvm::countr_zero(Bits));
  return End;
}

/// As StringRef::find, and several times as fast. The word is not empty.
inline size_t findWord(StringRef Text, StringRef Word, size_t From = 0) {
  size_t Far = std::min(Word.size() - 1, sizeof(Bytes));
  Bytes First = Bytes{} + Word.front(), Last = Bytes{} + Word[Far];
  auto MayStart = [&](const char *Window) {
    return (loadBytes(Window) == First) & (loadBytes(Window + Far) == Last);
  };
  for (;
       (From = findBytes<64>(Text, From, Text.size(), MayStart)) < Text.size();
       ++From)
    if (Text.substr(From).starts_with(Word))
      return From;
  return StringRef::npos;
}

inline bool holds(StringRef Text, StringRef Word) {
  return findWord(Text, Word) != StringRef::npos;
}

/// Whether any of the words is there, in either case. Each has 4 letters or
/// more, in lower case.
template <size_t Count>
LLVM_ATTRIBUTE_ALWAYS_INLINE bool
holdsAnyCase(StringRef Text, const llvm::StringLiteral (&Words)[Count]) {
  auto MayStart = [&](const char *Window) {
    constexpr char CaseBit = 0x20;
    Bytes First = loadBytes(Window) | CaseBit,
          Third = loadBytes(Window + 2) | CaseBit,
          Fourth = loadBytes(Window + 3) | CaseBit, Marks = {};
#pragma GCC unroll 8
    for (StringRef Word : Words)
      Marks |= (First == Word[0]) & (Third == Word[2]) & (Fourth == Word[3]);
    return Marks;
  };
  for (size_t At = 0;
       (At = findBytes(Text, At, Text.size(), MayStart)) < Text.size(); ++At)
    for (StringRef Word : Words)
      if (Text.substr(At).starts_with_insensitive(Word))
        return true;
  return false;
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
    std::array<unsigned char, sizeof Lanes> Counts;
    std::memcpy(Counts.data(), &Lanes, sizeof Lanes);
    Count += std::accumulate(Counts.begin(), Counts.end(), 0);
  }
  return Count + Text.count(Byte);
}

} // namespace assert_tidy
