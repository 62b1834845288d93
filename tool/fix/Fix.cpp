// assert-tidy fix
#include "cli/Options.h"
#include "fix/Commands.h"
#include "fix/Delivery.h"
#include "fix/Formatter.h"
#include "fix/Summary.h"
#include "workspace/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <atomic>

namespace assert_tidy {

cl::SubCommand FixCommand("fix", FixHelp);

namespace {

enum class Class {
  Caller,
  Internal,
  Constant,
  Unreachable,
  Device,
  Host,
  Launch
};

PathsOption Paths(FixCommand);
TextOption BuildPath(FixCommand, "p", "BUILD",
                     "The compile database or its folder; found by itself in "
                     "or below the project's root");
FormatOption OutputFormat(FixCommand);
Flag Diff(FixCommand, "diff", "Print a unified diff and change nothing");
Flag DryRun(FixCommand, "dry-run", "Print the report and change nothing");
TextOption ExportFixes(FixCommand, "export-fixes", "FILE",
                       "Write the fixes to FILE for clang-apply-replacements");
Flag UnsafeFixes(FixCommand, "unsafe-fixes",
                 "Also rewrite asserts that release code relies on, or that "
                 "walk a container");
Flag SkipLoops(FixCommand, "skip-loops", "Leave the asserts inside loops");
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
  return (F.Reason.empty() || UnsafeFixes) &&
         !(SkipLoops && F.InLoop && F.Class != Blame::Constant) &&
         (Only.empty() ||
          llvm::any_of(Only, [&](Class C) { return belongsTo(F, C); }));
}

/// CMake lists the targets of other processors too, though it never builds
/// them.
void dropForeignUnits(std::vector<Unit> &Units) {
  llvm::StringMap<bool> Known;
  llvm::erase_if(Units, [&](const Unit &U) {
    auto Flag = llvm::find_if(llvm::reverse(U.Flags), [](StringRef F) {
      return F.starts_with("-march=") || F.starts_with("-mcpu=");
    });
    if (Flag == U.Flags.rend())
      return false;
    auto [Entry, IsNew] = Known.try_emplace(*Flag);
    if (IsNew)
      Entry->second = knowsTarget(U);
    return !Entry->second;
  });
}

Expected<std::vector<Unit>> loadUnits(const ProjectFiles &Files,
                                      const Workspace &Space) {
  ArrayRef<LoadedFile *> Targets = Files.targets();
  StringRef Root = Targets.empty() ? Space.workingDir()
                                   : Targets.front()->Target->Home->root();
  Expected<std::string> Path = findDatabase(BuildPath, Root);
  if (!Path)
    return Path.takeError();
  if (Path->empty()) {
    if (llvm::any_of(Targets, [](const LoadedFile *File) {
          return !File->Target->Calls.empty();
        }))
      llvm::errs() << "No compile database was found, so no fix will throw and "
                      "none is verified; -p names one.\n";
    return std::vector<Unit>();
  }
  Expected<std::vector<Unit>> Units = loadDatabase(*Path);
  if (!Units || Units->empty() || Targets.empty())
    return Units;
  // A header-only library may be compiled only from a build folder elsewhere.
  std::string Folder =
      llvm::expectedToStdOptional(realPath(llvm::sys::path::parent_path(*Path)))
          .value_or(Root.str());
  if (llvm::none_of(*Units, [&](const Unit &U) {
        return (isWithin(U.File, Root) || isWithin(U.File, Folder)) &&
               llvm::sys::fs::exists(U.File);
      }))
    return failure(*Path +
                   ": the database is stale: none of its files, such as " +
                   Units->front().File +
                   ", is in this project; configure the build again");
  return Units;
}

/// A bad .clang-format is an error before anything is written.
bool formatAll(Conversion &C, Workspace &Space) {
  std::atomic<bool> Formatted = true;
  C.Pool.run("Formatting", C.States.size(), [&](size_t I) {
    FileState &State = (C.States.begin() + I)->second;
    if (!State.Edited.Edits.empty())
      if (Error E = formatDraft(*State.File, State.Edited)) {
        Space.fail(toString(std::move(E)));
        Formatted = false;
      }
  });
  return Formatted;
}

ExitCode convert(Workspace &Space) {
  if (Diff && OutputFormat != Format::Text) {
    Space.fail(
        "--diff fills standard output; for another format use --dry-run");
    return Failed;
  }
  ProjectFiles Files(Space, Paths);
  Expected<std::vector<Unit>> Units = loadUnits(Files, Space);
  if (!Units) {
    Space.fail(toString(Units.takeError()));
    return Failed;
  }
  dropForeignUnits(*Units);
  BodyFilter Bodies(Files);
  std::vector<PlannedUnit> Plan = planParses(Files, Bodies, *Units);
  Preambles Shared(Plan);
  Workers Pool(Jobs);
  Conversion C = {Files, Bodies, Pool, isWanted};
  readSites(C, Plan, Shared, Space);
  verify(C);
  if (!formatAll(C, Space))
    return Failed;

  bool Writes = !Diff && !DryRun && ExportFixes.empty();
  if (Writes)
    writeFixes(C, Space);
  if (Diff)
    printFixes(C, Space, llvm::outs());
  if (!ExportFixes.empty())
    exportFixes(C, Space, ExportFixes);
  llvm::outs().flush();
  printFindings(C, OutputFormat, Writes, Diff ? llvm::errs() : llvm::outs());
  printSummary(C, Writes,
               Diff || OutputFormat != Format::Text ? llvm::errs()
                                                    : llvm::outs());
  for (const auto &[S, State] : C.States)
    if (!Writes || !llvm::all_of(State.Findings, [&](const Finding &F) {
          return C.isApplied(F);
        }))
      return FindingsRemain;
  return Clean;
}

} // namespace

int runFix() {
  Workspace Space(/*UseBaseline=*/!NoBaseline);
  return Space.finish(convert(Space));
}

} // namespace assert_tidy
