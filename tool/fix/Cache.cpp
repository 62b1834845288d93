#include "fix/Cache.h"
#include "program/Digest.h"
#include "support/Paths.h"
#include "workspace/Files.h"
#include "clang/Basic/Version.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"

namespace assert_tidy {

Cache::Cache(bool IsOn) : Folder(IsOn ? cacheFolder() : "") {
  if (!Folder.empty() && llvm::sys::fs::create_directories(Folder))
    Folder.clear();
  Build = hashOf(Digest::stampOf(realDisk(), "/proc/self/exe"),
                 clang::getClangFullVersion());
}

Cache::~Cache() {
  llvm::CachePruningPolicy Limits;
  Limits.MaxSizeBytes = uint64_t(2) << 30;
  if (isOn())
    llvm::pruneCache(Folder, Limits);
}

std::string Cache::pathOf(StringRef Kind, uint64_t Slot) const {
  // LLVM prunes only the files that have this prefix.
  return isOn() ? joinPath(Folder,
                           "llvmcache-" + llvm::utohexstr(Slot) + "." + Kind)
                : "";
}

void Cache::write(StringRef Path, StringRef Bytes) {
  // Each entry is sealed, so one that is cut short or mixed with another is no
  // harm.
  std::error_code EC;
  (void)llvm::sys::fs::remove(Path);
  llvm::raw_fd_ostream Out(Path, EC);
  if (!EC) {
    Out << Bytes;
    Out.close();
  }
  Out.clear_error();
}

} // namespace assert_tidy
