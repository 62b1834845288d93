#include "remedy/DeadCasts.h"

namespace assert_tidy {

constexpr unsigned CastLength = 5;

static bool isCast(const Source &File, unsigned I) {
  return File.is(I - 1, tok::semi, tok::l_brace, tok::r_brace) &&
         File.is(I, tok::l_paren) && File.spelling(I + 1) == "void" &&
         File.is(I + 2, tok::r_paren) && File.isWord(I + 3) &&
         File.is(I + 4, tok::semi);
}

std::vector<Edit> deadCastsAround(const SourceFile &In, const Call &C) {
  const Source &File = In.Tokens;
  std::vector<Edit> Edits;
  if (!C.IsStatement || File.inDirective(C.Name))
    return Edits;
  auto Remove = [&](unsigned I) {
    size_t Begin = lineStart(File.Text, File[I].Offset),
           End = File.Text.find('\n', Begin);
    if (End != StringRef::npos && File[I].Arm == File[C.Name].Arm &&
        File.Text.slice(Begin, End).trim() == File.bytes({I, I + CastLength}) &&
        File.mentions(C.Condition, File.spelling(I + 3)))
      Edits.push_back({unsigned(Begin), unsigned(End + 1 - Begin), ""});
  };
  unsigned First = C.Name;
  while (First > CastLength && isCast(File, First - CastLength))
    First -= CastLength;
  // Those between two sites belong to the first.
  if (!In.callAt(File[File[First - 2].Match - 1].Offset))
    for (; First < C.Name; First += CastLength)
      Remove(First);
  for (unsigned I = C.Close + 2; isCast(File, I); I += CastLength)
    Remove(I);
  return Edits;
}

} // namespace assert_tidy
