// A view of the disk for code that asks after many files, most of which are
// not there. It lists each of the project's folders once.
#pragma once

#include "support/Basics.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace assert_tidy {

/// It does not see files that are made later. For one thread's use.
class ListedDisk : public llvm::vfs::ProxyFileSystem {
public:
  ListedDisk(llvm::vfs::FileSystem &Disk, StringRef Root)
      : ProxyFileSystem(&Disk), Root(Root) {}

  bool exists(const Twine &Path) override;
  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;

private:
  std::string Root;
  llvm::StringMap<llvm::StringSet<>> Folders;
};

} // namespace assert_tidy
