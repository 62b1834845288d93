#include "fix/Diff.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace assert_tidy {
namespace {

constexpr size_t ContextLines = 3;

/// Each with its line ending.
std::vector<StringRef> linesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.drop_front(Lines.back().size()))
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size() - 1) + 1));
  return Lines;
}

/// The old lines [Begin, End) become `Lines`.
struct Change {
  size_t Begin, End;
  std::vector<std::string> Lines;
};

std::vector<Change> changesOf(StringRef Old, ArrayRef<StringRef> OldLines,
                              ArrayRef<Edit> Edits) {
  auto LineAt = [&](size_t Offset) -> size_t {
    return llvm::partition_point(OldLines,
                                 [&](StringRef Line) {
                                   return Line.begin() <= Old.begin() + Offset;
                                 }) -
           OldLines.begin() - 1;
  };
  std::vector<Change> Changes;
  while (!Edits.empty()) {
    Change C = {LineAt(Edits.front().Offset), 0, {}};
    unsigned Start = OldLines[C.Begin].begin() - Old.begin();
    std::vector<Edit> Group;
    do {
      C.End = LineAt(Edits.front().end()) + 1;
      Group.push_back(Edits.front());
      Group.back().Offset -= Start;
      Edits = Edits.drop_front();
    } while (!Edits.empty() && LineAt(Edits.front().Offset) < C.End);

    std::string Text =
        applyEdits(Old.slice(Start, OldLines[C.End - 1].end() - Old.begin()),
                   std::move(Group));
    std::vector<StringRef> All = linesOf(Text);
    ArrayRef<StringRef> New = All;
    for (; C.Begin < C.End && !New.empty() && New.front() == OldLines[C.Begin];
         ++C.Begin)
      New = New.drop_front();
    for (; C.Begin < C.End && !New.empty() && New.back() == OldLines[C.End - 1];
         --C.End)
      New = New.drop_back();
    if (!Changes.empty() && Changes.back().End == C.Begin)
      Changes.back().End = C.End;
    else
      Changes.push_back(C);
    Changes.back().Lines.insert(Changes.back().Lines.end(), New.begin(),
                                New.end());
  }
  return Changes;
}

void printLine(llvm::raw_ostream &Out, char Mark, StringRef Line) {
  Out << Mark << Line
      << (Line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
}

/// Quoted as git does, where a name would otherwise be misread.
std::string headerName(const Twine &Name) {
  std::string Plain = Name.str(), Quoted;
  if (llvm::none_of(Plain, [](char C) {
        return C == '"' || C == '\\' || (C >= 0 && C < ' ');
      }))
    return StringRef(Plain).contains(' ') ? Plain + "\t" : Plain;
  llvm::raw_string_ostream(Quoted).write_escaped(Plain);
  return '"' + Quoted + '"';
}

} // namespace

void printDiff(llvm::raw_ostream &Out, StringRef Path, StringRef Old,
               ArrayRef<Edit> Edits) {
  std::vector<StringRef> Lines = linesOf(Old);
  std::vector<Change> All = changesOf(Old, Lines, Edits);
  Out << "--- " << headerName("a/" + Path) << "\n+++ "
      << headerName("b/" + Path) << '\n';
  long Growth = 0;
  for (ArrayRef<Change> Rest = All; !Rest.empty();) {
    size_t Count = 1;
    while (Count < Rest.size() &&
           Rest[Count].Begin <= Rest[Count - 1].End + 2 * ContextLines)
      ++Count;
    ArrayRef<Change> Hunk = Rest.take_front(Count);
    Rest = Rest.drop_front(Count);
    size_t Line =
        Hunk.front().Begin - std::min(Hunk.front().Begin, ContextLines);
    size_t End = std::min(Hunk.back().End + ContextLines, Lines.size());
    long Added = 0;
    for (const Change &C : Hunk)
      Added += C.Lines.size() - (C.End - C.Begin);
    Out << "@@ -" << Line + 1 << ',' << End - Line << " +" << Line + 1 + Growth
        << ',' << End - Line + Added << " @@\n";
    Growth += Added;
    for (const Change &C : Hunk) {
      for (; Line < C.End; ++Line)
        printLine(Out, Line < C.Begin ? ' ' : '-', Lines[Line]);
      for (StringRef New : C.Lines)
        printLine(Out, '+', New);
    }
    for (; Line < End; ++Line)
      printLine(Out, ' ', Lines[Line]);
  }
}

void printNewFile(llvm::raw_ostream &Out, StringRef Path, StringRef Text) {
  std::vector<StringRef> Lines = linesOf(Text);
  Out << "--- /dev/null\n+++ " << headerName("b/" + Path) << "\n@@ -0,0 +1,"
      << Lines.size() << " @@\n";
  for (StringRef Line : Lines)
    printLine(Out, '+', Line);
}

} // namespace assert_tidy
