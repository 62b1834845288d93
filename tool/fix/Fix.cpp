// assert-tidy fix
#include "cli/Options.h"
#include "fix/Commands.h"
#include "fix/Delivery.h"
#include "fix/Description.h"
#include "fix/DeviceForms.h"
#include "fix/Formatter.h"
#include "fix/Reading.h"
#include "fix/Summary.h"
#include "profile/Budget.h"
#include "verify/KernelCosts.h"
#include "verify/UserTests.h"
#include "verify/Verify.h"
#include "llvm/Support/Format.h"
#include <atomic>
#include <chrono>

namespace assert_tidy {

cl::SubCommand FixCommand("fix", FixHelp);

namespace {

enum class Class {
  Caller,
  Internal,
  Constant,
  Unreachable,
  System,
  Device,
  Host,
  Launch
};

PathsOption Paths(FixCommand);
TextOption BuildPath(FixCommand, "p", "BUILD",
                     "The compile database or its folder; found by itself in "
                     "or below the project's root");
TextOption DebugPath(FixCommand, "debug-db", "BUILD",
                     "The compile database of a debug build, if that sets more "
                     "than the lack of NDEBUG");
FormatOption OutputFormat(FixCommand, /*WithMarkdown=*/true);
Flag Diff(FixCommand, "diff", "Print a unified diff and change nothing");
Flag DryRun(FixCommand, "dry-run", "Print the report and change nothing");
TextOption ExportFixes(FixCommand, "export-fixes", "FILE",
                       "Write the fixes to FILE for clang-apply-replacements");
Flag UnsafeFixes(FixCommand, "unsafe-fixes",
                 "Also rewrite asserts whose failure release code handles, or "
                 "that are costly or have side effects");
TextOption TestCommand(
    FixCommand, "test", "COMMAND",
    "Run COMMAND after the rewrite, and withdraw the fixes that make it fail");
Flag NoVerify(FixCommand, "no-verify",
              "With --dry-run, stop after the analysis");
Flag Timings(FixCommand, "timings",
             "Print how long the analysis and the verification took");
enum class SpeedUp { Cache, Preambles, SharedBodies, Directives };
cl::list<SpeedUp> Without(
    "without", cl::desc("Turn off speed-ups, none of which changes the result"),
    cl::CommaSeparated, cl::sub(FixCommand), cl::cat(ourOptions()),
    cl::values(
        clEnumValN(SpeedUp::Cache, "cache", "Neither read nor write the cache"),
        clEnumValN(SpeedUp::Preambles, "preambles", "Precompile no header"),
        clEnumValN(SpeedUp::SharedBodies, "shared-bodies",
                   "Read a header's functions in every unit"),
        clEnumValN(SpeedUp::Directives, "directives",
                   "Preprocess whole files to compare the two builds")));
Flag SkipLoops(
    FixCommand, "skip-loops",
    "Leave the asserts in loops, and in the small functions that loops call");
Flag Recoverable(FixCommand, "recoverable",
                 "In device code, stop only the thread that fails, so that the "
                 "caller can catch and go on");
cl::list<std::string>
    Profiles("profile",
             cl::desc("An lcov tracefile, by which to leave the asserts that "
                      "cost most; several add up"),
             cl::value_desc("FILE"), cl::sub(FixCommand),
             cl::cat(ourOptions()));
cl::opt<double> Budget(
    "budget",
    cl::desc("How much of the profiled run the checks may cost; 1 by default"),
    cl::value_desc("PERCENT"), cl::init(1), cl::sub(FixCommand),
    cl::cat(ourOptions()));
Flag NoBaseline(FixCommand, "no-baseline",
                "Fix the asserts in the baseline too");
cl::opt<unsigned>
    Jobs("j",
         cl::desc("How many files to parse at once; one a core by default"),
         cl::value_desc("N"), cl::Prefix, cl::sub(FixCommand),
         cl::cat(ourOptions()));
cl::list<Class> Only(
    "only", cl::desc("Fix only these classes"), cl::CommaSeparated,
    cl::sub(FixCommand), cl::cat(ourOptions()),
    cl::values(
        clEnumValN(Class::Caller, "caller", "Checks on what a caller passed"),
        clEnumValN(Class::Internal, "internal", "The library's own invariants"),
        clEnumValN(Class::Constant, "constant",
                   "Those that become static_assert"),
        clEnumValN(Class::Unreachable, "unreachable",
                   "assert(false) and the like"),
        clEnumValN(Class::System, "system",
                   "Checks on an allocation or a system call"),
        clEnumValN(Class::Device, "device",
                   "Asserts and throws in device code"),
        clEnumValN(Class::Host, "host", "Asserts outside device code"),
        clEnumValN(Class::Launch, "launch",
                   "Unchecked launches and synchronisations")));

bool belongsTo(const Finding &F, Class C) {
  if (F.Check == UncheckedLaunchName)
    return C == Class::Launch;
  if (C == Class::Device || C == Class::Host)
    return F.IsDevice == (C == Class::Device);
  return F.Check == StrippableName && C == static_cast<Class>(F.Class);
}

bool isWanted(const Finding &F) {
  return (!F.Against || UnsafeFixes) &&
         !(SkipLoops && F.IsHot && F.Class != Blame::Constant &&
           F.Check == StrippableName && !F.HasEffect) &&
         (Only.empty() ||
          llvm::any_of(Only, [&](Class C) { return belongsTo(F, C); }));
}

/// A bad .clang-format is an error before anything is written.
bool formatAll(Conversion &C, const Workers &Pool, Workspace &Space) {
  std::atomic<bool> Formatted = true;
  Pool.run("Formatting", C.States.size(), [&](size_t I) {
    FileState &State = (C.States.begin() + I)->second;
    if (State.Edited->Edits.empty() || State.Edited->IsFormatted)
      return;
    Draft Edited = *State.Edited;
    if (Error E = formatDraft(*State.File, Edited)) {
      Space.fail(toString(std::move(E)));
      Formatted = false;
    }
    Edited.IsFormatted = true;
    State.Edited = std::make_shared<Draft>(std::move(Edited));
  });
  return Formatted;
}

class Stopwatch {
public:
  void lap(StringRef Phase) {
    auto Now = std::chrono::steady_clock::now();
    if (Timings)
      llvm::errs() << Phase
                   << llvm::format(
                          " took %.2f s.\n",
                          std::chrono::duration<double>(Now - Last).count());
    Last = Now;
  }

private:
  std::chrono::steady_clock::time_point Last = std::chrono::steady_clock::now();
};

StringRef whyOptionsClash(bool Writes) {
  if (Diff && OutputFormat != Format::Text)
    return "--diff fills standard output; for another format use --dry-run";
  if (Budget.getNumOccurrences() && Profiles.empty())
    return "--budget needs --profile";
  if (!(Budget >= 0 && Budget <= 100))
    return "--budget takes a percentage from 0 to 100";
  if (NoVerify && (!DryRun || Diff || !ExportFixes.empty()))
    return "--no-verify goes only with --dry-run";
  return !TestCommand.empty() && !Writes
             ? "--test runs on the written fixes, so it takes no --diff, "
               "--dry-run or --export-fixes"
             : "";
}

/// A bad profile is refused before the slow part.
Error analyse(const ReadingRequest &Request, ProjectFiles &Files,
              Conversion &C) {
  LineCounts Counts;
  for (const std::string &Path : Profiles)
    if (Error E = Counts.read(Path, Files))
      return E;
  HotComments Earlier =
      Profiles.empty() ? HotComments() : reopenHotSites(Files);
  if (Error E = readProject(Request, C); E || !C.Analysed)
    return E;
  if (Recoverable)
    makeRecoverable(C);
  return Profiles.empty()
             ? Error::success()
             : spendBudget(C, Files, Counts, Budget / 100, Earlier);
}

Error verifyAndWeigh(Conversion &C, Analysis &Program, const Cache &Stored,
                     const Workers &Pool) {
  std::map<std::string, size_t> Substitutes;
  bool HasChanged = false;
  if (Error E = verify(C, Program, Stored, Pool).moveInto(Substitutes))
    return E;
  if (Error E = weighKernels(C, Program, Stored, Pool).moveInto(HasChanged))
    return E;
  if (HasChanged)
    if (Error E = verify(C, Program, Stored, Pool).moveInto(Substitutes))
      return E;
  for (const auto &[Why, Count] : Substitutes)
    printWarning("Clang verified " + counted(Count, "unit") +
                 " in their own compiler's place, since " + Why +
                 "; build the project before you commit");
  return Error::success();
}

void writeAndTest(Conversion &C, const Workers &Pool, Workspace &Space) {
  SourceWriter Writer(Space, Pool);
  auto Write = [&](Conversion &Fixes) {
    formatAll(Fixes, Pool, Space);
    Writer.write(Fixes);
  };
  Write(C);
  // A fix in one file may need a fix in another.
  if (Writer.withdrawUnwritten(C))
    Write(C);
  if (!TestCommand.empty())
    if (Error E = runUserTests(TestCommand, C, Write))
      Space.fail(toString(std::move(E)));
  writeSettings(C, Space);
}

ExitCode convert(Workspace &Space) {
  bool Writes = !Diff && !DryRun && ExportFixes.empty();
  if (StringRef Why = whyOptionsClash(Writes); !Why.empty()) {
    Space.fail(Why);
    return Failed;
  }
  auto Uses = [](SpeedUp Kind) { return !llvm::is_contained(Without, Kind); };
  Stopwatch Clock;
  ProjectFiles Files(Space, Paths);
  Workers Pool(Jobs);
  Cache Stored(Uses(SpeedUp::Cache));
  Analysis Program(Files, Stored, Pool,
                   {Uses(SpeedUp::Preambles), Uses(SpeedUp::SharedBodies),
                    Uses(SpeedUp::Directives)});
  Conversion C = {isWanted};
  if (Error E =
          analyse({Space, Files, Program, Stored, Paths, BuildPath, DebugPath},
                  Files, C)) {
    Space.fail(toString(std::move(E)));
    return Failed;
  }

  Clock.lap("Analysis");
  if (!NoVerify) {
    if (Error E = verifyAndWeigh(C, Program, Stored, Pool)) {
      Space.fail(toString(std::move(E)));
      return Failed;
    }
    Clock.lap("Verification");
  }
  // A report shows no layout.
  if (!(DryRun && !Diff && ExportFixes.empty()) && !formatAll(C, Pool, Space))
    return Failed;

  if (Writes)
    writeAndTest(C, Pool, Space);
  if (Diff)
    printFixes(C, Space, llvm::outs());
  if (!ExportFixes.empty())
    exportFixes(C, Space, ExportFixes);
  llvm::outs().flush();
  Outcome Result = outcomeOf(C, Files, Space.workingDir());
  Result.Selectors = Only.empty() ? "--skip-loops"
                     : SkipLoops  ? "--only or --skip-loops"
                                  : "--only";
  Result.KeptOut = Result.Found ? Space.whatWasKeptOut()
                                : Space.whyNoFinding(Files.targets().size());
  if (OutputFormat == Format::Markdown)
    printDescription(Result, llvm::outs());
  else
    printFindings(C, OutputFormat, Writes, Diff ? llvm::errs() : llvm::outs());
  printSummary(Result, Writes,
               Diff || OutputFormat != Format::Text ? llvm::errs()
                                                    : llvm::outs());
  for (const auto &[Path, State] : C.States)
    if ((!Writes && State.Edited->hasEffect()) ||
        llvm::any_of(State.Findings,
                     [&](const Finding &F) { return C.isLeft(F); }))
      return FindingsRemain;
  return Clean;
}

} // namespace

int runFix() {
  Workspace Space(/*UseBaseline=*/!NoBaseline);
  return Space.finish(convert(Space));
}

} // namespace assert_tidy
