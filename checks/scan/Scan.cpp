// Two passes. The first finds the names. The second decides which are code, and
// stops only at bytes that can open a comment, a literal or a directive, which
// is several times faster than making tokens. ScannerProperties.cpp holds it to
// clang's preprocessor.
#include "scan/Scan.h"
#include "scan/WrapperLine.h"
#include "support/ByteSearch.h"
#include "support/Text.h"
#include "clang/Basic/CharInfo.h"

namespace assert_tidy {
namespace {

using clang::isHorizontalWhitespace;

bool isWordByte(char C) {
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
      while (isHorizontalWhitespace(at(Next)) || at(Next) == '\r')
        ++Next;
      if (at(Next) != '\n')
        break;
      Pos = Next + 1;
    }
    return Pos;
  }

  size_t beforeSplices(size_t Pos) const {
    while (at(Pos - 1) == '\n') {
      StringRef Line = Text.take_front(Pos - 1).rtrim(" \t\r");
      if (!Line.ends_with("\\"))
        break;
      Pos = Line.size() - 1;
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

std::vector<Site> findNames(const SplicedText &In, const MacroSet &Macros,
                            WrapperVisitor OnWrapper) {
  SmallVector<std::array<Bytes, 3>, 4> Anchors;
  for (const MacroSet::Anchor &A : Macros.anchors())
    Anchors.push_back({Bytes{} + A[0], Bytes{} + A[1], Bytes{} + A[2]});
  auto Matches = [&](const char *Window) {
    Bytes First = loadBytes(Window);
    // A backslash may be a splice that cuts an anchor in two.
    Bytes Marks = First == '\\';
    First |= MacroSet::CaseBit;
    Bytes Second = loadBytes(Window + 1) | MacroSet::CaseBit;
    Bytes Third = loadBytes(Window + 2) | MacroSet::CaseBit;
    for (const auto &A : Anchors)
      Marks |= (First == A[0]) & (Second == A[1]) & (Third == A[2]);
    return Marks;
  };

  std::vector<Site> Names;
  size_t Size = In.Text.size();
  for (size_t Pos = 0; (Pos = findBytes(In.Text, Pos, Size, Matches)) < Size;) {
    size_t Inside = In.afterSplices(Pos);
    if (!isWordByte(In.at(Inside))) {
      Pos = Inside + 1;
      continue;
    }
    size_t Begin = In.wordStart(Inside);
    Pos = In.wordEnd(Inside);
    if (StringRef Wrapper =
            OnWrapper ? wrapperAround(In.Text, Begin, Macros) : "";
        !Wrapper.empty())
      OnWrapper(Wrapper);
    if (std::string Name = In.word(Begin, Pos); Macros.contains(Name))
      Names.push_back({static_cast<unsigned>(Begin),
                       static_cast<unsigned>(Pos - Begin), std::move(Name)});
  }
  return Names;
}

/// Follows comments, literals and directives from the top of the file.
class Skimmer : SplicedText {
public:
  explicit Skimmer(StringRef Text)
      : SplicedText(Text), Pos(contentStart(Text)), DirectiveEnd(Pos) {}

  /// Names must come in order.
  Expected<bool> isUse(const Site &Name) {
    while (Pos < Name.Offset) {
      Bytes Boundary = Directive == None ? Bytes{} + '#' : Bytes{} + '\n';
      Pos = findBytes(Text, Pos, Name.Offset, [&](const char *Window) {
        Bytes B = loadBytes(Window);
        return (B == '/') | (B == '"') | (B == '\'') | (B == Boundary);
      });
      if (Pos < Name.Offset)
        if (Error E = step())
          return E;
    }
    return Pos == Name.Offset && !ParkedAt && Directive != Other &&
           isInvocation(Name);
  }

  /// If the last name was in a raw string, its contents, the first time only.
  StringRef takeRawStringAround(const Site &Name) {
    return !ParkedAt && Name.Offset < Pos &&
                   RawString.end() > Text.begin() + Name.Offset
               ? std::exchange(RawString, Text.take_front(0))
               : "";
  }

  std::string macroBeingDefined() const {
    return Directive == Define ? word(DefinedName, wordEnd(DefinedName)) : "";
  }

private:
  Error step() {
    size_t Begin = Pos;
    switch (Text[Pos]) {
    case '/':
      skipComment();
      return Pos == StringRef::npos ? malformed(Begin, "unterminated comment")
                                    : Error::success();
    case '"':
      skipString();
      return Pos == StringRef::npos
                 ? malformed(Begin, "unterminated raw string")
                 : Error::success();
    case '\'':
      skipApostrophe();
      break;
    case '\n':
      ++Pos;
      if (beforeSplices(Pos) == Pos) {
        Directive = None;
        DirectiveEnd = Pos;
      }
      break;
    default:
      if (previous(Pos++).StartsLine)
        readDirective();
      if (Depth > MaxNesting)
        return malformed(Begin, "#if is nested deeper than the limit of " +
                                    Twine(MaxNesting));
    }
    return Error::success();
  }

  Error malformed(size_t Offset, const Twine &Cause) const {
    return failure("line " + Twine(LineCounter(Text).seek(Offset)) + ": " +
                   Cause);
  }

  struct Preceding {
    /// The end of the token before, or of the directive before.
    size_t End;
    bool StartsLine;
  };

  Preceding previous(size_t From) const {
    bool StartsLine = false;
    while ((From = beforeSplices(From)) > DirectiveEnd) {
      if (From == CommentEnd)
        return {BeforeComments.End, StartsLine || BeforeComments.StartsLine};
      if (!clang::isWhitespace(Text[From - 1]))
        return {From, StartsLine};
      StartsLine |= Text[--From] == '\n';
    }
    return {DirectiveEnd, true};
  }

  void skipComment() {
    size_t End = commentEnd(Pos);
    if (End == Pos) {
      ++Pos;
      return;
    }
    BeforeComments = previous(Pos);
    Pos = CommentEnd = End;
  }

  void skipString() {
    constexpr size_t MaxTag = 16;
    if (at(Pos - 1) == 'R' &&
        isOneOf(word(wordStart(Pos), Pos), {"R", "LR", "uR", "UR", "u8R"})) {
      StringRef Tag = Text.substr(Pos + 1, MaxTag).take_until([](char C) {
        return !clang::isRawStringDelimBody(C);
      });
      if (size_t Open = Pos + 1 + Tag.size(); at(Open) == '(') {
        std::string Close = (")" + Tag + "\"").str();
        Pos = Text.find(Close, Open);
        RawString = Text.slice(Open + 1, Pos);
        Pos += Pos == StringRef::npos ? 0 : Close.size();
        return;
      }
    }
    Pos = literalEnd(Pos);
  }

  void skipApostrophe() {
    size_t Start = wordStart(Pos);
    // In 1.e1'0 the digits that make it a number come before the dot.
    if (at(Start - 1) == '.' && clang::isDigit(at(wordStart(Start - 1))))
      Start = wordStart(Start - 1);
    if (!clang::isDigit(Text[Start]) || !isWordByte(at(Pos + 1))) {
      Pos = literalEnd(Pos);
      return;
    }
    while (at(Pos) == '\'' && isWordByte(at(Pos + 1)))
      Pos = wordEnd(Pos + 1);
  }

  void readDirective() {
    size_t Begin = nextToken(Pos, true), End = wordEnd(Begin);
    std::string Name = word(Begin, End);
    size_t Operand = nextToken(End, true);
    Directive = Name == "define" ? Define : Other;
    if (Directive == Define) {
      DefinedName = Operand;
    } else if (Name == "include" && at(Operand) == '<') {
      Pos = std::min(Text.find_first_of(">\n", Operand), Text.size());
    } else if (StringRef(Name).starts_with("if")) {
      ++Depth;
      enterArm(Name == "if", Operand);
    } else if (Depth &&
               (Name == "endif" || StringRef(Name).starts_with("el"))) {
      if (ParkedAt == Depth)
        ParkedAt = 0;
      enterArm(Name == "elif", Operand);
      Depth -= Name == "endif";
    }
  }

  void enterArm(bool HasCondition, size_t Condition) {
    if (!ParkedAt && HasCondition && at(Condition) == '0' &&
        endsLine(nextToken(Condition + 1, true)))
      ParkedAt = Depth;
  }

  bool endsLine(size_t At) const { return At == Text.size() || at(At) == '\n'; }

  bool isInvocation(const Site &Name) const {
    size_t Next = nextToken(Name.Offset + Name.Length, Directive == Define);
    size_t End = previous(Name.Offset).End;
    if (Directive == Define && Name.Offset == DefinedName)
      return false;
    // `#define ENSURE assert` hands the macro on under another name.
    if (at(Next) != '(')
      return Directive == Define && endsLine(Next) &&
             wordStart(End) == DefinedName;
    StringRef Before = Text.slice(DirectiveEnd, End);
    return !Before.ends_with(".") && !Before.ends_with("->") &&
           !Before.ends_with("::") && !Before.ends_with("#") &&
           !isOneOf(Text.slice(wordStart(End), End), {"void", "bool", "int"});
  }

  size_t Pos;
  enum { None, Define, Other } Directive = None;
  size_t DirectiveEnd, DefinedName = 0;
  size_t CommentEnd = 0;
  StringRef RawString = Text.take_front(0);
  Preceding BeforeComments = {0, true};
  /// The depth of #if blocks, and the depth of the `#if 0` we are in, if any.
  size_t Depth = 0, ParkedAt = 0;
};

} // namespace

Expected<std::vector<Site>> scan(StringRef Text, const MacroSet &Macros,
                                 WrapperVisitor OnWrapper) {
  if (Error E = checkIsText(Text))
    return E;
  std::vector<Site> Sites;
  Skimmer Skim(Text);
  for (Site &Name : findNames(SplicedText(Text), Macros, OnWrapper)) {
    Expected<bool> IsUse = Skim.isUse(Name);
    if (!IsUse)
      return IsUse.takeError();
    if (std::string Defined = *IsUse ? Skim.macroBeingDefined() : "";
        Macros.contains(Defined) && Macros.describe(Defined).IsExtra)
      continue;
    if (*IsUse)
      Sites.push_back(std::move(Name));
    else if (StringRef Code = Skim.takeRawStringAround(Name);
             Code.contains("__global__") || Code.contains("__device__"))
      for (Site &Inner : llvm::expectedToStdOptional(scan(Code, Macros))
                             .value_or(std::vector<Site>()))
        Sites.push_back({Inner.Offset + unsigned(Code.begin() - Text.begin()),
                         Inner.Length, std::move(Inner.Name), true});
  }
  return Sites;
}

} // namespace assert_tidy
