// One file as tokens, with its brackets paired and its #if arms known.
#pragma once

#include "scan/RawLexer.h"
#include "llvm/ADT/Sequence.h"

namespace assert_tidy {

/// Tokens [Begin, End) of a Source.
struct Range {
  unsigned Begin = 0, End = 0;

  unsigned size() const { return End - Begin; }
  bool empty() const { return End <= Begin; }
  bool contains(unsigned I) const { return Begin <= I && I < End; }
  auto indices() const { return llvm::seq(Begin, std::max(Begin, End)); }
};

struct Token {
  tok::TokenKind Kind = tok::eof;
  /// For "{": it opens statements or values, not a namespace or a class.
  bool OpensCode = false;
  unsigned Offset = 0, Length = 0;
  /// The bracket that encloses the token, or 0.
  unsigned Parent = 0;
  /// For a bracket, its partner, or 0.
  unsigned Match = 0;
  unsigned Arm = 0;
};

/// One branch of an #if. Arm 0 is the file outside every #if.
struct Arm {
  unsigned Outer = 0;
  /// The branch before it in the same #if, or 0.
  unsigned Previous = 0;
  /// The directive that opens it, from the word after "#".
  Range Directive;
  /// The first token of the directive that ends it, or 0.
  unsigned End = 0;
};

/// Code comes first and the directives after it, so that neither interrupts the
/// other. An eof token stands before and after each, and 0 is never a real
/// token. The text of `#if 0` is left out.
class Source {
public:
  /// Is asked wherever a declaration may start outside any function, and
  /// returns the offset to go on from.
  using Skipper = llvm::function_ref<size_t(size_t Offset, unsigned Arm)>;

  /// `Text` must outlive the result and be followed by a NUL byte.
  static Expected<Source> lex(std::string Path, StringRef Text,
                              Skipper Skip = nullptr);

  const Token &operator[](unsigned I) const {
    return Tokens[I < Tokens.size() ? I : 0];
  }
  unsigned size() const { return Tokens.size(); }
  Range code() const { return Code; }
  /// Each from the word after its "#".
  ArrayRef<Range> directives() const { return Directives; }
  ArrayRef<Arm> arms() const { return Arms; }

  template <typename... Kinds> bool is(unsigned I, Kinds... K) const {
    return (((*this)[I].Kind == K) || ...);
  }
  bool isWord(unsigned I) const { return is(I, tok::raw_identifier); }
  StringRef spelling(unsigned I) const {
    return Text.substr((*this)[I].Offset, (*this)[I].Length);
  }
  unsigned endOf(unsigned I) const {
    return (*this)[I].Offset + (*this)[I].Length;
  }
  /// The bytes from the first token to the last, comments included.
  StringRef bytes(Range R) const {
    return R.empty() ? ""
                     : Text.slice((*this)[R.Begin].Offset, endOf(R.End - 1));
  }
  /// The tokens on one line, with one space wherever anything parted them.
  std::string flatten(Range R) const;
  bool mentions(Range R, StringRef Word) const;

  /// The token that starts at `Offset`, or 0.
  unsigned tokenAt(unsigned Offset) const;
  /// The token after `I`, or after its partner if it opens a bracket.
  unsigned skip(unsigned I) const { return std::max(I, (*this)[I].Match) + 1; }
  /// What the bracket at `Open` encloses; nothing if it is never closed.
  Range inside(unsigned Open) const {
    return {Open + 1, std::max(Open + 1, (*this)[Open].Match)};
  }
  /// Splits at each `Separator` that no bracket within the range encloses.
  SmallVector<Range> split(Range R, tok::TokenKind Separator) const;
  Range withoutParens(Range R) const;

  unsigned lineOf(unsigned I) const;
  bool inDirective(unsigned I) const { return I > Code.End; }
  Range directiveOf(unsigned I) const;
  /// Whether an #if other than the include guard encloses the token.
  bool isConditional(unsigned I) const {
    return (*this)[I].Arm != 0 && (*this)[I].Arm != GuardArm;
  }

  bool hasConditionals() const {
    return Arms.size() > 1 + size_t(GuardArm != 0);
  }

  /// What stands before a token, such as a "{", back to the previous statement.
  Range headOf(unsigned Brace) const;
  /// The "{" of the outermost function body around the token, or 0.
  unsigned functionOf(unsigned I) const;

  std::string Path;
  StringRef Text;

private:
  class Builder;

  std::vector<Token> Tokens;
  Range Code;
  std::vector<Range> Directives;
  std::vector<Arm> Arms;
  static constexpr size_t LineBlock = 128;
  /// The line on which each block of the text starts.
  std::vector<unsigned> BlockLines;
  unsigned GuardArm = 0;
};

/// The name follows ".", "->" or "::".
bool isQualified(const Source &File, unsigned I);
/// A statement can start at `I`.
bool startsStatement(const Source &File, unsigned I);
bool isModuleInterface(const Source &File);
bool isAssignment(tok::TokenKind Kind);
/// Whether a name is written as macros are.
bool isAllCaps(StringRef Name);

} // namespace assert_tidy
