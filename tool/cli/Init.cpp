// assert-tidy init
#include "cli/Commands.h"
#include "cli/ConfigEditor.h"
#include "cli/Conventions.h"
#include "cli/Options.h"
#include "workspace/Files.h"
#include "workspace/RuntimeFiles.h"
#include "workspace/TidyConfig.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <atomic>

namespace assert_tidy {

cl::SubCommand
    InitCommand("init", "Copy the runtime in, and write or extend .clang-tidy");

namespace {

PathsOption Paths(InitCommand);
Flag UpdateRuntime(
    InitCommand, "update-runtime",
    "Replace the project's copy of the runtime with this release's");

std::string joined(const std::set<std::string> &Items, StringRef Separator) {
  return llvm::join(Items.begin(), Items.end(), Separator);
}

void addHouseMacro(std::vector<NewOption> &Options, Row R,
                   const HouseMacro &House, StringRef Comment) {
  if (House.Name.empty())
    return;
  std::string Name = RowNames[static_cast<int>(R)].str();
  Options.push_back({Comment.str(), Name + "Macro", House.Name});
  if (!House.WithMessage.empty())
    Options.push_back({"", Name + "MessageMacro", House.WithMessage});
  Options.push_back({"", Name + "Header", House.Header});
}

std::vector<NewOption> optionsFor(const Conventions &P, StringRef Runtime) {
  std::string Scope =
      "Tests, examples, benchmarks and vendored code are exempt by their names";
  Scope += P.ExemptDirs.empty()
               ? "."
               : ":\n" + printable(joined(P.ExemptDirs, ", ")) + ".";
  std::vector<NewOption> Options = {
      {Scope + "\nThe rest is library code, new folders too. To fix the list "
               "instead:",
       "LibraryDirs", printable(joined(P.LibraryDirs, "; ")), true},
      {"Where the headers that fixed code includes are.", "Runtime",
       Runtime.str()},
      {"Whether a fix may throw. " + P.ExceptionsEvidence + ".", "Exceptions",
       P.UsesExceptions ? "true" : "false"}};
  if (!P.Wrappers.empty())
    Options.push_back({"Checks that NDEBUG empties. After '=' stands the "
                       "always-on twin, or '?'\n"
                       "for a macro that is reported and not rewritten.",
                       "ExtraMacros", joined(P.Wrappers, "; ")});
  if (!P.AlwaysOn.empty())
    Options.push_back({"Named like debug checks, but always on here.",
                       "IgnoredMacros", joined(P.AlwaysOn, "; ")});
  const HouseMacro &Throwing =
      P.Throwing.Name.empty() ? P.Aborting : P.Throwing;
  if (P.UsesExceptions) {
    addHouseMacro(Options, Row::Argument, Throwing,
                  "The project's own check for a caller's mistake.");
    addHouseMacro(Options, Row::Internal,
                  P.Aborting.Name.empty() ? P.Throwing : P.Aborting,
                  "The project's own check for its invariants.");
  }
  addHouseMacro(Options, Row::Assert, P.Aborting,
                "The project's own check that never throws.");
  return Options;
}

Error writeConfig(const Project &Home, ArrayRef<NewOption> Options) {
  std::string Path = joinPath(Home.root(), ".clang-tidy");
  Expected<TidyConfig> Current = TidyConfig::forFolder(Home.root());
  if (!Current)
    return Current.takeError();
  if (Current->Path == Path && defaultChecks(Current->Checks).empty()) {
    llvm::outs()
        << ".clang-tidy already turns the checks on, and was left as it is.\n";
    return Error::success();
  }
  std::optional<std::string> Old = llvm::expectedToStdOptional(readFile(Path));
  // A new file would otherwise cut the project off from the one above it.
  StringRef Start = Current->Path.empty() ? "" : "InheritParentConfig: true\n";
  Expected<std::string> Text = extendConfig(Path, Old ? *Old : Start, Options);
  if (!Text)
    return Text.takeError();
  if (Error E = replaceFile(
          Path, Old ? std::optional<StringRef>(*Old) : std::nullopt, *Text))
    return failure(Path + ": " + toString(std::move(E)));
  llvm::outs() << (Old ? "Extended" : "Wrote")
               << " .clang-tidy; its comments say what was inferred.\n";
  return Error::success();
}

/// Under the configuration as it now is.
size_t countAsserts(const Project &Home) {
  std::atomic<size_t> Count = 0;
  Workspace().walk({Home.root().str()}, false, [&](const FoundFile &File) {
    std::optional<std::string> Text =
        File.Scope.InScope ? llvm::expectedToStdOptional(readFile(File.Path))
                           : std::nullopt;
    if (auto Sites = Text ? llvm::expectedToStdOptional(
                                File.Rules->activeSites(File.Path, *Text))
                          : std::nullopt)
      Count += Sites->size();
  });
  return Count;
}

void suggestNextSteps(const Project &Home) {
  if (size_t Asserts = countAsserts(Home))
    llvm::outs() << "\nThe library has " << counted(Asserts, "assert")
                 << " that release builds drop.\n"
                 << "  assert-tidy fix        rewrites them\n"
                 << "  assert-tidy baseline   accepts them, so that only new "
                    "ones fail\n";
  llvm::outs() << "\nTo refuse new ones at commit time, add to 'repos' in "
                  ".pre-commit-config.yaml:\n"
                  "  - repo: local\n"
                  "    hooks:\n"
                  "      - id: assert-tidy\n"
                  "        name: assert-tidy\n"
                  "        entry: assert-tidy check\n"
                  "        language: system\n"
                  "        types_or: [c, c++, cuda]\n";
}

Error initialise(Workspace &Space) {
  StringRef Named = Paths.empty() ? StringRef(".") : Paths.front();
  Expected<std::string> Folder = realPath(Named);
  if (!Folder)
    return failure(Named + ": " + toString(Folder.takeError()));
  if (Paths.size() > 1 || !llvm::sys::fs::is_directory(*Folder))
    return failure("init takes one folder");
  Project Home = Space.projectOf(*Folder);
  const FolderRules *Rules = Space.rulesFor(Home.root(), Home);
  if (!Rules)
    return Error::success();

  ProjectFiles Files(Space, {Home.root().str()});
  Conventions P = conventionsOf(Files, Home);
  std::string Runtime = Files.runtimeDir(*Rules);
  if (Error E = writeConfig(Home, optionsFor(P, Home.relative(Runtime))))
    return E;
  bool Copies = UpdateRuntime || !Home.hasRuntime(Runtime);
  if (Copies)
    if (Error E = copyRuntime(Runtime, Home, UpdateRuntime))
      return E;
  llvm::outs() << (Copies ? "Copied the runtime to "
                          : "The runtime is already in ")
               << printable(Home.relative(Runtime)) << "/.\n";
  suggestNextSteps(Home);
  return Error::success();
}

} // namespace

int runInit() {
  Workspace Space;
  if (Error E = initialise(Space))
    Space.fail(toString(std::move(E)));
  return Space.finish(Clean);
}

} // namespace assert_tidy
