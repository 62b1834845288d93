#include "scan/IncludeLines.h"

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

} // namespace assert_tidy
