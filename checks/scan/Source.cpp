#include "scan/Source.h"
#include "support/ByteSearch.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {

class Source::Builder {
public:
  Builder(Source &S, Skipper Skip) : S(S), Skip(Skip) {}

  Error run() {
    // Nobody knows yet how many tokens there are, so they grow in one place.
    thread_local std::vector<Token> Scratch, LineScratch;
    S.Tokens.swap(Scratch);
    Lines.swap(LineScratch);
    Lines.assign(1, {});
    S.Tokens.assign(1, {});
    S.Tokens.reserve(S.Text.size() / 2);
    S.Arms.emplace_back();
    do
      lexRaw(S.Text, std::exchange(Resume, 0),
             [&](const RawToken &T) { return take(T); });
    while (Resume);
    if (isTooDeep())
      return failure("brackets or #if blocks are nested deeper than the limit "
                     "of " +
                     Twine(MaxNesting));
    if (InDirective)
      finishDirective();
    placeDirectivesAfterCode();
    findIncludeGuard();
    LineScratch.swap(Lines);
    if (constexpr size_t WorthCopying = 1 << 14; S.size() < WorthCopying)
      Scratch = std::exchange(S.Tokens, std::vector(S.Tokens));
    return Error::success();
  }

private:
  struct Nest {
    unsigned Bracket = 0;
    size_t Depth = 0;
  };

  bool isTooDeep() const {
    return std::max({CodeNest.Depth, LineNest.Depth, Open.size()}) > MaxNesting;
  }

  /// Returns whether the lexer is to go on from there.
  bool take(const RawToken &T) {
    if (T.StartsLine && InDirective)
      finishDirective();
    if (T.StartsLine && T.Kind == tok::hash)
      startDirective();
    else if (InDirective && isInHeaderName())
      Lines.back().Length = T.Offset + T.Length - Lines.back().Offset;
    else if (InDirective)
      append(Lines, LineNest, T);
    else if (!ParkedAt)
      takeCode(T);
    return !Resume && !isTooDeep();
  }

  /// `#include <a/b.h>` has two tokens, as with quotes.
  bool isInHeaderName() const {
    return Lines.size() == LineBegin + 2 && Lines.back().Kind == tok::less &&
           S.Text[Lines.back().Offset + Lines.back().Length - 1] != '>' &&
           S.Text.substr(Lines[LineBegin].Offset, Lines[LineBegin].Length) ==
               "include";
  }

  void takeCode(const RawToken &T) {
    unsigned I = S.size();
    append(S.Tokens, CodeNest, T);
    if (T.Kind == tok::l_brace)
      S.Tokens[I].OpensCode = opensCode(I);
    if (unsigned Scope = CodeNest.Bracket;
        Skip && S.is(I, tok::semi, tok::l_brace, tok::r_brace) &&
        !isTooDeep() &&
        (!Scope || (S.is(Scope, tok::l_brace) && !S[Scope].OpensCode)))
      if (size_t Next = Skip(S.endOf(I), CurrentArm); Next > S.endOf(I))
        Resume = Next;
  }

  void append(std::vector<Token> &To, Nest &N, const RawToken &Raw) {
    Token T{Raw.Kind, false, Raw.Offset, Raw.Length, N.Bracket, 0, CurrentArm};
    unsigned Index = To.size();
    auto Closes = [&](tok::TokenKind Opener, tok::TokenKind Closer) {
      return T.Kind == Closer && To[N.Bracket].Kind == Opener;
    };
    // A "(" left open by half-typed code ends with its block.
    while (T.Kind == tok::r_brace && N.Bracket &&
           To[N.Bracket].Kind != tok::l_brace)
      N = {To[N.Bracket].Parent, N.Depth - 1};
    if (Closes(tok::l_paren, tok::r_paren) ||
        Closes(tok::l_square, tok::r_square) ||
        Closes(tok::l_brace, tok::r_brace)) {
      T.Match = N.Bracket;
      To[N.Bracket].Match = Index;
      N = {To[N.Bracket].Parent, N.Depth - 1};
      T.Parent = N.Bracket;
    } else if (llvm::is_contained({tok::l_paren, tok::l_square, tok::l_brace},
                                  T.Kind)) {
      N = {Index, N.Depth + 1};
    }
    To.push_back(T);
  }

  void startDirective() {
    InDirective = true;
    LineNest = {};
    LineBegin = Lines.size();
  }

  void finishDirective() {
    InDirective = false;
    Range Line = {LineBegin, static_cast<unsigned>(Lines.size())};
    Lines.emplace_back();
    auto Word = [&](unsigned N) {
      const Token &T = Lines[std::min(Line.Begin + N, Line.End)];
      return S.Text.substr(T.Offset, T.Length);
    };
    StringRef Name = Word(0);
    bool Opens = Name.starts_with("if");
    bool Continues = !Open.empty() && Name.starts_with("el");
    bool Ends = !Open.empty() && Name == "endif";
    if ((Continues || Ends) && ParkedAt == Open.size())
      ParkedAt = 0;
    if (Continues || Ends)
      S.Arms[CurrentArm].End = Line.Begin;
    if (Opens)
      Open.push_back(CodeNest);
    if (Opens || Continues) {
      // Each arm starts from the same brackets: two may open the same block.
      CodeNest = Open.back();
      S.Arms.push_back({Opens ? CurrentArm : S.Arms[CurrentArm].Outer,
                        Opens ? 0 : CurrentArm, Line});
      CurrentArm = S.Arms.size() - 1;
      if (!ParkedAt && Name.ends_with("if") && Word(1) == "0" &&
          Line.size() == 2)
        ParkedAt = Open.size();
    } else if (Ends) {
      Open.pop_back();
      CurrentArm = Lines[Line.Begin].Arm = S.Arms[CurrentArm].Outer;
    }
    if (!ParkedAt && !Line.empty())
      S.Directives.push_back(Line);
  }

  void placeDirectivesAfterCode() {
    unsigned Shift = S.Tokens.size();
    S.Code = {1, Shift};
    for (Token T : Lines) {
      T.Parent += T.Parent ? Shift : 0;
      T.Match += T.Match ? Shift : 0;
      S.Tokens.push_back(T);
    }
    for (Range &R : S.Directives)
      R = {R.Begin + Shift, R.End + Shift};
    for (Arm &A : S.Arms) {
      A.Directive = {A.Directive.Begin + Shift, A.Directive.End + Shift};
      A.End += A.End ? Shift : 0;
    }
  }

  /// `#ifndef X`, then `#define X`, around all of the file's code.
  void findIncludeGuard() {
    for (auto [Test, Next] :
         llvm::zip(S.Directives,
                   ArrayRef(S.Directives).drop_front(!S.Directives.empty()))) {
      unsigned Inner = S[Next.Begin].Arm;
      if (S[Test.Begin].Arm == 0 && Inner && S.Arms[Inner].Outer == 0 &&
          (S.spelling(Test.Begin) == "ifndef" ||
           S.is(Test.Begin + 1, tok::exclaim)) &&
          S.spelling(Next.Begin) == "define" && Next.size() <= 3 &&
          S.mentions(Test, S.spelling(Next.Begin + 1)) &&
          (S.Code.empty()
               ? S.spelling(S.Directives.back().Begin) == "endif"
               : within(1, Inner) && within(S.Code.End - 1, Inner))) {
        S.GuardArm = Inner;
        return;
      }
    }
  }

  bool within(unsigned I, unsigned Outer) const {
    unsigned A = S[I].Arm;
    while (A && A != Outer)
      A = S.Arms[A].Outer;
    return A == Outer;
  }

  bool opensCode(unsigned Brace) const {
    unsigned Parent = S[Brace].Parent;
    if (Parent && (S[Parent].OpensCode || !S.is(Parent, tok::l_brace)))
      return true;
    if (S.is(Brace - 1, tok::string_literal)) // extern "C"
      return false;
    bool IsType = false;
    Range Head = S.headOf(Brace);
    for (unsigned I = Head.Begin; I < Head.End; I = S.skip(I)) {
      StringRef Word = S.spelling(I);
      if (Word == "namespace")
        return false;
      if (isOneOf(Word, {"class", "struct", "union", "enum"}))
        IsType = true;
      else if (S.is(I, tok::equal) && I + 1 == Head.End)
        return true;
      else if (S.is(I + 1, tok::l_paren) && !isAllCaps(Word) &&
               !Word.starts_with("__") &&
               !isOneOf(Word, {"alignas", "decltype"}))
        IsType = false;
    }
    return !IsType;
  }

  Source &S;
  Skipper Skip;
  /// Where the lexer starts again after a skip, or 0.
  size_t Resume = 0;
  std::vector<Token> Lines;
  bool InDirective = false;
  unsigned LineBegin = 0, CurrentArm = 0;
  Nest CodeNest, LineNest;
  /// The brackets at each #if that is open, and the depth of any `#if 0`.
  std::vector<Nest> Open;
  size_t ParkedAt = 0;
};

Expected<Source> Source::lex(std::string Path, StringRef Text, Skipper Skip) {
  Source S;
  S.Path = std::move(Path);
  S.Text = Text;
  if (Error E = Builder(S, Skip).run())
    return E;
  S.BlockLines.resize(Text.size() / LineBlock + 1, 1);
  for (size_t I = 1; I < S.BlockLines.size(); ++I)
    S.BlockLines[I] =
        S.BlockLines[I - 1] +
        countByte(Text.substr((I - 1) * LineBlock, LineBlock), '\n');
  return S;
}

std::string Source::flatten(Range R) const {
  std::string Line;
  for (unsigned I : R.indices()) {
    if (I != R.Begin && endOf(I - 1) != Tokens[I].Offset)
      Line += ' ';
    Line += spelling(I);
  }
  return Line;
}

bool Source::mentions(Range R, StringRef Word) const {
  return llvm::any_of(R.indices(),
                      [&](unsigned I) { return spelling(I) == Word; });
}

unsigned Source::tokenAt(unsigned Offset) const {
  auto Search = [&](Range R) -> unsigned {
    const Token *Found = llvm::partition_point(
        ArrayRef(Tokens).slice(R.Begin, R.size()),
        [&](const Token &T) { return T.Offset < Offset; });
    unsigned I = Found - Tokens.data();
    return I < R.End && Found->Offset == Offset ? I : 0;
  };
  if (unsigned I = Search(Code))
    return I;
  auto After = llvm::partition_point(
      Directives, [&](Range R) { return Tokens[R.Begin].Offset <= Offset; });
  return After == Directives.begin() ? 0 : Search(*std::prev(After));
}

SmallVector<Range> Source::split(Range R, tok::TokenKind Separator) const {
  SmallVector<Range> Parts;
  for (unsigned I = R.Begin; I < R.End; I = skip(I))
    if (is(I, Separator)) {
      Parts.push_back({R.Begin, I});
      R.Begin = I + 1;
    }
  Parts.push_back(R);
  return Parts;
}

Range Source::withoutParens(Range R) const {
  while (!R.empty() && is(R.Begin, tok::l_paren) &&
         Tokens[R.Begin].Match == R.End - 1)
    R = inside(R.Begin);
  return R;
}

unsigned Source::lineOf(unsigned I) const {
  size_t Offset = (*this)[I].Offset, Block = Offset / LineBlock;
  return BlockLines[Block] +
         countByte(Text.slice(Block * LineBlock, Offset), '\n');
}

Range Source::directiveOf(unsigned I) const {
  auto Found =
      llvm::partition_point(Directives, [&](Range R) { return R.End <= I; });
  return Found != Directives.end() && Found->contains(I) ? *Found : Range();
}

Range Source::headOf(unsigned Brace) const {
  constexpr unsigned MaxSteps = 512;
  unsigned I = Brace;
  for (unsigned Step = 0; Step < MaxSteps; ++Step) {
    // A "}" before "," or "{" ends a member's initialiser, not a statement.
    if (is(I - 1, tok::eof, tok::semi, tok::l_brace) ||
        I - 1 == (*this)[Brace].Parent ||
        (is(I - 1, tok::r_brace) && !is(I, tok::comma, tok::l_brace)))
      break;
    unsigned Match = Tokens[--I].Match;
    if (Match && Match < I)
      I = Match;
  }
  return {I, Brace};
}

unsigned Source::functionOf(unsigned I) const {
  unsigned Body = 0;
  for (I = (*this)[I].Parent; I; I = Tokens[I].Parent)
    if (Tokens[I].OpensCode)
      Body = I;
  return Body;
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

bool isModuleInterface(const Source &File) {
  return File.spelling(1) == "module" ||
         (File.spelling(1) == "export" && File.spelling(2) == "module");
}

bool isAssignment(tok::TokenKind Kind) {
  return llvm::is_contained({tok::equal, tok::plusequal, tok::minusequal,
                             tok::starequal, tok::slashequal, tok::percentequal,
                             tok::ampequal, tok::pipeequal, tok::caretequal,
                             tok::lesslessequal, tok::greatergreaterequal},
                            Kind);
}

bool isAllCaps(StringRef Name) {
  return Name.size() > 1 && llvm::any_of(Name, llvm::isUpper) &&
         llvm::none_of(Name, llvm::isLower);
}

} // namespace assert_tidy
