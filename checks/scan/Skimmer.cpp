#include "scan/Skimmer.h"
#include "support/ByteSearch.h"

namespace assert_tidy {

Error Skimmer::move(size_t Limit, bool WhileInDirective) {
  while (Pos < Limit && (!WhileInDirective || inDirective())) {
    Bytes Boundary = inDirective() ? Bytes{} + '\n' : Bytes{} + '#';
    Pos = findBytes(Text, Pos, Limit, [&](const char *Window) {
      Bytes B = loadBytes(Window);
      return (B == '/') | (B == '"') | (B == '\'') | (B == Boundary);
    });
    if (Pos < Limit)
      if (Error E = step())
        return E;
  }
  return Error::success();
}

Expected<bool> Skimmer::isUse(const Site &Name) {
  if (Error E = moveTo(Name.Offset))
    return E;
  return Pos == Name.Offset && !ParkedAt && Directive != Other &&
         isInvocation(Name);
}

Error Skimmer::step() {
  size_t Begin = Pos;
  switch (Text[Pos]) {
  case '/':
    skipComment();
    return Pos == StringRef::npos ? malformed(Begin, "unterminated comment")
                                  : Error::success();
  case '"':
    skipString();
    return Pos == StringRef::npos ? malformed(Begin, "unterminated raw string")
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

Error Skimmer::malformed(size_t Offset, const Twine &Cause) const {
  return failure("line " + Twine(LineCounter(Text).seek(Offset)) + ": " +
                 Cause);
}

Skimmer::Preceding Skimmer::previous(size_t From) const {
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

void Skimmer::skipComment() {
  size_t End = commentEnd(Pos);
  if (End == Pos) {
    ++Pos;
    return;
  }
  BeforeComments = previous(Pos);
  Pos = CommentEnd = End;
}

void Skimmer::skipString() {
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

void Skimmer::skipApostrophe() {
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

void Skimmer::readDirective() {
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
  } else if (Depth && (Name == "endif" || StringRef(Name).starts_with("el"))) {
    if (ParkedAt == Depth)
      ParkedAt = 0;
    enterArm(Name == "elif", Operand);
    Depth -= Name == "endif";
  }
}

void Skimmer::enterArm(bool HasCondition, size_t Condition) {
  if (!ParkedAt && HasCondition && at(Condition) == '0' &&
      endsLine(nextToken(Condition + 1, true)))
    ParkedAt = Depth;
}

bool Skimmer::endsLine(size_t At) const {
  return At == Text.size() || at(At) == '\n';
}

bool Skimmer::isInvocation(const Site &Name) const {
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

} // namespace assert_tidy
