// Words, comments and literals in text that has not been lexed.
#pragma once

#include "support/Text.h"
#include "clang/Basic/CharInfo.h"

namespace assert_tidy {

inline bool isWordByte(char C) {
  return clang::isAsciiIdentifierContinue(C, /*AllowDollar=*/true) ||
         !clang::isASCII(C);
}

/// Steps through text in which a backslash and a newline count for nothing.
class SplicedText {
public:
  explicit SplicedText(StringRef Text) : Text(Text) {}

  char at(size_t Pos) const { return Pos < Text.size() ? Text[Pos] : '\0'; }

  size_t afterSplices(size_t Pos) const {
    while (at(Pos) == '\\') {
      size_t Next = Pos + 1;
      while (clang::isHorizontalWhitespace(at(Next)) || at(Next) == '\r')
        ++Next;
      if (at(Next) != '\n')
        break;
      Pos = Next + 1;
    }
    return Pos;
  }

  size_t beforeSplices(size_t Pos) const {
    while (at(Pos - 1) == '\n') {
      size_t Last = Pos - 2;
      while (at(Last) == ' ' || at(Last) == '\t' || at(Last) == '\r')
        --Last;
      if (at(Last) != '\\')
        break;
      Pos = Last;
    }
    return Pos;
  }

  size_t wordStart(size_t Pos) const {
    for (size_t Floor = contentStart(Text), Before = beforeSplices(Pos);
         Before > Floor && isWordByte(Text[Before - 1]);
         Before = beforeSplices(Pos))
      Pos = Before - 1;
    return Pos;
  }

  size_t wordEnd(size_t Pos) const {
    for (size_t Next = Pos; isWordByte(at(Next)); Next = afterSplices(Pos))
      Pos = Next + 1;
    return Pos;
  }

  std::string word(size_t Begin, size_t End) const {
    StringRef Raw = Text.slice(Begin, End);
    if (!Raw.contains('\\'))
      return Raw.str();
    std::string Word;
    llvm::copy_if(Raw, std::back_inserter(Word), isWordByte);
    return Word;
  }

  /// The end of the comment that starts at `Pos`: `Pos` itself if none does,
  /// and npos if it never ends.
  size_t commentEnd(size_t Pos) const {
    if (at(Pos) != '/')
      return Pos;
    size_t Second = afterSplices(Pos + 1);
    if (at(Second) == '/') {
      size_t End = Text.find('\n', Second);
      while (End != StringRef::npos && beforeSplices(End + 1) <= End)
        End = Text.find('\n', End + 1);
      return std::min(End, Text.size());
    }
    if (at(Second) != '*')
      return Pos;
    for (size_t Slash = Text.find('/', Second + 2); Slash != StringRef::npos;
         Slash = Text.find('/', Slash + 1))
      if (size_t Star = beforeSplices(Slash) - 1;
          Star > Second && Text[Star] == '*')
        return Slash + 1;
    return StringRef::npos;
  }

  /// The start of the next token, or of the line's end if `WithinLine`.
  size_t nextToken(size_t Pos, bool WithinLine) const {
    while (Pos < Text.size()) {
      size_t Next = afterSplices(commentEnd(Pos));
      if (Next != Pos)
        Pos = Next;
      else if (clang::isWhitespace(Text[Pos]) &&
               !(WithinLine && Text[Pos] == '\n'))
        ++Pos;
      else
        break;
    }
    return std::min(Pos, Text.size());
  }

  /// The end of a quoted literal. One left open ends with its line.
  size_t literalEnd(size_t Pos) const {
    char Quote = Text[Pos];
    for (Pos = afterSplices(Pos + 1); Pos < Text.size() && Text[Pos] != '\n';
         Pos = afterSplices(Pos + 1)) {
      if (Text[Pos] == Quote)
        return Pos + 1;
      if (Text[Pos] == '\\')
        Pos = afterSplices(Pos + 1);
    }
    return std::min(Pos, Text.size());
  }

  StringRef Text;
};

} // namespace assert_tidy
