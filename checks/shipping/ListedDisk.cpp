#include "shipping/ListedDisk.h"
#include "support/Paths.h"

namespace assert_tidy {

bool ListedDisk::exists(const Twine &Path) {
  llvm::SmallString<256> Storage;
  StringRef Whole = Path.toStringRef(Storage);
  auto [Folder, Name] = Whole.rsplit('/');
  if (!isWithin(Folder, Root) || isOneOf(Name, {"", ".", ".."}))
    return ProxyFileSystem::exists(Whole);
  auto [Entry, IsNew] = Folders.try_emplace(Folder);
  llvm::StringSet<> &Names = Entry->second;
  if (std::error_code EC; IsNew && exists(Folder))
    for (llvm::vfs::directory_iterator It = dir_begin(Folder, EC), End;
         !EC && It != End; It.increment(EC))
      Names.insert(It->path().rsplit('/').second);
  return !Names.empty() && Names.contains(Name);
}

llvm::ErrorOr<llvm::vfs::Status> ListedDisk::status(const Twine &Path) {
  if (!exists(Path))
    return std::make_error_code(std::errc::no_such_file_or_directory);
  return ProxyFileSystem::status(Path);
}

} // namespace assert_tidy
