#include "tidy/UnitReview.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "facts/Gather.h"
#include "remedy/Review.h"
#include "support/Serial.h"
#include "tidy/Diagnostics.h"
#include "tidy/UnitFiles.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace assert_tidy {
namespace {

std::vector<const Source *> tokensOf(const UnitFiles &Files) {
  std::vector<const Source *> All;
  for (const auto &[Entry, File] : Files.all())
    All.push_back(&File->Tokens);
  return All;
}

/// With no second parse to compare, the tokens say what the other form would
/// be.
class OneForm {
public:
  OneForm(UnitFiles &Files, const MacroTable &Macros, ASTContext &AST,
          Preprocessor &PP, const Preprocessed &Seen)
      : Files(Files), Macros(Macros), AST(AST), PP(PP),
        SM(AST.getSourceManager()), Seen(Seen),
        Parsed(PP.isMacroDefined("NDEBUG") ? Form::Release : Form::Debug) {}

  Facts gather(bool InEditor) {
    auto Describe = [&](FileEntryRef Entry) {
      FileView View = {Files.pathOf(Entry).str(), Files.find(Entry)};
      if (View.Text && Parsed == Form::Debug)
        View.OwnLines = Macros.debugLines(View.Text->Tokens);
      View.IsWanted =
          Entry == *SM.getFileEntryRefForID(SM.getMainFileID()) ||
          (!InEditor && (llvm::is_contained(Files.underReview(), Entry) ||
                         !View.OwnLines.empty()));
      return View;
    };
    auto Varies = [&](StringRef Name) {
      ArrayRef<Definition> All = Macros.definitions(Name);
      return Parsed == Form::Debug &&
             (Name == "assert" || llvm::any_of(All, [&](const Definition &D) {
                return Macros.inDebugArm(D);
              }));
    };
    bool HasProjectHeaders =
        llvm::any_of(Seen.Included, [&](FileEntryRef Entry) {
          return isIncluded(kindOf(Files.pathOf(Entry))) &&
                 !isRuntimeCopy(Files.textOf(Entry));
        });
    return gatherFacts(
        AST, PP, {Parsed, Describe, Varies, true, true, HasProjectHeaders});
  }

  std::vector<FileText> texts(bool InEditor) const {
    llvm::DenseMap<const FileEntry *, LineSet> Skipped;
    for (SourceRange Arm : Seen.Skipped) {
      LineSet &Lines =
          Skipped[SM.getFileEntryForID(SM.getFileID(Arm.getBegin()))];
      if (LineRange R = {SM.getSpellingLineNumber(Arm.getBegin()) + 1,
                         SM.getSpellingLineNumber(Arm.getEnd()) - 1};
          R.First <= R.Last && (Lines.empty() || Lines.back().Last < R.First))
        Lines.push_back(R);
    }
    std::vector<FileText> Texts;
    for (const auto &[Entry, File] : Files.all()) {
      bool IsMain = Entry == *SM.getFileEntryRefForID(SM.getMainFileID());
      bool IsParsed = IsMain || (!InEditor && Seen.Included.contains(Entry));
      LineSet Unseen = IsParsed ? Skipped.lookup(Entry) : LineSet{AllLines};
      // The preamble's arms are not reported.
      if (InEditor && Parsed == Form::Release)
        Unseen = complement(intersect(
            complement(Unseen), complement(Macros.debugLines(File->Tokens))));
      Texts.push_back({File, std::move(Unseen),
                       llvm::is_contained(Files.underReview(), Entry)});
    }
    return Texts;
  }

private:
  UnitFiles &Files;
  const MacroTable &Macros;
  ASTContext &AST;
  Preprocessor &PP;
  SourceManager &SM;
  const Preprocessed &Seen;
  Form Parsed;
};

std::optional<Digest> loadDigest(const UnitFiles &Files, FileEntryRef Main) {
  auto [Path, Key] = digestFile(Files.home().root());
  auto Bytes = Files.home().disk().getBufferForFile(Path);
  std::optional<Digest> Known =
      Bytes ? deserialise<Digest>(Key, (*Bytes)->getBuffer()) : std::nullopt;
  if (Known)
    Known->checkInputs(Files.home().disk(), [&](StringRef Input) {
      return Input == Files.pathOf(Main);
    });
  return Known;
}

} // namespace

Error reviewUnit(tidy::ClangTidyContext &Tidy, ASTContext &AST,
                 Preprocessor &PP, Preprocessed &Seen) {
  SourceManager &SM = AST.getSourceManager();
  OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID());
  if (!Main)
    return Error::success();
  Seen.Included.insert(*Main);
  UnitFiles Files(Tidy, SM);
  // An editor shows the diagnostics of the open file alone.
  bool InEditor = Tidy.areDiagsSelfContained();
  for (FileEntryRef File :
       InEditor ? ArrayRef(*Main) : Seen.Included.getArrayRef())
    if (Error E = Files.consider(File))
      return E;
  if (Files.underReview().empty())
    return Error::success();
  Files.read(*Main);
  Files.addRelated(Seen.Included.getArrayRef());

  MacroTable Macros(tokensOf(Files));
  OneForm Unit(Files, Macros, AST, PP, Seen);
  std::vector<Facts> Parsed;
  Parsed.push_back(Unit.gather(InEditor));
  // Every unit must give a header the same fix, so none may count on being
  // alone.
  bool IsWhole = llvm::none_of(Files.underReview(),
                               [&](FileEntryRef File) {
                                 return isIncluded(kindOf(Files.pathOf(File)));
                               }) &&
                 !Files.hasOtherSources(*Main);
  std::optional<Digest> Elsewhere =
      IsWhole ? std::nullopt : loadDigest(Files, *Main);
  Judge Program(std::move(Parsed), Unit.texts(InEditor), Macros, IsWhole,
                Elsewhere ? &*Elsewhere : nullptr);
  Standards Oldest = Standards::declaredBy(Files.home());
  Shipping Ships(Files.home());
  for (FileEntryRef Entry : Files.underReview()) {
    const SourceFile &File = *Files.find(Entry);
    if (Error E = checkHouseMacros(File.config(), Macros))
      return E;

    std::vector<Finding> Findings =
        review(File, {Program, Macros, Oldest, Ships, false,
                      !InEditor && isIncluded(kindOf(File.path()))});
    if (FileID ID =
            Entry == *Main ? SM.getMainFileID() : SM.translateFile(Entry);
        ID.isValid())
      diagnose(Tidy, File.Tokens, SM.getLocForStartOfFile(ID),
               std::move(Findings));
  }
  return Error::success();
}

} // namespace assert_tidy
