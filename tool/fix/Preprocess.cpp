#include "fix/Preprocess.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace assert_tidy {
namespace {

uint64_t hashOfDefinition(const MacroInfo &Macro) {
  uint64_t Hash = hashOf(Macro.isFunctionLike(), Macro.getNumParams());
  for (const clang::Token &T : Macro.tokens())
    Hash = T.isLiteral() && T.getLiteralData()
               ? mixHash(Hash, StringRef(T.getLiteralData(), T.getLength()))
           : T.getIdentifierInfo()
               ? mixHash(Hash, T.getIdentifierInfo()->getName())
               : mixHash(Hash, T.getKind());
  return Hash;
}

/// Whether it does more than `(void)x`, `sizeof(x)` or `do {} while (0)`.
bool isActive(const MacroInfo &Macro, bool IsSystem) {
  ArrayRef<clang::Token> Tokens = Macro.tokens();
  if (llvm::any_of(Tokens,
                   [](const clang::Token &T) {
                     return T.isOneOf(tok::kw_sizeof, tok::kw_void);
                   }) &&
      llvm::none_of(Tokens,
                    [](const clang::Token &T) {
                      return T.isOneOf(tok::kw_if, tok::kw_return);
                    }) &&
      Tokens.size() < 16)
    return false;
  return llvm::any_of(Tokens, [&](const clang::Token &T) {
    return T.isOneOf(tok::kw_return, tok::kw_goto, tok::kw_throw) ||
           (T.is(tok::identifier) &&
            (!IsSystem || Macro.getParameterNum(T.getIdentifierInfo()) >= 0));
  });
}

class Recorder : public PPCallbacks {
public:
  Recorder(PreprocessedForm &Out, Preprocessor &PP, const Snapshot &Files,
           StringRef Folder)
      : Out(Out), SM(PP.getSourceManager()), Files(Files), Folder(Folder) {}

  void LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::ExitFile)
      return leave();
    OptionalFileEntryRef Entry = SM.getFileEntryRefForID(ID);
    Inclusion In = {Entry ? Files.find(Entry->getUniqueID()) : nullptr};
    In.IsSystem = SrcMgr::isSystem(Kind) &&
                  !(In.File && In.File->Loaded && In.File->Loaded->IsLibrary);
    // The same header declares other things inside another namespace.
    if (!Open.empty() && !In.IsSystem && Open.back().File) {
      unsigned Line = SM.getSpellingLineNumber(SM.getIncludeLoc(ID));
      In.Nesting =
          llvm::binary_search(Open.back().File->skeleton().NestedLines, Line)
              ? hashOf(Open.back().File->Path, Line)
              : Open.back().Nesting;
    }
    if (In.File)
      note(*Entry, In.File);
    Open.push_back(std::move(In));
  }

  void FileSkipped(const FileEntryRef &Entry, const clang::Token &,
                   SrcMgr::CharacteristicKind) override {
    if (const SnapshotFile *File = Files.find(Entry.getUniqueID()))
      note(Entry, File);
  }

  void InclusionDirective(SourceLocation, const clang::Token &, StringRef Name,
                          bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (File && IsAngled && SrcMgr::isSystem(Kind) && !Open.empty() &&
        !Open.back().IsSystem)
      Out.SystemIncludes.insert(Name);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation Endif) override {
    if (LineRange Lines = {SM.getSpellingLineNumber(Range.getBegin()) + 1,
                           SM.getSpellingLineNumber(Endif) - 1};
        Lines.First <= Lines.Last)
      Open.back().Skipped.push_back(Lines);
  }

  void MacroDefined(const clang::Token &Name,
                    const MacroDirective *Directive) override {
    const MacroInfo &Macro = *Directive->getMacroInfo();
    bool IsSystem = Open.back().File
                        ? Open.back().IsSystem
                        : !SM.isWrittenInCommandLineFile(Name.getLocation());
    PreprocessedForm::MacroNote &Note =
        Out.Macros[Name.getIdentifierInfo()->getName()];
    uint64_t Hash = hashOfDefinition(Macro);
    if (auto Place = llvm::lower_bound(Note.Definitions, Hash);
        Place == Note.Definitions.end() || *Place != Hash)
      Note.Definitions.insert(Place, Hash);
    Note.IsActive |= isActive(Macro, IsSystem);
    if (IsSystem)
      return;
    Ours[Name.getIdentifierInfo()->getName()] = &Macro;
    for (const clang::Token &T : Macro.tokens())
      if (T.is(tok::identifier))
        Note.Words.push_back(T.getIdentifierInfo()->getName().str());
  }

  void MacroUndefined(const clang::Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    // A header may use a macro that is gone by its end.
    Open.back().Undefined += meaningOf(Name.getIdentifierInfo()->getName(), 0);
    Ours.erase(Name.getIdentifierInfo()->getName());
  }

  void EndOfMainFile() override {
    while (!Open.empty())
      leave();
  }

private:
  struct Inclusion {
    const SnapshotFile *File;
    bool IsSystem = false;
    uint64_t Nesting = 0, Undefined = 0;
    LineSet Skipped = {};
  };

  void note(FileEntryRef Entry, const SnapshotFile *File) {
    StringRef Name = Entry.getNameAsRequested();
    Out.Opened[Name.starts_with("/") ? Name.str() : joinPath(Folder, Name)] =
        File;
  }

  /// 0 unless the word is a macro of the project's.
  uint64_t meaningOf(StringRef Word, int Depth) {
    constexpr int MaxDepth = 3;
    const MacroInfo *Macro = Ours.lookup(Word);
    if (!Macro)
      return 0;
    uint64_t Hash = hashOf(Word, hashOfDefinition(*Macro));
    for (const clang::Token &T : Macro->tokens())
      if (Depth < MaxDepth && T.is(tok::identifier))
        Hash += meaningOf(T.getIdentifierInfo()->getName(), Depth + 1);
    return Hash;
  }

  void leave() {
    Inclusion In = Open.pop_back_val();
    if (!Open.empty())
      Open.back().Undefined += In.Undefined;
    if (!In.File)
      return;
    PreprocessedForm::File &File = Out.Files[In.File];
    LineSet Before =
        std::exchange(File.Skipped, intersect(File.Skipped, In.Skipped));
    File.IsSystem &= In.IsSystem;
    // A guarded header that is entered again adds nothing.
    if (In.IsSystem ||
        (!contains(Before, AllLines.Last) &&
         intersect(complement(In.Skipped), In.File->skeleton().CodeLines)
             .empty()))
      return;
    uint64_t Context = In.Nesting + In.Undefined;
    for (StringRef Word : In.File->skeleton().Words)
      Context += meaningOf(Word, 0);
    File.Context = hashOf(File.Context, Context);
  }

  PreprocessedForm &Out;
  const SourceManager &SM;
  const Snapshot &Files;
  StringRef Folder;
  SmallVector<Inclusion, 16> Open;
  llvm::StringMap<const MacroInfo *> Ours;
};

class Action : public PreprocessOnlyAction {
public:
  Action(PreprocessedForm &Out, const Snapshot &Files, StringRef Folder)
      : Out(Out), Files(Files), Folder(Folder) {}

  bool BeginSourceFileAction(CompilerInstance &CI) override {
    CI.getPreprocessor().addPPCallbacks(
        std::make_unique<Recorder>(Out, CI.getPreprocessor(), Files, Folder));
    return true;
  }

private:
  PreprocessedForm &Out;
  const Snapshot &Files;
  StringRef Folder;
};

} // namespace

PreprocessedForm preprocess(const Unit &Command, bool HostSide, Snapshot &Files,
                            bool ReadsAll) {
  PreprocessedForm Out;
  auto Prepare = [&](CompilerInvocation &) {
    // Where the driver looked for a toolchain is no input of the unit's.
    Out.Misses.clear();
    return std::make_unique<Action>(Out, Files, Command.Folder);
  };
  runClang({Command, HostSide,
            Files.view(Command.Folder, !ReadsAll, &Out.Misses), Prepare,
            Out.Failure});
  llvm::erase_if(Out.Failure, [](const Complaint &C) {
    return C.Level != Complaint::Fatal;
  });
  return Out;
}

} // namespace assert_tidy
