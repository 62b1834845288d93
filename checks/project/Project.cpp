#include "project/Project.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace assert_tidy {

using llvm::vfs::FileSystem;
namespace path = llvm::sys::path;

static bool holdsAny(FileSystem &Disk, StringRef Folder,
                     std::initializer_list<StringRef> Names) {
  return llvm::any_of(Names, [&](StringRef Name) {
    return Disk.exists(joinPath(Folder, Name));
  });
}

/// The nearest repository, unless it is another's submodule or vendored copy.
static StringRef repositoryOf(StringRef Folder, StringRef WorkingDir,
                              FileSystem &Disk) {
  StringRef Nearest;
  bool Vendored = false;
  for (; !Folder.empty(); Folder = path::parent_path(Folder)) {
    if (holdsAny(Disk, Folder, {".git", ".hg"})) {
      if (Nearest.empty() || Vendored ||
          llvm::is_contained(Project(Folder.str(), Disk).submodules(),
                             Nearest.drop_front(Folder.size() + 1)))
        Nearest = Folder;
      if (isWithin(WorkingDir, Nearest))
        break;
      Vendored = false;
    }
    Vendored |= !Nearest.empty() &&
                roleOfFolder(path::filename(Folder), false) == Role::Vendored;
  }
  return Nearest;
}

Project Project::containing(StringRef Folder, StringRef WorkingDir,
                            FileSystem &Disk) {
  StringRef Root = repositoryOf(Folder, WorkingDir, Disk);
  if (!Root.empty())
    return Project(Root.str(), Disk);
  // Subfolders have such files too, so the outermost marks the root.
  for (StringRef Up = Folder; !Up.empty(); Up = path::parent_path(Up))
    if (holdsAny(Disk, Up,
                 {".clang-tidy", "CMakeLists.txt", "meson.build",
                  "configure.ac", "MODULE.bazel", "WORKSPACE"}))
      Root = Up;
  if (!Root.empty())
    return Project(Root.str(), Disk);
  // A compiler is often started in a build folder beside the sources.
  if (roleOfFolder(path::filename(WorkingDir), true) == Role::Build)
    WorkingDir = path::parent_path(WorkingDir);
  bool Inside = isWithin(Folder, WorkingDir) && WorkingDir != "/";
  return Project((Inside ? WorkingDir : Folder).str(), Disk);
}

std::string Project::read(const Twine &Path) const {
  auto Status = Disk->status(Path);
  if (!Status || !Status->isRegularFile() || Status->getSize() > MaxFileSize)
    return "";
  auto Bytes = Disk->getBufferForFile(Path, -1, /*RequiresNullTerminator=*/true,
                                      /*IsVolatile=*/true);
  return Bytes ? (*Bytes)->getBuffer().str() : "";
}

void Project::walk(
    llvm::function_ref<bool(StringRef Path, bool IsFolder)> Visit) const {
  std::error_code EC;
  for (llvm::vfs::recursive_directory_iterator It(*Disk, Root, EC), End;
       !EC && It != End; It.increment(EC))
    if (path::filename(It->path()).starts_with(".") ||
        !Visit(It->path(),
               It->type() == llvm::sys::fs::file_type::directory_file))
      It.no_push();
}

std::string Project::name() const {
  SmallVector<StringRef> Match;
  std::string Lists = read(joinPath(Root, "CMakeLists.txt"));
  llvm::Regex Command("^ *project *\\([[:space:]]*\"?([[:alnum:]_.+-]+)",
                      llvm::Regex::IgnoreCase | llvm::Regex::Newline);
  std::string Name = Command.match(Lists, &Match) ? Match[1].str()
                                                  : path::filename(Root).str();
  llvm::erase_if(Name, [](char C) {
    return !llvm::isAlnum(C) && !StringRef("_.+-").contains(C);
  });
  return Name.empty() ? "library" : Name;
}

bool Project::hasFolder(const Twine &Name) const {
  auto Status = Disk->status(joinPath(Root, Name));
  return Status && Status->isDirectory();
}

std::vector<std::string> Project::submodules() const {
  std::vector<std::string> Paths;
  std::string Text = read(joinPath(Root, ".gitmodules"));
  for (StringRef Line : llvm::split(Text, '\n'))
    if (auto [Key, Value] = Line.split('='); Key.trim() == "path")
      Paths.push_back(Value.trim().trim('"').rtrim('/').str());
  return Paths;
}

StringRef Project::buildFolderOf(StringRef Folder) const {
  for (; Folder.size() > Root.size(); Folder = path::parent_path(Folder))
    if (holdsAny(*Disk, Folder, {BuildMarker}))
      return Folder;
  return "";
}

bool Project::isPublicHeader(StringRef Header, const Settings &Config) const {
  if (!isWithin(Header, Root))
    return false;
  StringRef Path = relative(Header);
  if (!Config.PublicHeaders.empty())
    return llvm::any_of(Config.PublicHeaders,
                        [&](const PathPattern &P) { return P.covers(Path); });
  SmallVector<StringRef> Words;
  llvm::SplitString(Path, Words, "/_-.");
  // One processor's variant is for a dispatcher to choose.
  if (soundsInternal(Path) || llvm::any_of(Words, [](StringRef Word) {
        return isOneOf(Word.lower(), {"protected", "inl", "generic", "sse",
                                      "avx", "avx2", "avx512", "neon", "sve"});
      }))
    return false;
  return llvm::is_contained(Words, "include") || !hasFolder("include");
}

} // namespace assert_tidy
