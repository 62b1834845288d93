// The files as one run sees them: each is read once, so that every parse gets
// the same text, and that of the project's own is the text that was scanned.
#pragma once

#include "workspace/ProjectFiles.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <shared_mutex>

namespace assert_tidy {

class SnapshotFile {
public:
  /// The same however it is reached.
  std::string Path;
  const LoadedFile *Loaded = nullptr;
  llvm::vfs::Status Status;
  StringRef Text;
  uint64_t Hash = 0;

  /// What the preprocessor needs of a file.
  struct Skeleton {
    /// The directives alone, each on its own line.
    std::string Directives;
    LineSet CodeLines;
    /// The lines of the directives that stand between braces.
    std::vector<unsigned> NestedLines;
    /// Each word of its code once.
    std::vector<StringRef> Words;
  };
  const Skeleton &skeleton() const;

private:
  friend class Snapshot;

  std::unique_ptr<llvm::MemoryBuffer> Buffer;
  /// If not "", what a parse gets in place of the text.
  std::string ForClang;
  mutable std::once_flag Lexed;
  mutable Skeleton Bones;
};

/// Safe to use from several threads.
class Snapshot {
public:
  explicit Snapshot(const ProjectFiles &Files);

  /// Null unless the absolute path leads to a regular file.
  const SnapshotFile *open(StringRef Path);
  /// Only one that has been opened.
  const SnapshotFile *find(llvm::sys::fs::UniqueID ID) const;
  /// Differs once a name comes or goes in the folder.
  uint64_t listingOf(StringRef Folder);

  /// A file system over these files, for one parse that runs in `Folder`. It
  /// adds to `Misses`, if given, each folder in which it finds no file of some
  /// name.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  view(StringRef Folder, bool DirectivesOnly,
       llvm::StringSet<> *Misses = nullptr);

private:
  class View;
  struct Entry {
    llvm::ErrorOr<llvm::vfs::Status> Status = std::error_code();
    const SnapshotFile *File = nullptr;
  };
  const Entry &lookUp(StringRef Path, bool Reads);

  mutable std::shared_mutex Lock;
  llvm::StringMap<Entry> ByPath;
  llvm::StringMap<uint64_t> Listings;
  std::map<llvm::sys::fs::UniqueID, const LoadedFile *> Loaded;
  std::map<llvm::sys::fs::UniqueID, SnapshotFile> ByID;
};

} // namespace assert_tidy
