#include "scan/IncludeLines.h"
#include "support/ByteSearch.h"
#include "support/Text.h"

namespace assert_tidy {

std::vector<Include> includesOf(const Source &File) {
  std::vector<Include> Result;
  for (Range Line : File.directives()) {
    StringRef Spelling = File.bytes({Line.Begin + 1, Line.End});
    if (File.spelling(Line.Begin) == "include" && Spelling.size() > 2 &&
        (Spelling.front() == '"' || Spelling.front() == '<'))
      Result.push_back({Spelling, Line});
  }
  return Result;
}

SmallVector<StringRef, 32> includedBy(StringRef Text) {
  auto IsBlank = [](char C) { return C == ' ' || C == '\t'; };
  auto EndsName = [](const char *Window) {
    Bytes B = loadBytes(Window);
    return (B == '"') | (B == '>') | (B == '\n');
  };
  SmallVector<StringRef, 32> Spellings;
  for (size_t At = 0; (At = Text.find('#', At)) != StringRef::npos; ++At) {
    StringRef Rest = Text.substr(At + 1).drop_while(IsBlank);
    if (!Rest.consume_front("include") || !leadingBlanks(Text, At))
      continue;
    Rest = Rest.drop_while(IsBlank);
    if (size_t End = findBytes(Rest, 1, Rest.size(), EndsName);
        End < Rest.size() && Rest[End] != '\n')
      Spellings.push_back(Rest.take_front(End + 1));
  }
  return Spellings;
}

} // namespace assert_tidy
