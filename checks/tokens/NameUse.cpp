#include "tokens/NameUse.h"

namespace assert_tidy {

static bool startsExpression(StringRef Word) {
  return isOneOf(Word, {"return", "else", "do", "case", "goto", "new", "delete",
                        "throw", "sizeof", "co_return", "co_await", "co_yield",
                        "and", "or", "not", "using", "friend"});
}

static bool isTypeKeyword(StringRef Word) {
  return isOneOf(Word,
                 {"void",      "bool",     "char",     "short",    "int",
                  "long",      "float",    "double",   "signed",   "unsigned",
                  "auto",      "const",    "volatile", "static",   "inline",
                  "constexpr", "operator", "noexcept", "override", "final",
                  "size_t",    "std"});
}

/// The first token of the type that ends just before `I`; `I` if there is none.
static unsigned typeStart(const Source &File, unsigned I) {
  constexpr unsigned MaxLength = 64;
  unsigned Start = I, Angles = 0;
  for (unsigned J = I - 1; J && I - J < MaxLength; --J) {
    if (File.is(J, tok::eof, tok::semi, tok::l_brace, tok::r_brace) ||
        J == File[I].Parent)
      break;
    if (File.is(J, tok::greater, tok::greatergreater))
      Angles += File[J].Length;
    else if (Angles)
      Angles -= File.is(J, tok::less);
    else if (File.isWord(J) && !startsExpression(File.spelling(J)))
      // The A of A::b is part of the name, not its type.
      Start = File.is(J + 1, tok::coloncolon) && Start == I ? Start : J;
    else if (!File.is(J, tok::star, tok::amp, tok::ampamp, tok::coloncolon))
      break;
  }
  return Start;
}

bool isDeclared(const Source &File, unsigned I) {
  if (!File.isWord(I) || File.is(I - 1, tok::period, tok::arrow) ||
      isTypeKeyword(File.spelling(I)))
    return false;
  unsigned Parent = File[I].Parent;
  if (File.is(Parent, tok::l_square))
    return File.spelling(Parent - 1 -
                         File.is(Parent - 1, tok::amp, tok::ampamp)) == "auto";
  StringRef Next = File.spelling(I + 1);
  if (!File.is(I + 1, tok::semi, tok::equal, tok::l_paren, tok::l_brace,
               tok::l_square, tok::comma, tok::r_paren, tok::r_brace,
               tok::colon) &&
      !isAllCaps(Next) && !Next.starts_with("__attribute"))
    return false;

  bool InParens = File.is(Parent, tok::l_paren);
  unsigned Type = typeStart(File, I);
  if (Type == I) // An enumerator, or the b of `int a, b;`.
    return !InParens && File.is(I - 1, tok::comma, tok::l_brace) &&
           (!File[Parent].OpensCode || (File.is(I - 1, tok::comma) &&
                                        File.is(I + 1, tok::equal, tok::semi)));
  if (!InParens)
    return File.is(Type - 1, tok::eof, tok::semi, tok::l_brace, tok::r_brace,
                   tok::colon, tok::r_square, tok::r_paren,
                   tok::string_literal);
  // Among parentheses, `a * b` and `a && b` are likelier to be expressions.
  return File.isWord(I - 1) || File.is(I + 1, tok::equal, tok::colon) ||
         (!File.functionOf(I) && !File.inDirective(I)) ||
         File.is(Parent - 1, tok::r_square);
}

unsigned bodyOf(const Source &File, unsigned Name) {
  constexpr int MaxSteps = 256;
  if (!File.is(Name + 1, tok::l_paren))
    return 0;
  unsigned I = Name;
  for (int Step = 0; Step < MaxSteps && !File.is(I, tok::eof, tok::semi);
       ++Step, I = File.skip(I))
    // The braces of a member's initialiser are followed by more of the head.
    if (File.is(I, tok::l_brace) &&
        !File.is(File.skip(I), tok::comma, tok::l_brace))
      return I;
  return 0;
}

bool isForward(const Source &File, unsigned I) {
  return File.is(I + 1, tok::l_paren)
             ? !bodyOf(File, I)
             : File.mentions({typeStart(File, I), I}, "extern");
}

/// The first token of the chain `a.b[i]->c` that ends with the name at `I`.
static unsigned chainStart(const Source &File, unsigned I) {
  for (int Step = 0; Step < 32 && isQualified(File, I); ++Step) {
    I -= 2;
    while (File.is(I, tok::r_square, tok::r_paren) && File[I].Match)
      I = File[I].Match - 1;
  }
  return I;
}

bool isUpdated(const Source &File, unsigned I) {
  if (!File.isWord(I))
    return false;
  unsigned Next = I + 1;
  while (File.is(Next, tok::l_square))
    Next = File.skip(Next);
  if (isAssignment(File[Next].Kind) ||
      File.is(Next, tok::plusplus, tok::minusminus))
    return !isDeclared(File, I);
  unsigned Start = chainStart(File, I);
  if (File.is(Next, tok::period, tok::arrow)) {
    // A method whose result goes unused was called for its effect.
    StringRef Method = File.spelling(Next + 1);
    return File.is(Next + 2, tok::l_paren) &&
           ((startsStatement(File, Start) &&
             File.is(File.skip(Next + 2), tok::semi)) ||
            Method.starts_with("fetch_") || Method.starts_with("emplace") ||
            isOneOf(Method, {"insert", "erase", "exchange", "store"}));
  }
  return !File.is(Next, tok::coloncolon, tok::l_paren) &&
         (File.is(Start - 1, tok::plusplus, tok::minusminus) ||
          (File.is(Start - 1, tok::amp) &&
           File.is(Start - 2, tok::l_paren, tok::comma) &&
           File.is(Next, tok::comma, tok::r_paren)));
}

bool isHandedOver(const Source &File, unsigned I) {
  unsigned Open = File[I].Parent;
  StringRef Callee = File.spelling(Open - 1);
  return File.is(Open, tok::l_paren) && File.isWord(Open - 1) &&
         !File.is(Open - 2, tok::period, tok::arrow) &&
         File.is(I + 1, tok::comma, tok::r_paren) &&
         File.is(chainStart(File, I) - 1, tok::comma, tok::l_paren) &&
         !isAllCaps(File.spelling(I)) && File.is(File.skip(Open), tok::semi) &&
         startsStatement(File, chainStart(File, Open - 1)) &&
         !isOneOf(Callee, {"return", "while", "if"}) &&
         llvm::none_of(
             ArrayRef<StringRef>{"print", "log", "dump", "trace", "assert",
                                 "check", "verify", "valid", "unused", "debug",
                                 "test", "puts"},
             [&](StringRef Word) { return Callee.contains_insensitive(Word); });
}

bool isQualified(const Source &File, unsigned I) {
  return File.is(I - 1, tok::period, tok::arrow, tok::coloncolon);
}

bool startsStatement(const Source &File, unsigned I) {
  if (!File.is(File[I].Parent, tok::l_brace))
    return false;
  if (File.is(I - 1, tok::r_paren))
    return isOneOf(File.spelling(File[I - 1].Match - 1),
                   {"if", "while", "for", "constexpr"});
  if (File.is(I - 1, tok::colon)) { // A label, unless it ends a ?:.
    Range Head = File.headOf(I);
    return File.split(Head, tok::question).size() == 1;
  }
  return File.is(I - 1, tok::semi, tok::l_brace, tok::r_brace) ||
         isOneOf(File.spelling(I - 1), {"else", "do"});
}

unsigned functionName(const Source &File, unsigned Brace) {
  Range Head = File.headOf(Brace);
  for (unsigned I = Head.Begin; I < Head.End; I = File.skip(I)) {
    StringRef Word = File.spelling(I);
    if (File.isWord(I) && File.is(I + 1, tok::l_paren) && !isAllCaps(Word) &&
        !Word.starts_with("__") && !isTypeKeyword(Word) && Word != "decltype")
      return I;
  }
  return 0;
}

} // namespace assert_tidy
