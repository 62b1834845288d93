// Hashes that are the same in every run, and so can be stored.
#pragma once

#include "support/Basics.h"
#include "llvm/Support/xxhash.h"

namespace assert_tidy {

inline uint64_t mixHash(uint64_t Seed, uint64_t Value) {
  uint64_t X = (Seed ^ Value) * 0x9E3779B97F4A7C15 + (Seed << 7) + 1;
  X = (X ^ (X >> 31)) * 0xBF58476D1CE4E5B9;
  return X ^ (X >> 29);
}

inline uint64_t mixHash(uint64_t Seed, StringRef Text) {
  return mixHash(Seed, llvm::xxh3_64bits(Text));
}

inline uint64_t mixHash(uint64_t Seed, const std::vector<std::string> &Texts) {
  for (const std::string &Text : Texts)
    Seed = mixHash(Seed, Text);
  return mixHash(Seed, Texts.size());
}

/// Takes numbers, texts and lists of texts. The top bit is never set, so the
/// result is never a key that DenseMap keeps for itself.
template <typename... Parts> uint64_t hashOf(const Parts &...All) {
  uint64_t Seed = 0x243F6A8885A308D3;
  ((Seed = mixHash(Seed, All)), ...);
  return Seed >> 1;
}

} // namespace assert_tidy
