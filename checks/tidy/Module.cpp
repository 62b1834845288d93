// The clang-tidy module. The checks' fixes share their #include lines, so the
// first check that is enabled reports for all that are.
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "project/Settings.h"
#include "tidy/LlvmCompat.h"
#include "tidy/UnitReview.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace assert_tidy {
namespace {

class Recorder : public PPCallbacks {
public:
  Recorder(Preprocessed &Out, const SourceManager &SM) : Out(Out), SM(SM) {}

  void InclusionDirective(SourceLocation, const clang::Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (File && !SrcMgr::isSystem(Kind))
      Out.Included.insert(*File);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation Endif) override {
    if (!SM.isInSystemHeader(Range.getBegin()))
      Out.Skipped.emplace_back(Range.getBegin(), Endif);
  }

private:
  Preprocessed &Out;
  const SourceManager &SM;
};

class AssertsCheck : public tidy::ClangTidyCheck {
public:
  AssertsCheck(StringRef Name, tidy::ClangTidyContext *Tidy)
      : ClangTidyCheck(Name, Tidy), Tidy(*Tidy),
        Reports(Name == llvm::find_if(AllChecks, [&](const CheckRow &Other) {
                          return Other.Name == Name ||
                                 Tidy->isCheckEnabled(Other.Name);
                        })->Name) {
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
      PP->addPPCallbacks(
          std::make_unique<Recorder>(Seen, PP->getSourceManager()));
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    if (Reports)
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    if (Error E = reviewUnit(Tidy, *Match.Context, *PP, Seen))
      configurationDiag("%0", DiagnosticIDs::Error) << toString(std::move(E));
  }

private:
  tidy::ClangTidyContext &Tidy;
  bool Reports;
  llvm::StringMap<std::string> Values;
  Preprocessor *PP = nullptr;
  Preprocessed Seen;
};

class AssertsModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    for (const CheckRow &Check : AllChecks)
      Factories.registerCheck<AssertsCheck>(Check.Name);
  }
};

const tidy::ClangTidyModuleRegistry::Add<AssertsModule>
    Registration("asserts-module",
                 "Bans the asserts that release builds drop.");

} // namespace
} // namespace assert_tidy
