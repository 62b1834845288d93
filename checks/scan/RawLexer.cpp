#include "scan/RawLexer.h"
#include "support/Text.h"
#include "clang/Lex/Lexer.h"

namespace assert_tidy {

void lexRaw(StringRef Text, size_t Offset,
            llvm::function_ref<bool(const RawToken &)> Visit) {
  static const clang::LangOptions Language = [] {
    clang::LangOptions L;
    L.CPlusPlus = L.CPlusPlus11 = L.CPlusPlus14 = L.CPlusPlus17 = true;
    L.CPlusPlus20 = L.LineComment = L.DollarIdents = true;
    L.RawStringLiterals = true;
    return L;
  }();
  clang::Lexer Lexer({}, Language, Text.begin(),
                     Text.begin() + std::max(Offset, contentStart(Text)),
                     Text.end());
  for (clang::Token T;;) {
    Lexer.LexFromRawLexer(T);
    unsigned End = Lexer.getBufferLocation() - Text.begin();
    if (T.is(tok::eof))
      return;
    // Clang counts a splice just before a token as part of that token.
    StringRef Bytes = Text.slice(End - T.getLength(), End);
    while (T.needsCleaning() && Bytes.starts_with("\\") &&
           Bytes.drop_front().ltrim(" \t\r").starts_with("\n"))
      Bytes = Bytes.split('\n').second;
    unsigned Length = Bytes.size();
    if (!Visit({T.getKind(), End - Length, Length, T.isAtStartOfLine()}))
      return;
  }
}

} // namespace assert_tidy
