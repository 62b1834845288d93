#include "project/Baseline.h"
#include "scan/RawLexer.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

namespace assert_tidy {
namespace {

constexpr llvm::StringLiteral Header = "# assert-tidy baseline, format ";
constexpr llvm::StringLiteral Format = "1";
/// Stands between the start of a long key and the hash of all of it.
constexpr llvm::StringLiteral Rest = " ... ";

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
  auto [First, Lines] = Text.substr(contentStart(Text)).split('\n');
  if (!First.consume_front(Header))
    return failure("line 1: a baseline starts with " + quote(Header + Format));
  if (First.trim() != Format)
    return failure("line 1: this release reads baseline format " + Format +
                   ", not " + quote(First.trim()) + "; upgrade assert-tidy");
  Baseline Result;
  unsigned Number = 1;
  for (StringRef Line : llvm::split(Lines, '\n')) {
    ++Number;
    if (Line.trim().empty() || Line.starts_with("#"))
      continue;
    auto [File, Key] = Line.split('\t');
    if (File.empty() || Key.trim().empty())
      return failure(
          "line " + Twine(Number) +
          ": expected a path, a tab and an assert; correct or remove the line");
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

/// Goes on from `Key` with the tokens from `Offset`, up to the one that
/// `IsLast`, given how many brackets stay open.
static std::string
keyFrom(std::string Key, StringRef Text, unsigned Offset,
        llvm::function_ref<bool(tok::TokenKind, int Depth)> IsLast) {
  constexpr size_t MaxKey = 400, MaxHashed = 1 << 16;
  size_t Cut = 0;
  int Depth = 0;
  bool AfterWord = false;
  lexRaw(Text, Offset, [&](const RawToken &T) {
    bool IsWord =
        T.Kind == tok::raw_identifier || T.Kind == tok::numeric_constant;
    if (IsWord && AfterWord)
      Key += ' ';
    AfterWord = IsWord;
    // A literal may span lines, and their endings vary with the checkout.
    llvm::copy_if(Text.substr(T.Offset, T.Length), std::back_inserter(Key),
                  [](char C) { return C != '\r'; });
    Depth += (T.Kind == tok::l_paren) - (T.Kind == tok::r_paren);
    if (!Cut && Key.size() >= MaxKey)
      Cut = Key.size();
    return !IsLast(T.Kind, Depth) && Key.size() < MaxHashed;
  });
  if (!Cut || Cut == Key.size())
    return escape(StringRef(Key).trim());
  return escape(StringRef(Key).take_front(Cut).trim()) + Rest.str() +
         llvm::utohexstr(llvm::xxh3_64bits(Key), true, 16);
}

std::string Baseline::keyOf(StringRef Text, const Site &S) {
  bool IsCall = false;
  lexRaw(Text, S.Offset + S.Length, [&](const RawToken &T) {
    IsCall = T.Kind == tok::l_paren;
    return false;
  });
  return !IsCall ? S.Name
                 : keyFrom(S.Name, Text, S.Offset + S.Length,
                           [](tok::TokenKind, int Depth) { return !Depth; });
}

std::string Baseline::keyOf(StringRef Text, unsigned Offset, StringRef Check) {
  return keyFrom((Check + ": ").str(), Text, Offset,
                 [](tok::TokenKind Kind, int Depth) {
                   return Depth < 0 || (!Depth && Kind == tok::semi);
                 });
}

Baseline::Allowance Baseline::allowanceFor(StringRef File) const {
  Allowance Result;
  if (auto Found = Entries.find(escape(File)); Found != Entries.end())
    for (const std::string &Key : Found->second)
      ++Result.Left[Key];
  return Result;
}

bool Baseline::Allowance::takes(StringRef Key) {
  // Release 0.1.0 cut a long key, and wrote nothing for the rest.
  for (StringRef Written : {Key, Key.rsplit(Rest).first})
    if (auto Found = Left.find(Written);
        Found != Left.end() && Found->second-- > 0)
      return true;
  return false;
}

void Baseline::add(StringRef File, StringRef Key) {
  Entries[escape(File)].push_back(Key.str());
}

std::vector<Site> Baseline::extract(StringRef File, StringRef Text,
                                    std::vector<Site> &Sites) const {
  Allowance Allowed = allowanceFor(File);
  if (Allowed.Left.empty())
    return {};
  std::vector<Site> Listed, Others;
  for (Site &S : Sites)
    (Allowed.takes(keyOf(Text, S)) ? Listed : Others).push_back(std::move(S));
  Sites = std::move(Others);
  return Listed;
}

void Baseline::erase(llvm::function_ref<bool(StringRef, bool)> Selected) {
  for (auto &Entry : Entries)
    llvm::erase_if(Entry.getValue(), [&](StringRef Key) {
      return Selected(Entry.getKey(), !Key.starts_with("asserts-"));
    });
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
