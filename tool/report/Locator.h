// Turns offsets into what a report shows: lines, columns and excerpts.
#pragma once

#include "support/Text.h"

namespace assert_tidy {

/// Counted from 1.
struct TextPosition {
  unsigned Line;
  /// In bytes, as compilers count, and in characters, as editors do.
  unsigned Column, Character;
};

/// Linear overall while the offsets ascend, even on one endless line.
class Locator {
public:
  explicit Locator(StringRef Text) : Text(Text), Lines(Text) {}

  TextPosition seek(size_t Offset);
  /// The current line before and from the current offset, cut short if long.
  std::pair<StringRef, StringRef> excerpt() const;

private:
  StringRef Text;
  LineCounter Lines;
  size_t Last = 0;
  unsigned Characters = 0;
};

} // namespace assert_tidy
