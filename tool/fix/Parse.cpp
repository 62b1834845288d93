#include "fix/Parse.h"
#include "facts/Gather.h"
#include "facts/TwoForms.h"
#include "workspace/Files.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace assert_tidy {
namespace {

/// One parse of one form.
struct FormParse {
  const ParseJob &Job;
  Form Parsed;
  Snapshot &Files;
  bool SkipsBodies;
  Facts Found = {};
  std::vector<Complaint> Errors = {};
  /// A precompiled header has defined something that turned an #if.
  bool HasStrayed = false;

  const Unit &command() const {
    return Parsed == Form::Debug ? Job.Forms->Debug : *Job.Forms->Release;
  }

  const IncludedFile *includedAs(OptionalFileEntryRef Entry) const {
    const SnapshotFile *File =
        Entry ? Files.find(Entry->getUniqueID()) : nullptr;
    return File ? Job.Includes->find(File->Path) : nullptr;
  }

  bool wants(const IncludedFile *File) const {
    return File && llvm::binary_search(Job.Wanted, File) &&
           (Parsed == Form::Debug || File->HasReleaseCode);
  }

  FileView describe(FileEntryRef Entry) const {
    const SnapshotFile *File = Files.find(Entry.getUniqueID());
    if (!File)
      File = Files.open(absolutePath(command().Folder, Entry.getName()));
    const IncludedFile *Included = includedAs(Entry);
    FileView View = {File ? File->Path : Entry.getName().str(),
                     File ? File->Loaded : nullptr, wants(Included)};
    if (Included)
      View.OwnLines = Included->ownLines(Parsed);
    for (const Complaint &C : Errors)
      if (!C.Places.empty() &&
          Files.open(absolutePath(command().Folder, C.Places[0].Path)) == File)
        View.ErrorLines.push_back(C.Places[0].Line);
    return View;
  }
};

class ArmWatcher : public PPCallbacks {
public:
  ArmWatcher(FormParse &P, const SourceManager &SM) : P(P), SM(SM) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation Endif) override {
    FileID ID = SM.getFileID(Range.getBegin());
    const IncludedFile *File = P.includedAs(SM.getFileEntryRefForID(ID));
    if (!File || File->IsSystem)
      return;
    LineRange Lines = {SM.getSpellingLineNumber(Range.getBegin()) + 1,
                       SM.getSpellingLineNumber(Endif) - 1};
    if (Lines.First <= Lines.Last)
      Skipped[{File, ID}].push_back(Lines);
  }

  void LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (const IncludedFile *File =
            Reason == LexedFileChangeReason::EnterFile
                ? P.includedAs(SM.getFileEntryRefForID(ID))
                : nullptr;
        File && !File->IsSystem)
      Skipped[{File, ID}];
  }

  /// Whether some file's arms are not those of the outline.
  bool hasStrayed() const {
    llvm::DenseMap<const IncludedFile *, LineSet> Always;
    for (const auto &[Inclusion, Lines] : Skipped)
      if (auto [Entry, IsNew] = Always.try_emplace(Inclusion.first, Lines);
          !IsNew)
        Entry->second = intersect(Entry->second, Lines);
    return llvm::any_of(Always, [&](const auto &Entry) {
      const LineSet &Code =
          P.Files.open(Entry.first->Path)->skeleton().CodeLines;
      const LineSet &Expected = P.Parsed == Form::Debug
                                    ? Entry.first->SkippedInDebug
                                    : Entry.first->SkippedInRelease;
      return Entry.second != Expected &&
             intersect(Entry.second, Code) != intersect(Expected, Code);
    });
  }

private:
  FormParse &P;
  const SourceManager &SM;
  llvm::DenseMap<std::pair<const IncludedFile *, FileID>, LineSet> Skipped;
};

class Consumer : public ASTConsumer {
public:
  Consumer(FormParse &P, Preprocessor &PP)
      : P(P), PP(PP), SM(PP.getSourceManager()) {
    auto Watcher = std::make_unique<ArmWatcher>(P, SM);
    Arms = Watcher.get();
    PP.addPPCallbacks(std::move(Watcher));
  }

  bool shouldSkipFunctionBody(Decl *D) override {
    FileID ID = SM.getFileID(SM.getExpansionLoc(D->getLocation()));
    auto [Entry, IsNew] = Skips.try_emplace(ID);
    if (IsNew) {
      const IncludedFile *File = P.includedAs(SM.getFileEntryRefForID(ID));
      // The check on launches looks into the functions that a launch is
      // followed by.
      bool ReadsAll = !P.SkipsBodies || PP.isMacroDefined("CUDART_VERSION");
      Entry->second = !File || File->IsSystem || !(ReadsAll || P.wants(File));
    }
    return Entry->second;
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    P.HasStrayed = Arms->hasStrayed();
    const Outline &Includes = *P.Job.Includes;
    bool HasProjectHeaders =
        llvm::any_of(Includes.Files, [&](const IncludedFile &File) {
          const LoadedFile *Loaded =
              File.IsSystem ? nullptr : P.Files.open(File.Path)->Loaded;
          return !File.IsSystem && !(Loaded && Loaded->IsRuntime) &&
                 !StringRef(File.Path).ends_with(NvccShimPath) &&
                 isIncluded(kindOf(File.Path));
        });
    auto Describe = [&](FileEntryRef Entry) { return P.describe(Entry); };
    auto Varies = [&](StringRef Name) {
      return llvm::binary_search(Includes.VaryingMacros, Name);
    };
    P.Found = gatherFacts(AST, PP,
                          {P.Parsed, Describe, Varies, false,
                           P.Parsed == Form::Debug, HasProjectHeaders});
  }

private:
  FormParse &P;
  Preprocessor &PP;
  const SourceManager &SM;
  const ArmWatcher *Arms;
  llvm::DenseMap<FileID, bool> Skips;
};

class Action : public ASTFrontendAction {
public:
  explicit Action(FormParse &P) : P(P) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    return std::make_unique<Consumer>(P, CI.getPreprocessor());
  }

private:
  FormParse &P;
};

void run(FormParse &P, StringRef Preamble) {
  auto Prepare = [&](CompilerInvocation &CI) {
    CI.getFrontendOpts().SkipFunctionBodies = true;
    CI.getPreprocessorOpts().ImplicitPCHInclude = Preamble;
    CI.getPreprocessorOpts().DisablePCHOrModuleValidation =
        DisableValidationForModuleKind::PCH;
    return std::make_unique<Action>(P);
  };
  P.Errors.clear();
  runClang({P.command(), P.Job.Forms->HostSide,
            withPreambleSource(P.Files.view(P.command().Folder, false)),
            Prepare, P.Errors});
  // Headers that the unit does not include may clash with its names.
  if (!Preamble.empty() && (P.HasStrayed || !P.Errors.empty()))
    run(P, "");
}

} // namespace

bool ParseJob::needsRelease() const {
  return llvm::any_of(Wanted, std::mem_fn(&IncludedFile::HasReleaseCode));
}

bool ParsedUnit::hasFailed() const {
  return llvm::any_of(
      Errors, [](const Complaint &C) { return C.Level == Complaint::Fatal; });
}

ParsedUnit parse(const ParseJob &Job, Snapshot &Files, Preambles *Shared,
                 bool SkipsBodies) {
  ParsedUnit Result;
  for (Form Parsed : {Form::Debug, Form::Release}) {
    if (Parsed == Form::Release && (!Job.needsRelease() || Result.hasFailed()))
      break;
    FormParse P = {Job, Parsed, Files, SkipsBodies};
    run(P, Shared ? Shared->pathFor(P.command(), Job.Forms->HostSide) : "");
    (Parsed == Form::Debug ? Result.Debug : Result.Release) =
        std::move(P.Found);
    llvm::append_range(Result.Errors, P.Errors);
  }
  reconcile(Result.Debug, Result.Release);
  return Result;
}

} // namespace assert_tidy
