// The clang-tidy module. The checks' fixes share their #include lines, so the
// first check that is enabled reports for all that are.
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tidy/Diagnostics.h"
#include "tidy/LlvmCompat.h"
#include "tidy/UnitFiles.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace assert_tidy {
namespace {

using FileList = llvm::SmallSetVector<FileEntryRef, 16>;

class IncludeRecorder : public PPCallbacks {
public:
  explicit IncludeRecorder(FileList &Files) : Files(Files) {}

  void InclusionDirective(SourceLocation, const clang::Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (File && !SrcMgr::isSystem(Kind))
      Files.insert(*File);
  }

private:
  FileList &Files;
};

class AssertsCheck : public tidy::ClangTidyCheck {
public:
  AssertsCheck(StringRef Name, tidy::ClangTidyContext *Tidy)
      : ClangTidyCheck(Name, Tidy), Tidy(*Tidy),
        Reports(Name == *llvm::find_if(CheckNames, [&](StringRef Other) {
                  return Other == Name || Tidy->isCheckEnabled(Other);
                })) {
    // Asking for an option is what makes --verify-config accept it.
    for (const auto &[Option, Default] : Settings::defaults())
      if (auto [Check, Local] = Option.split('.'); Check == Name)
        Values[Local] = Options.get(Local, Default);
  }

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Map) override {
    for (const auto &[Local, Value] : Values)
      Options.store(Map, Local, Value);
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *Main,
                           Preprocessor *) override {
    PP = Main;
    if (Reports)
      PP->addPPCallbacks(std::make_unique<IncludeRecorder>(Included));
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    if (Reports)
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    if (Error E = run(*Match.Context))
      configurationDiag("%0", DiagnosticIDs::Error) << toString(std::move(E));
  }

private:
  Error run(ASTContext &AST) {
    SourceManager &SM = AST.getSourceManager();
    OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID());
    if (!Main)
      return Error::success();
    Included.insert(*Main);
    UnitFiles Files(Tidy, SM);
    // An editor shows the diagnostics of the open file alone.
    bool InEditor = Tidy.areDiagsSelfContained();
    for (FileEntryRef File :
         InEditor ? ArrayRef(*Main) : Included.getArrayRef())
      if (Error E = Files.consider(File))
        return E;
    if (Files.subjects().empty())
      return Error::success();

    Survey Seen = survey(AST, *PP, Files.subjects(), /*Partial=*/!InEditor);
    if (llvm::all_of(Seen, [](const auto &Entry) {
          return Entry.second.Contexts.empty() && Entry.second.Cuda.empty();
        }))
      return Error::success();
    agreeOnExceptions(Files, Seen);
    MacroTable Code(Files.sources(Included.getArrayRef(), Seen),
                    Files.inOrder().back().first.Config->Macros);
    DebugNames Names(Code);
    for (const auto &[S, File] : Files.inOrder()) {
      if (Error E = checkHouseMacros(*S.Config, Code))
        return E;
      std::vector<Finding> Findings = review(S, Seen[&S], Code, Names);
      if (!hasRuntime(S.RuntimeDir))
        llvm::for_each(Findings, std::mem_fn(&Finding::withholdRuntimeFixes));
      FileID ID = File == *Main ? SM.getMainFileID() : SM.translateFile(File);
      if (ID.isValid())
        diagnose(Tidy, *S.File, SM.getLocForStartOfFile(ID),
                 std::move(Findings));
    }
    return Error::success();
  }

  /// A header must get the same fix from units with and without exceptions.
  static void agreeOnExceptions(const UnitFiles &Files, Survey &Seen) {
    std::optional<bool> Mixed;
    for (auto &[S, Read] : Seen)
      for (auto &Where : Read.Contexts)
        if (Read.Partial && Where && Where->NoThrow.empty()) {
          if (!Mixed)
            Mixed = Files.someUnitLacksExceptions();
          if (*Mixed)
            Where->NoThrow = "some files are compiled without exceptions";
        }
  }

  tidy::ClangTidyContext &Tidy;
  bool Reports;
  llvm::StringMap<std::string> Values;
  Preprocessor *PP = nullptr;
  FileList Included;
};

class AssertsModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    for (StringRef Name : CheckNames)
      Factories.registerCheck<AssertsCheck>(Name);
  }
};

const tidy::ClangTidyModuleRegistry::Add<AssertsModule>
    Registration("asserts-module",
                 "Bans the asserts that release builds drop.");

} // namespace
} // namespace assert_tidy
