#include "shipping/ListedDisk.h"
#include "support/Paths.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

bool ListedDisk::exists(const Twine &Path) {
  llvm::SmallString<256> Storage;
  StringRef Whole = Path.toStringRef(Storage);
  auto [Folder, Name] = Whole.rsplit('/');
  if (!isWithin(Folder, Root) || isOneOf(Name, {"", ".", ".."}))
    return ProxyFileSystem::exists(Whole);
  if (!Folders.contains(Folder)) {
    llvm::StringSet<> Names;
    std::error_code EC;
    if (exists(Folder))
      for (llvm::vfs::directory_iterator It = dir_begin(Folder, EC), End;
           !EC && It != End; It.increment(EC))
        Names.insert(llvm::sys::path::filename(It->path()));
    Folders[Folder] = std::move(Names);
  }
  return Folders[Folder].contains(Name);
}

llvm::ErrorOr<llvm::vfs::Status> ListedDisk::status(const Twine &Path) {
  if (!exists(Path))
    return std::make_error_code(std::errc::no_such_file_or_directory);
  return ProxyFileSystem::status(Path);
}

} // namespace assert_tidy
