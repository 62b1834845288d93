// Lists and reads folders in parallel, as git sees them.
#include "workspace/Files.h"
#include "workspace/GitIgnore.h"
#include "workspace/GitRepository.h"
#include "workspace/Workspace.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/xxhash.h"

namespace assert_tidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

class Walker {
public:
  Walker(Workspace &W, Reach Wanted, FileVisitor Visit)
      : W(W), Wanted(Wanted), Visit(Visit) {}

  void run(ArrayRef<std::string> Paths) {
    std::vector<FoundFile> Named;
    for (StringRef Shown : Paths) {
      bool IsFolder = false;
      if (std::error_code EC = fs::is_directory(Shown, IsFolder))
        W.fail(Shown, llvm::errorCodeToError(EC));
      else if (IsFolder)
        start(Shown, Paths.size() == 1);
      else if (std::optional<FoundFile> File = W.describe(Shown))
        Named.push_back(std::move(*File));
    }
    visitAll(std::move(Named));
    Pool.wait();
    if (const Project *Home = std::exchange(Whole, nullptr))
      W.Signs.hasSeenAllOf(*Home);
    for (FoundFile &File : Waiting)
      open(std::move(File));
    // A link counts only if its target is not seen under its own name.
    llvm::sort(Links, [](const FoundFile &A, const FoundFile &B) {
      return A.Path < B.Path;
    });
    for (FoundFile &Link : Links)
      if (Expected<std::string> Target = realPath(Link.Path); !Target)
        complain(Link, Target.takeError());
      else if (!fs::is_directory(*Target) && claim(*Target))
        open(std::move(Link));
  }

private:
  struct Folder {
    std::string Path, Shown;
    const FolderRules *Rules;
    bool IsBuild;
    std::shared_ptr<GitRepository> Git = nullptr;
    GitIgnore::Ptr Ignore = nullptr;
    /// It is entered only for its tracked files.
    bool IsIgnored = false;

    void enterRepository(StringRef Root) {
      Git = std::make_shared<GitRepository>(Root);
      Ignore = GitIgnore::inherited(Root, Path, Git->excludeFiles());
      IsIgnored = false;
    }
  };

  void start(StringRef Shown, bool IsOnlyPath) {
    std::string Path;
    if (Error E = realPath(Shown).moveInto(Path))
      return W.fail(Shown, std::move(E));
    Project Home = W.projectOf(Path);
    const FolderRules *Rules = W.rulesFor(Path, Home);
    if (!Rules)
      return;
    if (IsOnlyPath && Path == Home.root())
      Whole = &Rules->Home;
    Shown = path::remove_leading_dotslash(Shown);
    Folder F = {Path, Shown.empty() || Shown == "." ? "" : joinPath(Shown, ""),
                Rules, !Home.buildFolderOf(Path).empty()};
    F.enterRepository(Home.root());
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
      // What the outer project exempts stays exempt.
      if (holdsLibrary(F))
        F.Rules = W.rulesFor(F.Path, W.projectOf(F.Path));
      F.enterRepository(F.Path);
    } else if (!IsStart && Has(".clang-tidy")) {
      F.Rules = W.rulesFor(F.Path, F.Rules->Home);
    }
    if (Has(".gitignore"))
      F.Ignore =
          GitIgnore::load(joinPath(F.Path, ".gitignore"), F.Path, F.Ignore);
    F.IsBuild |= F.Rules && Has(BuildMarker) && F.Path != F.Rules->Home.root();
  }

  static bool holdsLibrary(const Folder &F) {
    return scopeByName(joinPath(F.Path, "a.c"), *F.Rules, false).InScope;
  }

  bool isWorthEntering(const Folder &Parent, StringRef Path) const {
    if (Wanted == Reach::Everywhere ||
        mayHoldLibrary(Parent.Rules->Home.relative(Path), Parent.Rules->Config))
      return true;
    std::lock_guard Guard(W.Lock);
    W.VendoredFolders +=
        roleOfFolder(path::filename(Path), true) != Role::Build;
    return false;
  }

  void list(Folder F, bool IsStart) {
    std::vector<fs::directory_entry> Entries;
    std::error_code EC;
    for (fs::directory_iterator It(F.Path, EC, /*follow_symlinks=*/false), End;
         !EC && It != End; It.increment(EC))
      Entries.push_back(*It);
    readMarkers(F, Entries, IsStart);
    if (!F.Rules || (F.IsBuild && Wanted != Reach::Everywhere))
      return;
    if (EC && holdsLibrary(F))
      W.fail(F.Shown.empty() ? "." : F.Shown, llvm::errorCodeToError(EC));

    std::vector<FoundFile> Files;
    bool Passes = false;
    for (const fs::directory_entry &E : Entries) {
      StringRef Name = StringRef(E.path()).rsplit('/').second;
      bool IsDirectory = E.type() == fs::file_type::directory_file;
      if (Name.starts_with(".") ||
          !(IsDirectory || isSurelySource(Name) || isKnownOnlyByText(Name)))
        continue;
      bool IsIgnored =
          F.IsIgnored || (F.Ignore && F.Ignore->ignores(E.path(), IsDirectory));
      if (IsIgnored && !F.Git->tracks(E.path(), IsDirectory))
        continue;
      std::string Shown = F.Shown + Name.str();
      if (IsDirectory) {
        if (isWorthEntering(F, E.path()))
          Pool.async([this, Inner = Folder{E.path(), Shown + "/", F.Rules,
                                           F.IsBuild, F.Git, F.Ignore,
                                           IsIgnored}] { list(Inner, false); });
        continue;
      }
      FoundFile File = {E.path(), std::move(Shown), F.Rules,
                        scopeByName(E.path(), *F.Rules, F.IsBuild, Passes)};
      Passes |= File.Scope.IsOpen;
      if (!File.Scope.InScope && !isSurelySource(Name))
        continue;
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
    constexpr size_t Batch = 32;
    while (Files.size() > Batch) {
      std::vector<FoundFile> Some(std::make_move_iterator(Files.end() - Batch),
                                  std::make_move_iterator(Files.end()));
      Files.erase(Files.end() - Batch, Files.end());
      Pool.async([this, Some = std::move(Some)]() mutable {
        visitAll(std::move(Some));
      });
    }
    std::optional<OpenFolder> In;
    if (Files.size() > 3)
      In.emplace(path::parent_path(Files.front().Path));
    for (FoundFile &File : Files)
      if (claim(File.Path))
        open(std::move(File), In ? &*In : nullptr);
  }

  void complain(const FoundFile &File, Error E) {
    if (File.Scope.InScope && isSurelySource(File.Path))
      W.fail(File.Shown, std::move(E));
    else
      consumeError(std::move(E));
  }

  void open(FoundFile File, const OpenFolder *In = nullptr) {
    // Enough for the comment that opens a header, and little of a program.
    constexpr size_t Opening = 16 << 10;
    thread_local std::string Buffer;
    bool IsSource = isSurelySource(File.Path);
    if (IsSource && !File.Scope.InScope && !File.Scope.IsOpen &&
        Wanted != Reach::Project) {
      if (Wanted == Reach::Everywhere)
        Visit(std::move(File), "");
      return;
    }
    Expected<StringRef> Text =
        readInto(File.Path, Buffer, IsSource ? StringRef::npos : Opening, In);
    if (Text && !IsSource && looksLikeSource(*Text))
      Text = readInto(File.Path, Buffer);
    if (!Text)
      return complain(File, Text.takeError());
    if (Whole && File.Rules->Home.root() == Whole->root()) {
      if (File.Scope.InScope && kindOf(File.Path) != FileKind::Other) {
        W.Signs.noteIncludes(*Text, *Whole);
      } else if (Evidence::hangsOnIncluders(File.Scope, File.Path, *Text,
                                            *File.Rules)) {
        std::lock_guard Guard(Lock);
        return Waiting.push_back(std::move(File));
      }
    }
    W.weigh(File, *Text);
    if (File.Scope.Why == NotSource)
      return;
    if (File.Scope.InScope || Wanted != Reach::Library)
      Visit(std::move(File), *Text);
  }

  /// Paths may overlap, and each file is visited once.
  bool claim(StringRef Path) {
    uint64_t Hash = llvm::xxh3_64bits(Path);
    std::lock_guard Guard(Lock);
    return Seen.insert(Hash).second;
  }

  Workspace &W;
  Reach Wanted;
  FileVisitor Visit;
  std::mutex Lock;
  llvm::DenseSet<uint64_t> Seen;
  std::vector<FoundFile> Links;
  /// The project that the walk is reading all of, if any, and its files whose
  /// scope hangs on what the others include.
  const Project *Whole = nullptr;
  std::vector<FoundFile> Waiting;
  llvm::DefaultThreadPool Pool;
};

void Workspace::walk(ArrayRef<std::string> Paths, Reach Wanted,
                     FileVisitor Visit) {
  Walker(*this, Wanted, Visit)
      .run(Paths.empty() ? std::vector<std::string>{"."} : Paths.vec());
}

} // namespace assert_tidy
