#include "verify/Mirror.h"
#include "database/Process.h"
#include "support/Hash.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <atomic>

namespace assert_tidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

Mirror::Mirror(Snapshot &Disk, ArrayRef<SupportFile> Support)
    : Disk(Disk), Support(Support) {
  static std::atomic<unsigned> Count = 0;
  Root = joinPath(scratchFolder(), "m" + Twine(++Count));
}

/// `Folder` may hold "..", and then each folder that it passes through is
/// entered.
Error Mirror::enter(StringRef Folder) {
  if (Folder.empty() || !Folders.insert(Folder).second)
    return Error::success();
  if (Error E = enter(Folder == "/" ? "" : path::parent_path(Folder)))
    return E;
  if (std::string Plain = absolutePath("/", Folder); Plain != Folder)
    return enter(Plain);
  std::string Here = pathOf(Folder);
  if (Folder != "/")
    (void)fs::remove(Here);
  std::error_code EC = fs::create_directory(Here);
  if (EC || scratchFolder().empty())
    return failure("no folder can be made in the temporary folder: " +
                   EC.message());
  // A header that the build precompiled holds the text as it was.
  for (fs::directory_iterator It(Folder, EC, /*follow_symlinks=*/false), End;
       !EC && It != End; It.increment(EC))
    if (!isOneOf(path::extension(It->path()), {".gch", ".pch"}) &&
        It->path() != scratchFolder())
      (void)fs::create_link(It->path(), pathOf(It->path()));
  return Error::success();
}

Error Mirror::put(StringRef Path, StringRef Text) {
  uint64_t Hash = hashOf(Text);
  if (std::exchange(Copies[Path], Hash) == Hash)
    return Error::success();
  // To open the link would be to write to the user's file.
  std::error_code EC = fs::remove(pathOf(Path));
  if (!EC) {
    llvm::raw_fd_ostream Out(pathOf(Path), EC, fs::CD_CreateNew);
    if (!EC) {
      Out << Text;
      Out.close();
      EC = Out.error();
    }
    Out.clear_error();
  }
  return EC ? failure("the temporary folder: " + EC.message())
            : Error::success();
}

/// Those of the support files that are below `From`, as far below `To`.
Error Mirror::showSupport(StringRef From, StringRef To) {
  for (const SupportFile &File : Support) {
    std::string Path = joinPath(To, relativePath(File.Path, From));
    if (!isWithin(File.Path, From) || Copies.contains(Path))
      continue;
    if (Error E = enter(path::parent_path(Path)))
      return E;
    if (Error E = put(Path, File.text()))
      return E;
  }
  return Error::success();
}

Error Mirror::show(StringRef WorkingDir, ArrayRef<std::string> Paths,
                   const Drafts &Edited) {
  if (Error E = enter(WorkingDir))
    return E;
  if (Error E = showSupport("/", "/"))
    return E;
  for (StringRef Opened : Paths) {
    if (Error E = enter(path::parent_path(Opened)))
      return E;
    const SnapshotFile *File = Disk.open(Opened);
    std::string Path = absolutePath("/", Opened), Rewritten;
    if (llvm::any_of(Support, [&](const SupportFile &S) {
          return S.Path == File->Path;
        }))
      continue;
    std::shared_ptr<const Draft> Other = Edited.lookup(File->Path);
    // Bazel links each header of a target into such a folder, and will link the
    // new ones too.
    if (StringRef From = File->Path, To = Path;
        Other && To.contains("/_virtual_includes/")) {
      while (!To.empty() && path::filename(From) == path::filename(To))
        std::tie(From, To) =
            std::pair(path::parent_path(From), path::parent_path(To));
      if (Error E = showSupport(From, To))
        return E;
    }
    StringRef Text = Other ? StringRef(Other->Text) : File->Text;
    // A unity build's file, or a precompiled header's, names its parts in full.
    constexpr StringRef Absolute = "include \"/";
    if (!File->Loaded && Text.contains(Absolute))
      Text = Rewritten =
          llvm::join(llvm::split(Text, Absolute), "include \"" + Root + "/");
    if (Text.data() != File->Text.data() || Copies.contains(Path))
      if (Error E = put(Path, Text))
        return E;
  }
  return Error::success();
}

std::string Mirror::redirect(StringRef Word) const {
  size_t Start = Word.find('/');
  if (Start == StringRef::npos ||
      !(Start == 0 ||
        llvm::is_contained(ArrayRef<StringRef>{"-I", "-iquote", "-isystem",
                                               "-idirafter", "-include",
                                               "-imacros"},
                           Word.take_front(Start))))
    return Word.str();
  std::string Path = absolutePath("/", Word.drop_front(Start));
  bool IsMirrored =
      Folders.contains(Path) ||
      (Folders.contains(path::parent_path(Path)) && fs::is_regular_file(Path));
  return IsMirrored ? (Word.take_front(Start) + pathOf(Path)).str()
                    : Word.str();
}

const SnapshotFile *Mirror::originalOf(StringRef WorkingDir,
                                       StringRef Name) const {
  Name.consume_front(Root);
  return Disk.open(absolutePath(WorkingDir, Name));
}

} // namespace assert_tidy
