// The scanner, the review of each site, and the edits that come of it.
#include "Fuzz.h"
#include "remedy/Includes.h"
#include "remedy/Review.h"
#include "scan/Abridge.h"
#include "scan/Suppressions.h"
#include "scan/WordSearch.h"

namespace assert_tidy {

static void lexInPart(const SourceFile &File) {
  StringRef Text = File.Tokens.Text;
  std::vector<unsigned> Offsets;
  WordSearch({"assert"}).forEachUse(Text, [&](StringRef Use) {
    Offsets.push_back(Use.begin() - Text.begin());
    return true;
  });
  consumeError(Source::lex("", outlineOf(Text)).takeError());
  if (auto Part = llvm::expectedToStdOptional(lexAround(
          "", Text, Offsets, llvm::BitVector(File.Tokens.arms().size()))))
    for (unsigned I : Part->code().indices())
      require(Part->endOf(I) <= Text.size(), "a token lies in the text");
}

} // namespace assert_tidy

void assert_tidy::fuzz(const std::string &Text) {
  static llvm::vfs::InMemoryFileSystem Disk;
  static const FolderRules Rules = llvm::cantFail(
      FolderRules::make({"/nowhere", Disk}, Settings::parse({}), "*", nullptr));
  Suppressions(Text, StrippableName).covers(0);
  auto File = llvm::expectedToStdOptional(
      SourceFile::read("/nowhere/a.cpp", Text, Rules, {true, ""}));
  if (!File)
    return;
  lexInPart(*File);

  // Every other site is read as a caller's fault, which has the most to write.
  std::vector<Facts> Parsed(1);
  Parsed[0].Files = {{File->path()}};
  for (auto [I, C] : llvm::enumerate(File->Calls)) {
    require(C.At.Offset + C.At.Length <= Text.size(),
            "a site lies in the text");
    if (I % 2 || File->Tokens.inDirective(C.Name))
      continue;
    SiteFacts &Site = Parsed[0].Sites.emplace_back();
    Site.Offset = Site.UsedAt = C.At.Offset;
    Site.Condition = Site.Function = I + 1;
    Site.Where.InBlock = Site.Where.CanSpellThrow = Site.Where.BlamesCaller =
        true;
    Site.Where.Operands = {{"n"}};
  }
  MacroTable Macros(std::vector<const Source *>{&File->Tokens});
  Judge Program(std::move(Parsed), {{&*File, {AllLines}}}, Macros);
  std::vector<Edit> Edits;
  Prelude Above;
  Shipping Ships(File->home());
  for (const Finding &F : review(*File, {Program, Macros, {}, Ships, true}))
    if (F.Preferred) {
      llvm::append_range(Edits, F.Preferred->Edits);
      Above.add(F.Preferred->Above);
    }
  llvm::append_range(Edits, addPrelude(File->Tokens, Above));
  llvm::stable_sort(Edits);
  size_t End = 0;
  for (const Edit &E : Edits) {
    require(End <= E.Offset && E.Length <= Text.size() - E.Offset,
            "edits are in the text and do not overlap");
    End = E.end();
  }
}
