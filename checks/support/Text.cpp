#include "support/Text.h"
#include "support/ByteSearch.h"

namespace assert_tidy {

std::string applyEdits(StringRef Text, std::vector<Edit> Edits) {
  llvm::stable_sort(Edits);
  std::string Result;
  size_t Copied = 0;
  for (const Edit &E : Edits) {
    Result += Text.slice(Copied, E.Offset);
    Result += E.Text;
    Copied = E.end();
  }
  Result += Text.substr(Copied);
  return Result;
}

Edit editBetween(StringRef Old, StringRef New) {
  size_t Same =
      std::mismatch(Old.begin(), Old.end(), New.begin(), New.end()).first -
      Old.begin();
  for (Old = Old.substr(Same), New = New.substr(Same);
       !Old.empty() && !New.empty() && Old.back() == New.back();
       New = New.drop_back())
    Old = Old.drop_back();
  return {unsigned(Same), unsigned(Old.size()), New.str()};
}

Error checkSize(uint64_t Size) {
  if (Size > MaxFileSize)
    return failure("the file is larger than the limit of " +
                   Twine(MaxFileSize >> 20) +
                   " MiB; split it, or list it in Exempt");
  return Error::success();
}

Error checkIsText(StringRef Text) {
  if (Text.starts_with("\xFF\xFE") || Text.starts_with("\xFE\xFF"))
    return failure("the file is UTF-16; save it as UTF-8");
  if (Text.take_front(8000).contains('\0'))
    return failure("the file holds NUL bytes, so it is binary or UTF-16, not "
                   "source text; save it as UTF-8, or list it in Exempt");
  if (!Text.contains('\n') && Text.rtrim().contains('\r'))
    return failure("lines end in a bare carriage return; save the file with LF "
                   "or CRLF");
  return checkSize(Text.size());
}

size_t contentStart(StringRef Text) {
  return Text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

size_t lineStart(StringRef Text, size_t Offset) {
  return std::max(Text.rfind('\n', Offset) + 1, contentStart(Text));
}

size_t lineEnd(StringRef Text, size_t Offset) {
  size_t End = std::min(Text.find('\n', Offset), Text.size());
  return End > Offset && Text[End - 1] == '\r' ? End - 1 : End;
}

std::optional<StringRef> leadingBlanks(StringRef Text, size_t Offset) {
  StringRef Before = Text.take_front(Offset);
  while (Before.ends_with(" ") || Before.ends_with("\t"))
    Before = Before.drop_back();
  if (Before.size() > contentStart(Text) && Before.back() != '\n')
    return std::nullopt;
  return Text.slice(Before.size(), Offset);
}

StringRef newlineOf(StringRef Text) {
  return Text.substr(lineEnd(Text, 0)).starts_with("\r\n") ? "\r\n" : "\n";
}

bool contains(const LineSet &Lines, unsigned Line) {
  auto Next =
      llvm::partition_point(Lines, [&](LineRange R) { return R.Last < Line; });
  return Next != Lines.end() && Next->First <= Line;
}

LineSet intersect(const LineSet &A, const LineSet &B) {
  LineSet Result;
  for (auto X = A.begin(), Y = B.begin(); X != A.end() && Y != B.end();
       ++(X->Last < Y->Last ? X : Y))
    if (LineRange R = {std::max(X->First, Y->First),
                       std::min(X->Last, Y->Last)};
        R.First <= R.Last)
      Result.push_back(R);
  return Result;
}

LineSet complement(const LineSet &Lines) {
  LineSet Result;
  unsigned Next = AllLines.First;
  for (LineRange R : Lines) {
    if (Next < R.First)
      Result.push_back({Next, R.First - 1});
    Next = R.Last + 1;
  }
  if (Next <= AllLines.Last)
    Result.push_back({Next, AllLines.Last});
  return Result;
}

unsigned LineCounter::seek(size_t Offset) {
  if (Offset < Position)
    *this = LineCounter(Text);
  StringRef Passed = Text.slice(Position, Offset);
  size_t Newlines = countByte(Passed, '\n');
  if (Newlines)
    Start = Position + Passed.rfind('\n') + 1;
  Position = std::max(Position, Offset);
  return Line += Newlines;
}

} // namespace assert_tidy
