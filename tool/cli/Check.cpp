// assert-tidy check
#include "cli/Analysed.h"
#include "cli/Commands.h"
#include "cli/NolintAudit.h"
#include "cli/Options.h"
#include "cli/TokenReview.h"
#include "support/Forever.h"
#include "tokens/PlainEffects.h"
#include "workspace/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"
#include <atomic>

namespace assert_tidy {

cl::SubCommand
    CheckCommand("check",
                 "Report the asserts that release builds drop; needs no build");

namespace {

PathsOption Paths(CheckCommand);
FormatOption OutputFormat(CheckCommand);
Flag ListFiles(CheckCommand, "list-files",
               "List each source file, whether it is in scope, and why");
Flag Statistics(CheckCommand, "statistics",
                "Print counts by macro and by folder in place of the findings");
Flag NoBaseline(CheckCommand, "no-baseline",
                "Report the asserts in the baseline too");
Flag UnusedNolint(
    CheckCommand, "unused-nolint",
    "Also report suppressions of our checks that suppress nothing");
Flag
    RequireReason(CheckCommand, "require-reason",
                  "Also report suppressions of our checks that give no reason");
TextOption AddNolint(CheckCommand, "add-nolint", "REASON",
                     "Suppress each finding with a comment that gives REASON");
TextOption StdinFilename(CheckCommand, "stdin-filename", "PATH",
                         "Check standard input as if it were the file PATH");

int listFiles(Workspace &Space) {
  std::mutex Lock;
  std::map<std::string, ScopeVerdict> Verdicts;
  Space.walk(Paths, Reach::Everywhere, [&](FoundFile File, StringRef) {
    if (File.Scope.InScope && !File.Rules->runs(CheckId::Strippable))
      File.Scope = {false, "Checks turns " + StrippableName.str() + " off"};
    std::lock_guard Guard(Lock);
    Verdicts.emplace(std::move(File.Shown), std::move(File.Scope));
  });
  for (const auto &[Shown, Scope] : Verdicts)
    llvm::outs() << printable(Shown)
                 << (Scope.InScope ? ": in scope: " : ": exempt: ")
                 << printable(Scope.Why) << '\n';
  return Space.finish(Clean);
}

class Checker {
public:
  explicit Checker(Workspace &Space) : Space(Space), Out(OutputFormat) {}

  void checkPaths() {
    if (!AddNolint.empty())
      Compiled.emplace(Space, Paths);
    Space.walk(Paths, Reach::Project,
               [&](const FoundFile &File, StringRef Text) {
                 if (!File.Scope.InScope)
                   Space.countExempt(File, Text);
                 else if (Error E = check(File, Text))
                   Space.fail(File.Shown, std::move(E));
               });
  }

  void checkStandardInput() {
    auto Input = llvm::MemoryBuffer::getSTDIN();
    if (!Input)
      return Space.fail("standard input",
                        llvm::errorCodeToError(Input.getError()));
    std::optional<FoundFile> File = Space.describe(StdinFilename);
    if (File)
      Space.weigh(*File, (*Input)->getBuffer());
    if (!File || !File->Scope.InScope)
      return;
    if (wantsFixes())
      checkWithFixes(*File, (*Input)->getBuffer());
    else if (Error E = check(*File, (*Input)->getBuffer()))
      Space.fail(File->Shown, std::move(E));
  }

  static bool wantsFixes() {
    return OutputFormat == Format::Sarif && !Statistics && AddNolint.empty();
  }

  /// Takes what `ProjectFiles` does, to say which files.
  template <typename... Arguments> void checkWithFixes(Arguments &&...Which) {
    ProjectFiles &Files = forever<ProjectFiles>(
        Space, Which..., [&](const LoadedFile &File, StringRef Text) {
          if (File.IsTarget && !File.findings())
            report(File.Found, Text, {}, nullptr);
        });
    reviewByTokens(Space, Files,
                   [&](const LoadedFile &File, std::vector<Finding> Findings) {
                     report(File.Found, File.text(), std::move(Findings),
                            &File.Tokens);
                   });
  }

  int finish() const {
    if (!AddNolint.empty()) {
      llvm::errs() << "Suppressed " << counted(Counted, "assert") << ".\n";
      return Space.finish(reportEffects(Out));
    }
    if (Statistics)
      printStatistics();
    else
      Out.print(llvm::outs());
    llvm::outs().flush();
    if (!Wrappers.empty())
      printWarning("Release builds may drop these macros too, whose uses were "
                   "not checked: " +
                   llvm::join(Wrappers, ", ") +
                   ". List each in ExtraMacros, as 'assert-tidy init' does, or "
                   "in IgnoredMacros");
    if (StdinFilename.empty() && !Space.hasFailed())
      printClosingLine();
    return Space.finish(Out.findings() || Counted ? FindingsRemain : Clean);
  }

private:
  void printClosingLine() const {
    size_t Findings = Out.findings() + Counted;
    std::string Line =
        !Findings ? Space.whyNoFinding(Checked)
                  : counted(Findings, "finding") + " in " +
                        (Statistics ? "all" : counted(Out.files(), "file")) +
                        ". 'assert-tidy fix' rewrites asserts. " +
                        Space.whatWasKeptOut();
    llvm::errs() << StringRef(Line).rtrim().str() + "\n";
  }

  Error check(const FoundFile &File, StringRef Text) {
    Expected<std::vector<Site>> Sites =
        scan(Text, File.Rules->Config.Macros, [&](StringRef Name) {
          std::lock_guard Guard(Lock);
          Wrappers.insert(printable(Name));
        });
    // Where the check is off, the scan is only for the count.
    if (!Sites && !File.Rules->runs(CheckId::Strippable)) {
      consumeError(Sites.takeError());
      return Error::success();
    }
    if (!Sites)
      return Sites.takeError();
    Space.count(File.Rules->dropAccepted(File.Path, Text, *Sites));
    if (!AddNolint.empty()) {
      ++Checked;
      std::vector<Site> Effects = Compiled->takeEffects(File, Text, *Sites);
      // A comment covers its whole line.
      llvm::erase_if(*Sites, [&](const Site &S) {
        return llvm::any_of(Effects, [&](const Site &E) {
          return lineStart(Text, E.Offset) == lineStart(Text, S.Offset);
        });
      });
      Out.add({File.Shown, Text, findingsAt(Effects)});
      Counted += Sites->size();
      return Sites->empty() ? Error::success()
                            : replaceFile(File.Path, Text,
                                          suppressAll(Text, *Sites, AddNolint));
    }
    if (Statistics) {
      count(File, *Sites);
      return Error::success();
    }
    std::vector<Finding> Findings(Sites->size());
    for (auto [F, S] : llvm::zip(Findings, *Sites))
      F = findingAt(S, hasPlainEffect(Text, S));
    report(File, Text, std::move(Findings), nullptr);
    return Error::success();
  }

  void report(const FoundFile &File, StringRef Text,
              std::vector<Finding> Findings, const Source *Reviewed) {
    ++Checked;
    const Settings &Config = File.Rules->Config;
    if (Audit Wanted = {UnusedNolint, RequireReason || Config.RequireReason};
        Wanted.Unused || Wanted.Unexplained) {
      llvm::append_range(Findings, auditSuppressions(Text, Config, Wanted));
      llvm::stable_sort(Findings, [](const Finding &A, const Finding &B) {
        return A.Offset < B.Offset;
      });
    }
    Out.add({pathIn(OutputFormat, File), Text, Findings, Reviewed});
  }

  void count(const FoundFile &File, ArrayRef<Site> Sites) {
    ++Checked;
    Counted += Sites.size();
    StringRef Folder =
        StringRef(File.Shown).take_front(File.Shown.rfind('/') + 1);
    std::lock_guard Guard(Lock);
    for (const Site &S : Sites) {
      ++ByMacro[S.Name];
      ++ByFolder[Folder.empty() ? "./" : Folder.str()];
    }
  }

  void printStatistics() const {
    for (const auto *Counts : {&ByMacro, &ByFolder}) {
      std::vector<std::pair<std::string, size_t>> Rows(Counts->begin(),
                                                       Counts->end());
      llvm::stable_sort(Rows, [](const auto &A, const auto &B) {
        return A.second > B.second;
      });
      for (const auto &[Name, Count] : Rows)
        llvm::outs() << llvm::format_decimal(Count, 7) << "  "
                     << printable(Name) << '\n';
      llvm::outs() << (Rows.empty() ? "" : "\n");
    }
    llvm::outs() << llvm::format_decimal(Counted, 7) << "  in all ["
                 << StrippableName << "]\n";
  }

  Workspace &Space;
  Report Out;
  std::optional<Analysed> Compiled;
  std::atomic<size_t> Checked = 0, Counted = 0;
  std::mutex Lock;
  std::map<std::string, size_t> ByMacro, ByFolder;
  std::set<std::string> Wrappers;
};

StringRef whyOptionsClash() {
  bool NamesStdin = llvm::is_contained(Paths, "-");
  if (NamesStdin && StdinFilename.empty())
    return "to check standard input, give its name with --stdin-filename";
  if (!StdinFilename.empty() &&
      (Paths.size() > NamesStdin || ListFiles || !AddNolint.empty()))
    return "--stdin-filename takes no PATH, --list-files or --add-nolint";
  if ((Statistics || ListFiles) && OutputFormat != Format::Text)
    return "--statistics and --list-files print text only";
  if (AddNolint.getNumOccurrences() && !isValidReason(AddNolint))
    return "--add-nolint needs a reason of one line that can stand in a "
           "comment";
  return "";
}

} // namespace

int runCheck() {
  Workspace Space(/*UseBaseline=*/!NoBaseline);
  if (StringRef Why = whyOptionsClash(); !Why.empty()) {
    Space.fail(Why);
    return Space.finish(Failed);
  }
  if (ListFiles)
    return listFiles(Space);
  Checker Run(Space);
  if (!StdinFilename.empty())
    Run.checkStandardInput();
  else if (Checker::wantsFixes())
    Run.checkWithFixes(Paths, Detail::Outline);
  else
    Run.checkPaths();
  return Run.finish();
}

} // namespace assert_tidy
