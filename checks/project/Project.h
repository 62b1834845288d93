// A project on disk: its root, its name and its public headers.
#pragma once

#include "project/Scope.h"
#include "support/Paths.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace assert_tidy {

/// Paths are absolute and free of "..", unless a comment says otherwise. The
/// engine reads no file but through a project's file system.
class Project {
public:
  Project(std::string Root, llvm::vfs::FileSystem &Disk)
      : Root(std::move(Root)), Disk(&Disk) {}

  /// The project that holds `Folder`, for a tool started in `WorkingDir`.
  static Project containing(StringRef Folder, StringRef WorkingDir,
                            llvm::vfs::FileSystem &Disk);

  StringRef root() const { return Root; }
  llvm::vfs::FileSystem &disk() const { return *Disk; }
  StringRef relative(StringRef Path) const {
    return Path.drop_front(Root.size()).ltrim('/');
  }
  /// "" for anything but a regular file within the size limit.
  std::string read(const Twine &Path) const;
  /// Calls `Visit` for what is in the root, and in each folder for which it
  /// returns true, hidden names aside.
  void
  walk(llvm::function_ref<bool(StringRef Path, bool IsFolder)> Visit) const;
  /// The name in CMakeLists.txt, or else the root folder's.
  std::string name() const;

  /// The build folder that `Folder` is or lies in, known by its contents, or
  /// "".
  StringRef buildFolderOf(StringRef Folder) const;
  /// Whether the project's users are meant to include the header.
  bool isPublicHeader(StringRef Header, const Settings &Config) const;

  bool hasFolder(const Twine &Name) const;
  /// Relative to the root.
  std::vector<std::string> submodules() const;

private:
  std::string Root;
  llvm::vfs::FileSystem *Disk;
};

/// The file by which a folder is known to be build output.
inline constexpr llvm::StringLiteral BuildMarker = "CMakeCache.txt";

} // namespace assert_tidy
