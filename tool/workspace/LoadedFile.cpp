#include "workspace/LoadedFile.h"
#include "remedy/RemedyTable.h"
#include "scan/Abridge.h"
#include "scan/WordSearch.h"
#include "support/ByteSearch.h"
#include "tokens/PlainEffects.h"
#include "workspace/Files.h"
#include "llvm/Support/Parallel.h"

namespace assert_tidy {

/// Whether the tokens may have left out what shows a header to be C++.
static bool mayHideCxx(const Source &Part, StringRef Text,
                       const Settings &Config) {
  auto Defines = [&](const HouseMacro &House) {
    return !House.Name.empty() && holds(Text, House.Name);
  };
  return (kindOf(Part.Path) == FileKind::Header ||
          (holds(Part.Text, "define") &&
           llvm::any_of(Config.House, Defines))) &&
         !usesCxx(Part) &&
         (holds(Text, "::") || usesWord(Text, "class") ||
          usesWord(Text, "namespace") || usesWord(Text, "template"));
}

Expected<LoadedFile> LoadedFile::load(FoundFile Found, StringRef Text,
                                      Detail Kept) {
  auto Bytes = std::make_unique<std::string>();
  bool IsOutline = Kept == Detail::Outline && !isRuntimeCopy(Text);
  auto Lex = [&](std::string Path, ArrayRef<Site>) {
    Expected<Source> Tokens = Source::lex(Path, *Bytes = outlineOf(Text));
    if (Tokens && mayHideCxx(*Tokens, Text, Found.Rules->Config))
      return Source::lex(std::move(Path), *Bytes = Text);
    return Tokens;
  };
  Expected<SourceFile> Read =
      IsOutline
          ? SourceFile::read(Found.Path, Text, *Found.Rules, Found.Scope, Lex)
          : SourceFile::read(Found.Path, *Bytes = Text, *Found.Rules,
                             Found.Scope);
  if (!Read)
    return Read.takeError();
  return LoadedFile{std::move(*Read), std::move(Found), std::move(Bytes),
                    IsOutline};
}

bool LoadedFile::mayMatter(const MacroTable &Macros,
                           const WordSearch &Uses) const {
  return IsOutline && !IsConsumer &&
         (Sites || !Uses.empty() || Macros.debugArms(Tokens).any());
}

/// A site that is no finding matters only for what it may change.
static bool hasSitesOfNote(const LoadedFile &Outline, StringRef Text,
                           const MacroTable &Macros) {
  auto SitesIn = [&](StringRef Part) {
    return llvm::expectedToStdOptional(scan(Part, Outline.config().Macros))
        .value_or(std::vector<Site>());
  };
  return Outline.Sites &&
         (Outline.findings() || !SitesIn(Outline.text()).empty() ||
          llvm::any_of(SitesIn(Text), [&](const Site &S) {
            return mayAssign(Text, S, Macros);
          }));
}

Error LoadedFile::lexAroundSites(StringRef Text, const MacroTable &Macros,
                                 const WordSearch &Uses) {
  std::vector<unsigned> Wanted;
  Uses.forEachUse(Text, [&](StringRef Use) {
    Wanted.push_back(Use.begin() - Text.begin());
    return true;
  });
  const llvm::BitVector &DebugArms = Macros.debugArms(Tokens);
  if (Wanted.empty() && DebugArms.none() &&
      !hasSitesOfNote(*this, Text, Macros))
    return Error::success();
  auto Whole = std::make_unique<std::string>(Text);
  auto Lex = [&](std::string Path, ArrayRef<Site> All) {
    for (const Site &S : All)
      Wanted.push_back(S.Offset);
    llvm::sort(Wanted);
    Expected<Source> Part = lexAround(Path, *Whole, Wanted, DebugArms);
    if (Part && mayHideCxx(*Part, Text, config()))
      return Source::lex(std::move(Path), *Whole);
    return Part;
  };
  if (Error E = read(path(), *Whole, *Rules, Found.Scope, Lex)
                    .moveInto(static_cast<SourceFile &>(*this)))
    return E;
  Bytes = std::move(Whole);
  IsOutline = false;
  return Error::success();
}

void reread(ArrayRef<LoadedFile *> Files, TextVisitor Visit) {
  llvm::parallelForEach(Files, [&](LoadedFile *File) {
    thread_local std::string Buffer;
    Visit(*File, File->IsOutline ? llvm::expectedToStdOptional(
                                       readInto(File->path(), Buffer))
                                       .value_or("")
                                 : File->text());
  });
}

} // namespace assert_tidy
