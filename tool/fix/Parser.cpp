#include "fix/Parser.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace assert_tidy {
namespace {

Place spellingOf(const SourceManager &SM, SourceLocation Loc,
                 const SubjectMap &Subjects) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  return {Subjects.lookup(SM.getFileEntryForID(File)), Offset};
}

class ErrorCollector : public DiagnosticConsumer {
public:
  explicit ErrorCollector(const SubjectMap &Subjects) : Subjects(Subjects) {}

  void BeginSourceFile(const LangOptions &, const Preprocessor *) override {
    Started = true;
  }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &D) override {
    llvm::SmallString<128> Message;
    D.FormatDiagnostic(Message);
    // The driver objects to GCC's flags, and the parse is none the worse.
    if (!D.hasSourceManager() || D.getLocation().isInvalid()) {
      Collecting = false;
      if (Level >= DiagnosticsEngine::Error)
        DriverError = std::string(Message);
      if (Level == DiagnosticsEngine::Fatal ||
          (Level == DiagnosticsEngine::Error && Started))
        Errors.push_back({"clang", DriverError, {}});
      return;
    }
    const SourceManager &SM = D.getSourceManager();
    if (Level != DiagnosticsEngine::Note) {
      // The check on throws reports these, and a NOLINT may have accepted one.
      Collecting = Level >= DiagnosticsEngine::Error &&
                   D.getID() != diag::err_cuda_device_exceptions;
      if (Collecting)
        Errors.push_back({SM.getFileLoc(D.getLocation()).printToString(SM),
                          std::string(Message),
                          {}});
    }
    for (SourceLocation Loc = D.getLocation(); Collecting;
         Loc = SM.getImmediateExpansionRange(Loc).getBegin()) {
      if (Place P = spellingOf(SM, Loc, Subjects); P.In)
        Errors.back().Places.push_back(P);
      if (Loc.isFileID())
        break;
    }
  }

  std::vector<CompileError> Errors;
  std::string DriverError;

private:
  const SubjectMap &Subjects;
  bool Started = false, Collecting = false;
};

/// What one parse gathers, from the preprocessor to the end of the unit.
struct Session {
  const ProjectFiles &Files;
  const ParseRequest &Request;
  llvm::function_ref<void(const ParsedUnit &)> Visit;
  SubjectMap All, Included;
  std::vector<Place> Expansions;
  bool Finished = false;
};

class Recorder : public PPCallbacks {
public:
  Recorder(Session &S, const SourceManager &SM) : S(S), SM(SM) {}

  void LexedFileChanged(FileID ID, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (auto Found = S.All.find(SM.getFileEntryForID(ID)); Found != S.All.end())
      S.Included.insert(*Found);
  }

  void MacroExpands(const clang::Token &Name, const MacroDefinition &,
                    SourceRange, const MacroArgs *) override {
    if (Name.getLocation().isMacroID())
      if (Place P = spellingOf(SM, Name.getLocation(), S.All); P.In)
        S.Expansions.push_back(P);
  }

private:
  Session &S;
  const SourceManager &SM;
};

class Consumer : public ASTConsumer {
public:
  Consumer(Session &S, Preprocessor &PP) : S(S), PP(PP) {}

  bool shouldSkipFunctionBody(Decl *D) override {
    const SourceManager &SM = PP.getSourceManager();
    auto [ID, Offset] = SM.getDecomposedExpansionLoc(D->getLocation());
    const SourceFile *In = S.All.lookup(SM.getFileEntryForID(ID));
    if (!In && SM.isInSystemHeader(D->getLocation()))
      return true;
    if (!S.Request.Bodies ||
        (S.Request.WholeMainFile && ID == SM.getMainFileID()))
      return false;
    if (!In) {
      OptionalFileEntryRef Entry = SM.getFileEntryRefForID(ID);
      const LoadedFile *File =
          Entry ? S.Files.find(SM.getFileManager().getCanonicalName(*Entry))
                : nullptr;
      return !File || !S.Request.Bodies->isNeeded(File->Tokens, Offset);
    }
    const Draft *Edited = S.Request.DraftOf ? S.Request.DraftOf(*In) : nullptr;
    return !S.Request.Bodies->isNeeded(*In->File,
                                       Edited ? Edited->Back(Offset) : Offset);
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    S.Visit({AST, PP, S.Included, S.Expansions});
    S.Finished = true;
  }

private:
  Session &S;
  Preprocessor &PP;
};

class Action : public ASTFrontendAction {
public:
  explicit Action(Session &S) : S(S) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    CI.getPreprocessor().addPPCallbacks(
        std::make_unique<Recorder>(S, CI.getSourceManager()));
    return std::make_unique<Consumer>(S, CI.getPreprocessor());
  }

private:
  Session &S;
};

/// Lets a function adjust the invocation that the driver made.
class Factory : public tooling::FrontendActionFactory {
public:
  using Prepare =
      llvm::function_ref<std::unique_ptr<FrontendAction>(CompilerInvocation &)>;
  explicit Factory(Prepare Make) : Make(Make) {}

  bool runInvocation(std::shared_ptr<CompilerInvocation> Invocation,
                     FileManager *Files,
                     std::shared_ptr<PCHContainerOperations> Containers,
                     DiagnosticConsumer *Diagnostics) override {
    Invocation->getFrontendOpts().SkipFunctionBodies = true;
    Invocation->getDiagnosticOpts().ShowCarets = false;
    Invocation->getDiagnosticOpts().ErrorLimit = 0;
    Invocation->getLangOpts().SpellChecking = false;
    Pending = Make(*Invocation);
    return FrontendActionFactory::runInvocation(
        std::move(Invocation), Files, std::move(Containers), Diagnostics);
  }

  std::unique_ptr<FrontendAction> create() override {
    return std::move(Pending);
  }

private:
  Prepare Make;
  std::unique_ptr<FrontendAction> Pending;
};

std::vector<std::string> commandLine(const Unit &U, const ParseRequest &Request,
                                     StringRef File) {
  std::vector<std::string> Words = {U.Flags.front(), "-Wno-everything"};
  for (StringRef Flag : llvm::drop_begin(U.Flags))
    // The one warning kept says that C's static_assert must not be used.
    if (!(Flag.starts_with("-W") || Flag.starts_with("-pedantic") ||
          Flag.starts_with("-save-temps") || Flag.starts_with("-mtune=")) ||
        Flag.starts_with("-Wp,") || Flag == "-Wdeclaration-after-statement")
      Words.push_back(Flag.str());
    else if (Flag == "-Werror=declaration-after-statement")
      Words.emplace_back("-Wdeclaration-after-statement");
  Words.insert(Words.end(),
               {"-fsyntax-only", "-resource-dir=" CLANG_RESOURCE_DIR,
                Request.IsRelease ? "-DNDEBUG" : "-UNDEBUG"});
  // Each of these would otherwise show only at link time.
  if (Request.IsRelease)
    Words.insert(Words.end(),
                 {"-Werror=implicit-function-declaration",
                  "-Werror=undefined-internal", "-Werror=undefined-inline"});
  if (U.isCuda())
    Words.emplace_back(Request.HostSide ? "--cuda-host-only"
                                        : "--cuda-device-only");
  Words.push_back(File.str());
  return Words;
}

llvm::IntrusiveRefCntPtr<FileManager> fileManager(const Unit &U,
                                                  ArrayRef<NewFile> NewFiles) {
  auto Overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::createPhysicalFileSystem().release());
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const NewFile &File : NewFiles)
    Memory->addFile(File.Path, 0, llvm::MemoryBuffer::getMemBuffer(File.Text));
  if (!NewFiles.empty())
    Overlay->pushOverlay(Memory);
  (void)Overlay->setCurrentWorkingDirectory(U.Folder);
  return llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Overlay);
}

bool run(std::vector<std::string> Words, FileManager &Files,
         DiagnosticConsumer &Diagnostics, Factory::Prepare Make) {
  Factory F(Make);
  tooling::ToolInvocation Invocation(
      std::move(Words), &F, &Files, std::make_shared<PCHContainerOperations>());
  Invocation.setDiagnosticConsumer(&Diagnostics);
  return llvm::CrashRecoveryContext().RunSafely([&] { Invocation.run(); });
}

} // namespace

std::vector<CompileError>
parse(const ProjectFiles &Files, const ParseRequest &Request,
      llvm::function_ref<void(const ParsedUnit &)> Visit) {
  const Unit &U = *Request.Command;
  if (!U.Problem.empty())
    return {{U.File, U.Problem, {}}};
  llvm::IntrusiveRefCntPtr<FileManager> Manager =
      fileManager(U, Request.NewFiles);
  Session S = {Files, Request, Visit, SubjectMap(), SubjectMap(), {}};
  ErrorCollector Diagnostics(S.All);
  bool Survived =
      run(commandLine(U, Request, U.File), *Manager, Diagnostics,
          [&](CompilerInvocation &CI) {
            PreprocessorOptions &Options = CI.getPreprocessorOpts();
            for (const LoadedFile *File : Files.targets())
              if (OptionalFileEntryRef Entry =
                      Manager->getOptionalFileRef(File->Found.Path)) {
                S.All[&Entry->getFileEntry()] = &*File->Target;
                const Draft *Edited =
                    Request.DraftOf ? Request.DraftOf(*File->Target) : nullptr;
                StringRef Text = Edited ? Edited->Text : File->Text;
                Options.addRemappedFile(
                    File->Found.Path,
                    llvm::MemoryBuffer::getMemBuffer(Text, File->Found.Path)
                        .release());
              }
            // One precompiled header serves the debug and the release parse.
            Options.ImplicitPCHInclude = Request.Preamble;
            Options.DisablePCHOrModuleValidation =
                DisableValidationForModuleKind::PCH;
            return std::make_unique<Action>(S);
          });
  if (!S.Finished)
    Diagnostics.Errors.push_back(
        {U.File, Survived ? Diagnostics.DriverError : "clang crashed", {}});
  return std::move(Diagnostics.Errors);
}

bool knowsTarget(const Unit &Command) {
  NewFile Empty = {
      joinPath(Command.Folder, llvm::sys::path::filename(Command.File)), ""};
  SubjectMap None;
  ErrorCollector Diagnostics(None);
  run(commandLine(Command, {&Command}, Empty.Path),
      *fileManager(Command, Empty), Diagnostics, [](CompilerInvocation &CI) {
        CI.getPreprocessorOpts().Includes.clear();
        return std::make_unique<PreprocessOnlyAction>();
      });
  return !StringRef(Diagnostics.DriverError).contains("unknown target CPU");
}

bool precompile(const Unit &Command, bool HostSide, StringRef Input,
                StringRef Output) {
  SubjectMap None;
  ErrorCollector Diagnostics(None);
  return run(commandLine(Command, {&Command, false, HostSide}, Input),
             *fileManager(Command, {}), Diagnostics,
             [&](CompilerInvocation &CI) {
               CI.getFrontendOpts().OutputFile = Output;
               CI.getFrontendOpts().UseTemporary = false;
               CI.getFrontendOpts().ProgramAction = frontend::GeneratePCH;
               // The project's own -include files may be among those edited.
               llvm::erase_if(CI.getPreprocessorOpts().Includes,
                              [](StringRef Name) {
                                return !Name.starts_with("__clang_cuda");
                              });
               return std::make_unique<GeneratePCHAction>();
             }) &&
         Diagnostics.Errors.empty() && llvm::sys::fs::exists(Output);
}

} // namespace assert_tidy
