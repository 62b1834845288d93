#include "shipping/FileLists.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {
namespace {

/// Takes a line and those that continue it off the front, less any comment.
StringRef takeLine(StringRef &Text) {
  size_t End = Text.find('\n');
  while (End != StringRef::npos &&
         Text.take_front(End).rtrim('\r').ends_with("\\"))
    End = Text.find('\n', End + 1);
  StringRef Line = Text.take_front(End);
  Text = Text.substr(Line.size() + 1);
  return Line.split('#').first;
}

/// The arguments of a function such as `$(wildcard ...)` count as words.
std::vector<StringRef> wordsIn(StringRef Line) {
  SmallVector<StringRef> Pieces;
  llvm::SplitString(Line, Pieces, " \t\r\n\\,\"'`");
  std::vector<StringRef> Words;
  for (StringRef Word : Pieces) {
    while (Word.ends_with(")") && Word.count(')') > Word.count('('))
      Word = Word.drop_back();
    if (!Word.empty() && !Word.starts_with("-") &&
        Word.count('(') == Word.count(')'))
      Words.push_back(Word);
  }
  return Words;
}

std::optional<Shipment> shipmentOf(StringRef Variable) {
  bool IsHeaders = Variable.ends_with("_HEADERS");
  if (IsHeaders && !Variable.contains("noinst_") &&
      !Variable.contains("check_"))
    return {{Shipment::Installed, !Variable.contains("nobase_")}};
  if (!Variable.starts_with("nodist_") &&
      (IsHeaders || Variable.ends_with("_SOURCES") || Variable == "EXTRA_DIST"))
    return {{Shipment::Packed}};
  return std::nullopt;
}

void addRecipe(std::vector<FileList> &Lists, StringRef Line) {
  std::vector<StringRef> LoopWords;
  SmallVector<StringRef> Commands;
  llvm::SplitString(Line, Commands, ";&|");
  for (StringRef Command : Commands) {
    std::vector<StringRef> All = wordsIn(Command);
    ArrayRef<StringRef> Words = ArrayRef(All).drop_while(
        [](StringRef Word) { return isOneOf(Word, {"do", "then", "else"}); });
    if (Words.size() < 3 || Command.contains(" -d "))
      continue;
    // As in "@cp", "$(Q)install" and "$(INSTALL_DATA)".
    StringRef Program = Words[0].rtrim(")}");
    std::string Lowered =
        Program.substr(Program.find_last_of("@()/{") + 1).lower();
    StringRef Name = Lowered;
    bool Copies =
        Name == "cp" || (Name.starts_with("install") && !Name.contains("dir"));
    if (Name == "for")
      LoopWords = Words.drop_front(3);
    if (!Copies && Name != "tar" && Name != "zip")
      continue;
    FileList List = {Words.drop_front().drop_back(Copies)};
    // A destination that repeats the file's name takes no second file.
    bool IsPlain = !Copies || llvm::sys::path::filename(Words.back()) !=
                                  llvm::sys::path::filename(List.Words.back());
    if (Command.contains("$$"))
      std::tie(List.Words, IsPlain) = std::pair(LoopWords, true);

    List.Ships = {Shipment::Installed, Copies && !Words.back().contains("$$"),
                  IsPlain};
    Lists.push_back(std::move(List));
  }
}

} // namespace

std::vector<FileList> readMake(StringRef Text, bool IsAutomake) {
  std::vector<FileList> Lists;
  while (!Text.empty()) {
    StringRef Line = takeLine(Text);
    auto [Left, Right] = Line.split('=');
    StringRef Variable = Left.rtrim(" \t:+?").ltrim();
    if (!Right.empty() && Variable.find_first_of(" \t:") == StringRef::npos)
      Lists.push_back({wordsIn(Right),
                       {},
                       Variable,
                       IsAutomake ? shipmentOf(Variable) : std::nullopt});
    else if (Line.starts_with("\t"))
      addRecipe(Lists, Line);
  }
  return Lists;
}

std::vector<FileList> readManifest(StringRef Text) {
  std::vector<FileList> Lists;
  while (!Text.empty()) {
    std::vector<StringRef> All = wordsIn(takeLine(Text));
    if (All.size() < 2 || All[0].contains("exclude") || All[0] == "prune")
      continue;
    FileList List = {ArrayRef(All).drop_front()};
    List.Ships = {Shipment::Packed};
    List.Recurses = All[0] == "global-include";
    if (All[0] == "recursive-include")
      std::tie(List.Words, List.Ships->Only) =
          std::pair(std::vector{All[1]}, ArrayRef(All).drop_front(2).vec());
    Lists.push_back(std::move(List));
  }
  return Lists;
}

} // namespace assert_tidy
