#include "workspace/Workspace.h"
#include "report/Report.h"
#include "workspace/Files.h"
#include "workspace/GitIgnore.h"
#include "workspace/TidyConfig.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

namespace assert_tidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static ScopeVerdict scopeOf(StringRef Path, const FolderRules &Rules,
                            bool InBuildFolder) {
  if (kindOf(Path) == FileKind::Other)
    return {false, "not a C, C++ or CUDA file"};
  return InBuildFolder
             ? ScopeVerdict{false, "build output: a folder above it holds " +
                                       BuildMarker.str()}
             : judge(Rules.Home.relative(Path), Rules.Config);
}

class Workspace::Walker {
public:
  Walker(Workspace &W, bool Everywhere,
         llvm::function_ref<void(FoundFile)> Visit)
      : W(W), Everywhere(Everywhere), Visit(Visit) {}

  void run(ArrayRef<std::string> Paths) {
    std::vector<FoundFile> Named;
    for (StringRef Shown : Paths) {
      bool IsFolder = false;
      if (std::error_code EC = fs::is_directory(Shown, IsFolder))
        W.fail(Shown, llvm::errorCodeToError(EC));
      else if (IsFolder)
        start(Shown);
      else if (std::optional<FoundFile> File = W.describe(Shown))
        Named.push_back(std::move(*File));
    }
    visitAll(std::move(Named));
    Pool.wait();
    // A link counts only if its target is not seen under its own name.
    llvm::sort(Links, [](const FoundFile &A, const FoundFile &B) {
      return A.Path < B.Path;
    });
    for (FoundFile &Link : Links)
      if (Expected<std::string> Target = realPath(Link.Path); !Target)
        W.fail(Link.Shown, Target.takeError());
      else if (!fs::is_directory(*Target) && claim(*Target))
        Visit(std::move(Link));
  }

private:
  struct Folder {
    std::string Path, Shown;
    const FolderRules *Rules;
    GitIgnore::Ptr Ignore;
    bool IsBuild = false;
  };

  void start(StringRef Shown) {
    std::string Path;
    if (Error E = realPath(Shown).moveInto(Path))
      return W.fail(Shown, std::move(E));
    Project Home = W.projectOf(Path);
    const FolderRules *Rules = W.rulesFor(Path, Home);
    if (!Rules)
      return;
    Shown = path::remove_leading_dotslash(Shown);
    Folder F = {Path, Shown.empty() || Shown == "." ? "" : joinPath(Shown, ""),
                Rules, GitIgnore::inherited(Home.root(), Path),
                !Home.buildFolderOf(Path).empty()};
    Pool.async([this, F] { list(F, true); });
  }

  /// The files of a folder that say something about all the others.
  void readMarkers(Folder &F, ArrayRef<fs::directory_entry> Entries,
                   bool IsStart) {
    auto Has = [&](StringRef Name) {
      return llvm::any_of(Entries, [&](const fs::directory_entry &E) {
        return StringRef(E.path()).ends_with(Name) &&
               path::filename(E.path()) == Name;
      });
    };
    if (!IsStart && Has(".git")) {
      F.Rules = W.rulesFor(F.Path, W.projectOf(F.Path));
      F.Ignore = GitIgnore::inherited(F.Path, F.Path);
    } else if (!IsStart && Has(".clang-tidy")) {
      F.Rules = W.rulesFor(F.Path, F.Rules->Home);
    }
    if (Has(".gitignore"))
      F.Ignore =
          GitIgnore::load(joinPath(F.Path, ".gitignore"), F.Path, F.Ignore);
    F.IsBuild |= F.Rules && Has(BuildMarker) && F.Path != F.Rules->Home.root();
  }

  bool isWorthEntering(const Folder &Parent, StringRef Name) const {
    const Settings &Config = Parent.Rules->Config;
    Role R = roleOfFolder(Name, Parent.Path == Parent.Rules->Home.root());
    return !Name.starts_with(".") &&
           (Everywhere || (R != Role::Vendored && R != Role::Build) ||
            !Config.NotExempt.empty() || !Config.LibraryDirs.empty());
  }

  void list(Folder F, bool IsStart) {
    std::vector<fs::directory_entry> Entries;
    std::error_code EC;
    for (fs::directory_iterator It(F.Path, EC, /*follow_symlinks=*/false), End;
         !EC && It != End; It.increment(EC))
      Entries.push_back(*It);
    readMarkers(F, Entries, IsStart);
    if (!F.Rules || (F.IsBuild && !Everywhere))
      return;
    if (EC &&
        judge(F.Rules->Home.relative(joinPath(F.Path, "a.c")), F.Rules->Config)
            .InScope)
      W.fail(F.Shown.empty() ? "." : F.Shown, llvm::errorCodeToError(EC));

    std::vector<FoundFile> Files;
    for (const fs::directory_entry &E : Entries) {
      StringRef Name = path::filename(E.path());
      bool IsDirectory = E.type() == fs::file_type::directory_file;
      if (IsDirectory
              ? !isWorthEntering(F, Name)
              : kindOf(Name) == FileKind::Other || Name.starts_with("."))
        continue;
      if (F.Ignore && F.Ignore->ignores(E.path(), IsDirectory))
        continue;
      std::string Shown = F.Shown + Name.str();
      if (IsDirectory) {
        Pool.async(
            [this, Inner = Folder{E.path(), Shown + "/", F.Rules, F.Ignore,
                                  F.IsBuild}] { list(Inner, false); });
        continue;
      }
      FoundFile File = {E.path(), std::move(Shown), F.Rules,
                        scopeOf(E.path(), *F.Rules, F.IsBuild)};
      if (E.type() == fs::file_type::symlink_file && File.Scope.InScope) {
        std::lock_guard Guard(Lock);
        Links.push_back(std::move(File));
      } else {
        Files.push_back(std::move(File));
      }
    }
    visitAll(std::move(Files));
  }

  /// Visits one batch on this thread, so that a few files need no other.
  void visitAll(std::vector<FoundFile> Files) {
    constexpr size_t Batch = 16;
    while (Files.size() > Batch) {
      std::vector<FoundFile> Some(std::make_move_iterator(Files.end() - Batch),
                                  std::make_move_iterator(Files.end()));
      Files.erase(Files.end() - Batch, Files.end());
      Pool.async([this, Some = std::move(Some)]() mutable {
        visitAll(std::move(Some));
      });
    }
    for (FoundFile &File : Files)
      if (!File.Scope.InScope || claim(File.Path))
        Visit(std::move(File));
  }

  /// Paths may overlap, and each file is visited once.
  bool claim(StringRef Path) {
    std::lock_guard Guard(Lock);
    return Seen.insert(Path).second;
  }

  Workspace &W;
  bool Everywhere;
  llvm::function_ref<void(FoundFile)> Visit;
  std::mutex Lock;
  llvm::StringSet<> Seen;
  std::vector<FoundFile> Links;
  llvm::DefaultThreadPool Pool;
};

Workspace::Workspace(bool UseBaseline) : UseBaseline(UseBaseline) {
  if (Expected<std::string> Here = realPath("."))
    WorkingDir = std::move(*Here);
  else
    fail(".", Here.takeError());
}

void Workspace::walk(ArrayRef<std::string> Paths, bool Everywhere,
                     llvm::function_ref<void(FoundFile)> Visit) {
  Walker(*this, Everywhere, Visit)
      .run(Paths.empty() ? std::vector<std::string>{"."} : Paths.vec());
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
                   scopeOf(Path, *Rules, IsBuild)};
}

const FolderRules *Workspace::rulesFor(StringRef Folder, const Project &Home) {
  std::string Key = (Home.root() + "\n" + TidyConfig::nearest(Folder)).str();
  std::lock_guard Guard(RulesLock);
  auto [Entry, IsNew] = RulesByFolder.try_emplace(Key);
  std::optional<FolderRules> &Rules = Entry->second;
  if (IsNew) {
    Expected<TidyConfig> Config = TidyConfig::forFolder(Folder);
    if (Error E =
            Config ? Config->rules(Home).moveInto(Rules) : Config.takeError())
      fail(toString(std::move(E)));
    else if (!UseBaseline)
      Rules->Accepted = Baseline();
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
    llvm::errs() << "assert-tidy: error: " + printable(Message) + "\n";
  if (std::error_code EC = llvm::outs().error()) {
    llvm::errs() << "assert-tidy: error: standard output: " << EC.message()
                 << '\n';
    llvm::outs().clear_error();
    return Failed;
  }
  return Errors.empty() ? Otherwise : Failed;
}

} // namespace assert_tidy
