// assert-tidy init
#include "cli/Commands.h"
#include "cli/ConfigEditor.h"
#include "cli/Conventions.h"
#include "cli/Options.h"
#include "remedy/RemedyTable.h"
#include "support/ByteSearch.h"
#include "support/Forever.h"
#include "workspace/Files.h"
#include "workspace/RuntimeFiles.h"
#include "workspace/TidyConfig.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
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
      {"Whether a fix may throw. " + P.ExceptionsEvidence + ".", "Exceptions",
       P.UsesExceptions ? "true" : "false"}};
  if (!Runtime.empty())
    Options.insert(Options.begin() + 1,
                   {"Where the header that fixed code includes is.", "Runtime",
                    Runtime.str()});
  if (!P.Wrappers.empty())
    Options.push_back({"Checks that NDEBUG empties. After '=' stands the "
                       "always-on form, or '?'\n"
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
    addHouseMacro(Options, Row::Internal, Throwing,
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
size_t countAsserts(ArrayRef<LoadedFile *> Files) {
  Workspace Now;
  llvm::DenseMap<const FolderRules *, const FolderRules *> Successors;
  for (const LoadedFile *File : Files)
    if (auto [Entry, IsNew] = Successors.try_emplace(File->Rules); IsNew)
      Entry->second = Now.rulesFor(llvm::sys::path::parent_path(File->path()),
                                   File->home());
  std::atomic<size_t> Count = 0;
  reread(Files, [&](const LoadedFile &File, StringRef Text) {
    if (const FolderRules *Rules = Successors.lookup(File.Rules))
      if (auto Sites = llvm::expectedToStdOptional(
              Rules->activeSites(File.path(), Text)))
        Count += Sites->size();
  });
  return Count;
}

void suggestNextSteps(size_t Asserts) {
  if (Asserts)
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
                  "        require_serial: true\n";
}

/// As much as the file's language can call for.
RuntimeLevel levelFor(const LoadedFile &File) {
  return File.HoldsDeviceCode || holds(File.text(), "cuda_runtime") ||
                 holds(File.text(), "checked_cuda")
             ? RuntimeLevel::CudaHost
         : mayBeC(File.Tokens) ? RuntimeLevel::C
                               : RuntimeLevel::Cxx;
}

/// What the whole text of each file shows, and its outline does not.
struct Signs {
  void note(const LoadedFile &File, StringRef Text) {
    bool Uses = holds(Text, "CHECKED_") || holds(Text, "checked::"),
         Calls = holds(File.text(), "cuda") && mayCallCuda(Text);
    std::lock_guard Guard(Lock);
    if (Uses)
      UsesRuntime.insert(File.path());
    if (Calls)
      CallsCuda.insert(File.path());
  }

  std::mutex Lock;
  llvm::StringSet<> UsesRuntime, CallsCuda;
};

/// All that the plugin and clangd, which make no files, may need for a fix.
SupportFiles supportFor(const ProjectFiles &Files, const Project &Home,
                        const Settings &Config, const Signs &Seen) {
  Shipping &Ships = Files.shippingOf(Home);
  SupportFiles Support;
  RuntimeLevel Most = RuntimeLevel::None;
  std::string Main = Ships.mainRuntime(Config);
  bool ShipsOwnChecks = false;
  for (const LoadedFile *File : Files.files()) {
    bool IsUser = Seen.UsesRuntime.contains(File->path());
    if (File->IsRuntime || (!File->IsLibrary && !IsUser))
      continue;
    RuntimeLevel Level = levelFor(*File);
    Most = std::max(Most, Level);
    if (!File->IsLibrary || File->home().root() != Home.root() ||
        (!File->Sites && !IsUser && !File->HoldsDeviceCode &&
         !Seen.CallsCuda.contains(File->path())))
      continue;
    const Supply &From = Ships.supplyFor(*File);
    if (From.Prefix.empty())
      Support.provide(Level, *File, Ships);
    else if (!Home.disk().exists(Main))
      std::tie(Main, ShipsOwnChecks) =
          std::pair(From.Runtime, ShipsOwnChecks || Ships.installs(*File));
  }
  // One copy is for checks that people write themselves. With no source file
  // yet, any language may come.
  std::vector<std::string> Copies = Support.copies();
  if (Home.disk().exists(Main) ||
      (Copies.empty() && (!ShipsOwnChecks || UpdateRuntime)))
    Copies.push_back(Main);
  if (!Copies.empty())
    Support.provideCopy(
        Most == RuntimeLevel::None ? RuntimeLevel::CudaHost : Most,
        llvm::is_contained(Copies, Main) ? Main : Copies[0], Home);
  return Support;
}

Error installRuntime(const SupportFiles &Support, const Project &Home) {
  Expected<std::vector<SupportFile>> Changes = Support.changes(UpdateRuntime);
  if (!Changes)
    return Changes.takeError();
  if (Error E = writeSupport(*Changes, Home.root(), llvm::outs()))
    return E;
  for (const std::string &Copy : Support.copies()) {
    if (Changes->empty())
      llvm::outs() << "The runtime is already in "
                   << printable(Home.relative(Copy)) << ".\n";
    if (UpdateRuntime)
      if (Error E = removeOldParts(Copy))
        return E;
  }
  if (Support.copies().empty())
    llvm::outs() << "The library ships as single files, so it needs no "
                    "runtime: each fix brings its own check.\n";
  return Error::success();
}

Error initialise(Workspace &Space) {
  StringRef Named = Paths.empty() ? StringRef(".") : Paths.front();
  Expected<std::string> Folder = realPath(Named);
  if (!Folder)
    return failure(Named + ": " + toString(Folder.takeError()));
  if (Paths.size() > 1 || !llvm::sys::fs::is_directory(*Folder))
    return failure(
        "init takes one folder; name the project's root, or nothing");
  Project Home = Space.projectOf(*Folder);
  const FolderRules *Rules = Space.rulesFor(Home.root(), Home);
  if (!Rules)
    return Error::success();

  Signs Seen;
  const ProjectFiles &Files = forever<ProjectFiles>(
      Space, Home.root().str(), Detail::Outline,
      [&](const LoadedFile &File, StringRef Text) { Seen.note(File, Text); });
  Conventions P = conventionsOf(Files, Home);
  SupportFiles Support = supportFor(Files, Home, Rules->Config, Seen);
  std::vector<std::string> Copies = Support.copies();
  StringRef Runtime =
      Copies.size() == 1 && StringRef(Copies[0]).ends_with("/checked/checked.h")
          ? Home.relative(llvm::sys::path::parent_path(Copies[0]))
          : "";
  if (Error E = writeConfig(Home, optionsFor(P, Runtime)))
    return E;
  if (Error E = installRuntime(Support, Home))
    return E;
  suggestNextSteps(countAsserts(P.WithSites));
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
