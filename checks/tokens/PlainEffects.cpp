#include "tokens/PlainEffects.h"
#include "facts/NamedTraits.h"
#include "tokens/MacroTable.h"

namespace assert_tidy {

bool hasPlainEffect(StringRef Text, const Site &S) {
  constexpr int MaxTokens = 512;
  bool Found = false;
  int Depth = 0, Count = 0;
  RawToken Before = {}, Last = {};
  lexRaw(Text, S.Offset + S.Length, [&](const RawToken &T) {
    // A lambda may change its own variables.
    if ((!Depth && T.Kind != tok::l_paren) || T.Kind == tok::l_brace)
      return false;
    Found = T.Kind == tok::plusplus || T.Kind == tok::minusminus ||
            (isAssignment(T.Kind) && Last.Kind != tok::l_square) ||
            (T.Kind == tok::l_paren &&
             (Before.Kind == tok::period || Before.Kind == tok::arrow) &&
             soundsLikeMutator(Text.substr(Last.Offset, Last.Length)));
    Depth += (T.Kind == tok::l_paren) - (T.Kind == tok::r_paren);
    Before = std::exchange(Last, T);
    return !Found && Depth && ++Count < MaxTokens;
  });
  return Found;
}

bool mayAssign(StringRef Text, const Site &S, const MacroTable &Macros) {
  bool Found = false;
  int Depth = 0;
  lexRaw(Text, S.Offset + S.Length, [&](const RawToken &T) {
    Found = T.Kind == tok::plusplus || T.Kind == tok::minusminus ||
            isAssignment(T.Kind) ||
            (T.Kind == tok::raw_identifier &&
             !Macros.definitions(Text.substr(T.Offset, T.Length)).empty());
    Depth += (T.Kind == tok::l_paren) - (T.Kind == tok::r_paren);
    return !Found && Depth > 0;
  });
  return Found;
}

} // namespace assert_tidy
