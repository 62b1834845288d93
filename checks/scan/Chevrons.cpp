#include "scan/Chevrons.h"

namespace assert_tidy {

static Range threeAt(const Source &File, unsigned I, char Chevron) {
  size_t Count = 0;
  unsigned End = I;
  while (Count < 3 && !File.is(End, tok::eof) &&
         File.spelling(End).trim(Chevron).empty())
    Count += File.spelling(End++).size();
  return Count == 3 ? Range{I, End} : Range();
}

std::optional<Chevrons> chevronsAt(const Source &File, unsigned I) {
  Range Open = threeAt(File, I, '<');
  if (Open.empty() || File.spelling(I - 1) == "operator")
    return std::nullopt;
  for (I = Open.End; !File.is(I, tok::eof, tok::semi); I = File.skip(I))
    if (Range Close = threeAt(File, I, '>');
        !Close.empty() && File.is(Close.End, tok::l_paren))
      return Chevrons{Open, Close};
  return std::nullopt;
}

std::string withChevronsJoined(const Source &File) {
  std::string Text;
  for (unsigned I = 1; I < File.size(); ++I)
    if (std::optional<Chevrons> Pair = File.is(I, tok::less, tok::lessless)
                                           ? chevronsAt(File, I)
                                           : std::nullopt)
      for (Range Three : {Pair->Open, Pair->Close})
        if (StringRef Written = File.bytes(Three); Written.size() > 3) {
          if (Text.empty())
            Text = File.Text;
          char *First = &Text[File[Three.Begin].Offset];
          std::stable_partition(First, First + Written.size(),
                                [&](char C) { return C == Written.front(); });
        }
  return Text;
}

} // namespace assert_tidy
