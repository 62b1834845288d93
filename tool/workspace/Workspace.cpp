#include "workspace/Workspace.h"
#include "report/Report.h"
#include "workspace/Files.h"
#include "workspace/TidyConfig.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

namespace path = llvm::sys::path;

ScopeVerdict scopeByName(StringRef Path, const FolderRules &Rules,
                         bool InBuildFolder, bool FolderPasses) {
  return InBuildFolder
             ? ScopeVerdict{false, "build output: a folder above it holds " +
                                       BuildMarker.str()}
             : judge(Rules.Home.relative(Path), Rules.Config, FolderPasses);
}

Workspace::Workspace(bool UseBaseline) : UseBaseline(UseBaseline) {
  if (Expected<std::string> Here = realPath("."))
    WorkingDir = std::move(*Here);
  else
    fail(".", Here.takeError());
}

void Workspace::weigh(FoundFile &File, StringRef Text) {
  if (!isSurelySource(File.Path) &&
      !(isKnownOnlyByText(File.Path) && looksLikeSource(Text)))
    File.Scope = {false, NotSource.str()};
  File.Scope = Signs.weigh(std::move(File.Scope), File.Path, Text, *File.Rules);
}

void Workspace::count(const Unreported &More) {
  if (!More.Exempt && !More.TurnedOff && !More.InBaseline && !More.Suppressed)
    return;
  std::lock_guard Guard(Lock);
  KeptOut.Exempt += More.Exempt;
  KeptOut.TurnedOff += More.TurnedOff;
  KeptOut.InBaseline += More.InBaseline;
  KeptOut.Suppressed += More.Suppressed;
}

void Workspace::countExempt(const FoundFile &File, StringRef Text) {
  if (auto Sites =
          llvm::expectedToStdOptional(scan(Text, File.Rules->Config.Macros)))
    count({Sites->size()});
}

std::string Workspace::whatWasKeptOut() const {
  std::vector<std::string> Parts;
  for (auto [Count, Where] :
       {std::pair(KeptOut.Exempt, " in exempt files (check --list-files)"),
        {KeptOut.TurnedOff, " where Checks turns the check off"},
        {KeptOut.InBaseline, " in the baseline (see --no-baseline)"},
        {KeptOut.Suppressed, " under NOLINT"}})
    if (Count)
      Parts.push_back(counted(Count, "assert") + Where);
  if (VendoredFolders)
    Parts.push_back(counted(VendoredFolders, "vendored folder"));
  return Parts.empty() ? "" : "Kept out: " + llvm::join(Parts, ", ") + ".";
}

std::string Workspace::whyNoFinding(size_t Files) const {
  std::string Checked =
      Files ? "No finding in " + counted(Files, "library file") + "."
            : "No library file was found. 'assert-tidy check --list-files' "
              "says why.";
  return StringRef(Checked + " " + whatWasKeptOut()).rtrim().str();
}

std::optional<FoundFile> Workspace::describe(StringRef Shown) {
  auto [Entry, IsNew] = NamedFolders.try_emplace(path::parent_path(Shown));
  auto &[Folder, Rules, IsBuild] = Entry->second;
  if (IsNew) {
    llvm::SmallString<256> Absolute(
        path::is_absolute(Shown) ? Entry->getKey().str()
                                 : joinPath(WorkingDir, Entry->getKey()));
    std::optional<std::string> Real =
        llvm::expectedToStdOptional(realPath(Absolute));
    path::remove_dots(Absolute, /*remove_dot_dot=*/true);
    Folder = Real.value_or(std::string(Absolute));
    Rules = rulesFor(Folder, projectOf(Folder));
    IsBuild = Rules && !Rules->Home.buildFolderOf(Folder).empty();
  }
  if (!Rules)
    return std::nullopt;
  std::string Path = joinPath(Folder, path::filename(Shown));
  return FoundFile{Path, path::remove_leading_dotslash(Shown).str(), Rules,
                   scopeByName(Path, *Rules, IsBuild)};
}

const FolderRules *Workspace::rulesFor(StringRef Folder, const Project &Home) {
  std::string Key = (Home.root() + "\n" + TidyConfig::nearest(Folder)).str();
  std::lock_guard Guard(RulesLock);
  auto [Entry, IsNew] = RulesByFolder.try_emplace(Key);
  std::optional<FolderRules> &Rules = Entry->second;
  if (IsNew) {
    Expected<TidyConfig> Config = TidyConfig::forFolder(Folder);
    if (Error E = Config ? Config->rules(Home, UseBaseline ? &Loaded : nullptr)
                               .moveInto(Rules)
                         : Config.takeError())
      fail(toString(std::move(E)));
  }
  return Rules ? &*Rules : nullptr;
}

Project Workspace::projectOf(StringRef Folder) const {
  return Project::containing(Folder, WorkingDir, realDisk());
}

void Workspace::fail(const Twine &Message) {
  std::lock_guard Guard(Lock);
  Errors.insert(Message.str());
}

int Workspace::finish(ExitCode Otherwise) const {
  llvm::outs().flush();
  for (const std::string &Message : Errors)
    printError(Message);
  if (std::error_code EC = llvm::outs().error()) {
    printError("standard output: " + EC.message());
    llvm::outs().clear_error();
    return Failed;
  }
  return Errors.empty() ? Otherwise : Failed;
}

} // namespace assert_tidy
