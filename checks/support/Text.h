// Bytes and lines of a file as it was saved.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

inline constexpr size_t MaxFileSize = 64 << 20;
/// The deepest nesting of #if blocks, or of brackets.
inline constexpr size_t MaxNesting = 1000;

/// Replaces `Length` bytes at `Offset`.
struct Edit {
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  template <typename Visitor> void fields(Visitor &V) {
    V(Offset, Length, Text);
  }
  unsigned end() const { return Offset + Length; }
  bool operator==(const Edit &Other) const {
    return std::tie(Offset, Length, Text) ==
           std::tie(Other.Offset, Other.Length, Other.Text);
  }
  /// An insertion comes before a replacement at the same place.
  bool operator<(const Edit &Other) const {
    return std::pair(Offset, Length) < std::pair(Other.Offset, Other.Length);
  }
};

/// Applies edits that do not overlap, given in any order.
std::string applyEdits(StringRef Text, std::vector<Edit> Edits);

/// The shortest single edit that turns one text into the other.
Edit editBetween(StringRef Old, StringRef New);

/// Fails for a file whose size is past the limit.
Error checkSize(uint64_t Size);
/// Fails for bytes that no compiler would read as source text.
Error checkIsText(StringRef Text);

/// The offset of the first byte after a byte order mark.
size_t contentStart(StringRef Text);
size_t lineStart(StringRef Text, size_t Offset);
/// The offset of the line's "\n" or "\r\n", or the end of the text.
size_t lineEnd(StringRef Text, size_t Offset);
/// The blanks before `Offset`, if nothing else precedes it on its line.
std::optional<StringRef> leadingBlanks(StringRef Text, size_t Offset);
/// The line ending that the file uses.
StringRef newlineOf(StringRef Text);

/// Lines [First, Last], counted from 1.
struct LineRange {
  unsigned First = 0, Last = 0;

  bool operator==(const LineRange &Other) const {
    return First == Other.First && Last == Other.Last;
  }
};
/// Ranges in order, none of which overlap.
using LineSet = std::vector<LineRange>;
inline constexpr LineRange AllLines = {1, 1U << 31};

bool contains(const LineSet &Lines, unsigned Line);
LineSet intersect(const LineSet &A, const LineSet &B);
LineSet complement(const LineSet &Lines);

/// Turns offsets into lines; linear overall while the offsets ascend.
class LineCounter {
public:
  explicit LineCounter(StringRef Text)
      : Text(Text), Position(contentStart(Text)), Start(Position) {}

  /// Moves to `Offset` and returns its line, counted from 1.
  unsigned seek(size_t Offset);
  /// The offset at which the current line starts.
  size_t start() const { return Start; }

private:
  StringRef Text;
  size_t Position, Start;
  unsigned Line = 1;
};

} // namespace assert_tidy
