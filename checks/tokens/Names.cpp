#include "tokens/Names.h"
#include "facts/Facts.h"

namespace assert_tidy {

static bool startsExpression(StringRef Word) {
  return isOneOf(Word, {"return",   "else",      "do",    "case",   "goto",
                        "new",      "delete",    "throw", "sizeof", "alignof",
                        "decltype", "co_return", "and",   "or",     "not",
                        "if",       "while",     "for",   "switch", "typeid",
                        "noexcept"});
}

bool isName(const Source &File, unsigned I) {
  StringRef Word = File.spelling(I);
  return File.isWord(I) && !startsExpression(Word) &&
         !Word.ends_with("_cast") && !File.is(I + 1, tok::coloncolon) &&
         !isOneOf(Word, {"void",     "bool",    "char",    "short",  "int",
                         "long",     "float",   "double",  "signed", "unsigned",
                         "auto",     "const",   "struct",  "size_t", "this",
                         "true",     "false",   "nullptr", "NULL",   "operator",
                         "template", "offsetof"});
}

bool mayBeDeclared(const Source &File, unsigned I) {
  if (File.spelling(I - 1) == "define")
    return true;
  unsigned Parent = File[I].Parent, Type = I - 1;
  if (File.is(Parent, tok::l_brace) && !File[Parent].OpensCode &&
      File.is(I - 1, tok::comma, tok::l_brace))
    return File.is(I + 1, tok::comma, tok::r_brace, tok::equal);
  // Among a function's statements, `f(a * b)` and `x = a & b` are expressions.
  bool InExpression = File.is(Parent, tok::l_paren) && File.functionOf(I) &&
                      File.spelling(Parent - 1) != "for";
  while (File.is(Type, tok::star, tok::amp) && !InExpression)
    --Type;
  while (File.is(Type, tok::coloncolon) && !File.functionOf(I))
    Type -= 2;
  return ((File.isWord(Type) && !startsExpression(File.spelling(Type)) &&
           !File.is(Type - 1, tok::equal)) ||
          (File.is(Type, tok::greater) && !InExpression)) &&
         File.is(I + 1, tok::semi, tok::equal, tok::l_paren, tok::l_brace,
                 tok::l_square, tok::comma, tok::r_paren, tok::colon);
}

/// The first token of the chain `a.b[i]->c` that ends with the name at `I`.
static unsigned chainStart(const Source &File, unsigned I) {
  for (int Step = 0; Step < 32 && isQualified(File, I); ++Step)
    for (I -= 2; File.is(I, tok::r_square, tok::r_paren) && File[I].Match;)
      I = File[I].Match - 1;
  return I;
}

bool mayBeAssigned(const Source &File, unsigned I) {
  unsigned Next = I + 1, Before = chainStart(File, I) - 1;
  while (File.is(Next, tok::l_square))
    Next = File.skip(Next);
  if (File.is(Next, tok::period, tok::arrow, tok::l_paren))
    return false;
  while (File.is(Before, tok::star))
    --Before;
  return isAssignment(File[Next].Kind) ||
         File.is(Next, tok::plusplus, tok::minusminus) ||
         File.is(Before, tok::plusplus, tok::minusminus) ||
         (File.is(Before, tok::amp) &&
          File.is(Before - 1, tok::l_paren, tok::comma, tok::equal));
}

unsigned touchingCall(const Source &File, unsigned I) {
  unsigned Callee = File.is(I + 1, tok::l_paren)              ? I
                    : File.is(I + 1, tok::period, tok::arrow) ? I + 2
                    : File.is(I + 1, tok::comma, tok::r_paren)
                        ? File[I].Parent - 1
                        : 0;
  return File.is(Callee + 1, tok::l_paren) && isName(File, Callee) &&
                 File.is(File.skip(Callee + 1), tok::semi, tok::eof) &&
                 (File.inDirective(I) ||
                  startsStatement(File, chainStart(File, Callee)))
             ? Callee
             : 0;
}

unsigned LocalNames::declarationOf(const Source &File, unsigned I) {
  unsigned Function = File.functionOf(I);
  if (!Function || isQualified(File, I) || File.inDirective(I))
    return 0;
  auto [Entry, IsNew] = ByFunction.try_emplace({&File, Function});
  if (IsNew)
    for (unsigned J :
         Range{File.headOf(Function).Begin, File[Function].Match}.indices())
      if (File.isWord(J) &&
          (J > Function || File.is(File[J].Parent, tok::l_paren)) &&
          mayBeDeclared(File, J))
        Entry->second.try_emplace(File.spelling(J), J);
  return Entry->second.lookup(File.spelling(I));
}

SymbolId LocalNames::idOf(const Source &File, unsigned I) {
  unsigned Declaration = declarationOf(File, I);
  return Declaration ? hashOf(File.Path, Declaration)
                     : anyNamed(File.spelling(I));
}

} // namespace assert_tidy
