#include "program/Digest.h"
#include "support/Paths.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

uint64_t Digest::stampOf(llvm::vfs::FileSystem &Disk, StringRef Path) {
  auto Status = Disk.status(Path);
  return Status
             ? hashOf(
                   Status->getSize(),
                   Status->getLastModificationTime().time_since_epoch().count())
             : 0;
}

void Digest::checkInputs(llvm::vfs::FileSystem &Disk,
                         llvm::function_ref<bool(StringRef)> IsBeingRead) {
  IsCurrent = llvm::all_of(Inputs, [&](const Input &File) {
    return IsBeingRead(File.Path) || stampOf(Disk, File.Path) == File.Stamp;
  });
}

const Digest::Entry *Digest::find(SymbolId Id) const {
  auto Found =
      llvm::partition_point(Entries, [&](const Entry &E) { return E.Id < Id; });
  return Found != Entries.end() && Found->Id == Id ? &*Found : nullptr;
}

std::string cacheFolder() {
  llvm::SmallString<128> Folder;
  return llvm::sys::path::cache_directory(Folder)
             ? joinPath(Folder, "assert-tidy")
             : "";
}

std::pair<std::string, uint64_t> digestFile(StringRef Root) {
  return {joinPath(cacheFolder(),
                   "llvmcache-digest-" + llvm::utohexstr(hashOf(Root))),
          hashOf(ASSERT_TIDY_VERSION, Root)};
}

} // namespace assert_tidy
