#include "project/Baseline.h"
#include "scan/RawLexer.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace assert_tidy {
namespace {

constexpr llvm::StringLiteral Header = "# assert-tidy baseline, format ";
constexpr llvm::StringLiteral Format = "1";

/// Keeps an entry on one line and in two fields.
std::string escape(StringRef Text) {
  std::string Result;
  for (char C : Text)
    if (C == '\t' || C == '\n' || C == '\r' || C == '\0' ||
        (C == '#' && Result.empty()))
      Result += "%" + llvm::toHex(StringRef(&C, 1));
    else
      Result += C;
  return Result;
}

} // namespace

Expected<Baseline> Baseline::parse(StringRef Text) {
  auto [First, Rest] = Text.substr(contentStart(Text)).split('\n');
  if (!First.consume_front(Header))
    return failure("line 1: a baseline starts with " + quote(Header + Format));
  if (First.trim() != Format)
    return failure("line 1: this release reads baseline format " + Format +
                   ", not " + quote(First.trim()) + "; upgrade assert-tidy");
  Baseline Result;
  unsigned Number = 1;
  for (StringRef Line : llvm::split(Rest, '\n')) {
    ++Number;
    if (Line.trim().empty() || Line.starts_with("#"))
      continue;
    auto [File, Key] = Line.split('\t');
    if (File.empty() || Key.trim().empty())
      return failure("line " + Twine(Number) +
                     ": expected a path, a tab and an assert");
    Result.Entries[File].push_back(Key.trim().str());
  }
  return Result;
}

Expected<Baseline> Baseline::load(llvm::vfs::FileSystem &Disk, StringRef Path) {
  auto Buffer = Disk.getBufferForFile(Path);
  if (Buffer.getError() == std::errc::no_such_file_or_directory)
    return Baseline();
  Expected<Baseline> Result = Buffer ? parse((*Buffer)->getBuffer())
                                     : failure(Buffer.getError().message());
  if (!Result)
    return failure(Path + ": " + toString(Result.takeError()));
  return Result;
}

std::string Baseline::keyOf(StringRef Text, const Site &S) {
  constexpr size_t MaxKey = 400;
  std::string Key = S.Name;
  unsigned Depth = 0;
  bool AfterWord = false;
  lexRaw(Text, S.Offset + S.Length, [&](const RawToken &T) {
    if (T.Kind != tok::l_paren && !Depth)
      return false;
    bool IsWord =
        T.Kind == tok::raw_identifier || T.Kind == tok::numeric_constant;
    if (IsWord && AfterWord)
      Key += ' ';
    AfterWord = IsWord;
    // A literal may span lines, and their endings vary with the checkout.
    llvm::copy_if(Text.substr(T.Offset, T.Length), std::back_inserter(Key),
                  [](char C) { return C != '\r'; });
    Depth += (T.Kind == tok::l_paren) - (T.Kind == tok::r_paren);
    return Depth && Key.size() < MaxKey;
  });
  return escape(StringRef(Key).trim());
}

void Baseline::add(StringRef File, StringRef Key) {
  Entries[escape(File)].push_back(Key.str());
}

std::vector<Site> Baseline::extract(StringRef File, StringRef Text,
                                    std::vector<Site> &Sites) const {
  auto Found = Entries.find(escape(File));
  if (Found == Entries.end())
    return {};
  llvm::StringMap<int> Allowed(Found->second.size());
  for (const std::string &Key : Found->second)
    ++Allowed[Key];
  std::vector<Site> Listed, Others;
  for (Site &S : Sites)
    (Allowed[keyOf(Text, S)]-- > 0 ? Listed : Others).push_back(std::move(S));
  Sites = std::move(Others);
  return Listed;
}

void Baseline::erase(llvm::function_ref<bool(StringRef)> Selected) {
  for (auto &Entry : Entries)
    if (Selected(Entry.getKey()))
      Entry.getValue().clear();
}

size_t Baseline::size() const {
  size_t Count = 0;
  for (const auto &[File, Keys] : Entries)
    Count += Keys.size();
  return Count;
}

std::string Baseline::print() const {
  std::vector<std::string> Lines;
  for (const auto &[File, Keys] : Entries)
    for (const std::string &Key : Keys)
      Lines.push_back((File + "\t" + Key + "\n").str());
  llvm::sort(Lines);
  return (Header + Format + "\n" + llvm::join(Lines, "")).str();
}

} // namespace assert_tidy
