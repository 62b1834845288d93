// assert-tidy baseline
#include "cli/Analysed.h"
#include "cli/Commands.h"
#include "cli/Options.h"
#include "workspace/Files.h"
#include "workspace/Workspace.h"
#include "llvm/Support/FileSystem.h"

namespace assert_tidy {

cl::SubCommand BaselineCommand(
    "baseline", "Accept today's findings, so that only new ones are reported");

namespace {

PathsOption Paths(BaselineCommand);
Flag Prune(BaselineCommand, "prune",
           "Only drop the entries whose findings are gone");

/// One baseline file, as it was and as it will be.
struct Update {
  std::optional<std::string> OldText;
  Baseline Old, New;
};

class Updater {
public:
  explicit Updater(Workspace &Space) : Space(Space), Compiled(Space, Paths) {
    for (StringRef Path :
         Paths.empty() ? std::vector<std::string>{"."} : *&Paths)
      if (std::optional<std::string> Real =
              llvm::expectedToStdOptional(realPath(Path)))
        Covered.push_back(std::move(*Real));
    // A project whose last source file is gone still has entries to drop.
    for (const std::string &Path : Covered)
      if (std::optional<FoundFile> Inside = Space.describe(
              llvm::sys::fs::is_directory(Path) ? Path + "/a.c" : Path))
        updateFor(*Inside->Rules);
  }

  Error record(const FoundFile &File, StringRef Text) {
    Expected<std::vector<Site>> Sites =
        File.Rules->activeSites(File.Path, Text);
    if (!Sites)
      return Sites.takeError();
    StringRef Path = File.Rules->Home.relative(File.Path);
    std::lock_guard Guard(Lock);
    Update &U = updateFor(*File.Rules);
    // What was accepted stays so, whatever it does.
    std::vector<Site> Listed = U.Old.extract(Path, Text, *Sites);
    std::vector<Site> Effects = Compiled.takeEffects(File, Text, *Sites);
    if (!Prune)
      llvm::append_range(Listed, *Sites);
    for (const Site &S : Listed)
      U.New.add(Path, Baseline::keyOf(Text, S));
    Baseline::Allowance Before = U.Old.allowanceFor(Path);
    for (auto [Check, Offset] : Compiled.othersIn(File, Text))
      if (std::string Key = Baseline::keyOf(Text, Offset, Check);
          !Prune || Before.takes(Key))
        U.New.add(Path, Key);
    if (!Prune)
      Refused.add({File.Shown, Text, findingsAt(Effects)});
    return Error::success();
  }

  void write() {
    for (const auto &[Path, U] : Updates) {
      if (!U.OldText && Prune)
        continue;
      std::string Shown = relativePath(Path, Space.workingDir());
      if (Error E = replaceFile(Path,
                                U.OldText ? std::optional<StringRef>(*U.OldText)
                                          : std::nullopt,
                                U.New.print()))
        Space.fail(Shown, std::move(E));
      else
        llvm::outs() << printable(Shown) << " lists "
                     << counted(U.New.size(), "finding") << "; it listed "
                     << U.Old.size() << ".\n";
    }
  }

  ExitCode reportRefused() const { return reportEffects(Refused); }

private:
  Update &updateFor(const FolderRules &Rules) {
    auto [Entry, IsNew] = Updates.try_emplace(
        joinPath(Rules.Home.root(), Rules.Config.BaselineFile));
    Update &U = Entry->second;
    if (!IsNew)
      return U;
    U.OldText = llvm::expectedToStdOptional(readFile(Entry->first));
    if (Error E = Baseline::load(realDisk(), Entry->first).moveInto(U.Old))
      Space.fail(toString(std::move(E)));
    U.New = U.Old;
    U.New.erase([&](StringRef File, bool IsAssert) {
      std::string Path = joinPath(Rules.Home.root(), File);
      return (IsAssert || Compiled.isKnown()) &&
             llvm::any_of(Covered, [&](StringRef Named) {
               return isWithin(Path, Named);
             });
    });
    return U;
  }

  Workspace &Space;
  Analysed Compiled;
  Report Refused{Format::Text};
  std::vector<std::string> Covered;
  std::mutex Lock;
  std::map<std::string, Update> Updates;
};

} // namespace

int runBaseline() {
  Workspace Space(/*UseBaseline=*/false);
  Updater Run(Space);
  Space.walk(Paths, Reach::Library, [&](const FoundFile &File, StringRef Text) {
    if (Error E = Run.record(File, Text))
      Space.fail(File.Shown, std::move(E));
  });
  // A file that could not be read would lose its entries.
  if (!Space.hasFailed())
    Run.write();
  return Space.finish(Run.reportRefused());
}

} // namespace assert_tidy
