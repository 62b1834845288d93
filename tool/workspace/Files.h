// Reading and replacing users' files. Errors give the cause, not the path.
#pragma once

#include "support/Basics.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace assert_tidy {

/// Spares the system following the whole path for each of a folder's files.
class OpenFolder {
public:
  explicit OpenFolder(StringRef Path);
  OpenFolder(const OpenFolder &) = delete;
  ~OpenFolder();

  /// Returns a descriptor or -1, as open does. The file may be anywhere.
  int open(StringRef File, int Flags) const;

private:
  std::string Path;
  int FD;
};

/// Refuses anything but a regular file within the size limit, without blocking.
/// `Buffer` only grows, so that reading many files allocates little. A NUL byte
/// follows the text, which is cut after `Most` bytes.
Expected<StringRef> readInto(StringRef Path, std::string &Buffer,
                             size_t Most = StringRef::npos,
                             const OpenFolder *In = nullptr);
Expected<std::string> readFile(StringRef Path);

/// Puts `Text` in the file's place in one step, keeping its mode, its owner and
/// any symlink to it. Fails, and changes nothing, unless the file still holds
/// `Old`; with no `Old` the file must not exist, and its folders are made.
Error replaceFile(StringRef Path, std::optional<StringRef> Old, StringRef Text);

/// What the engine reads through, in every command.
llvm::vfs::FileSystem &realDisk();

/// With every symlink resolved.
Expected<std::string> realPath(const Twine &Path);

/// Another of our own files. They are laid out alike in a build folder and in
/// an installation.
std::string installedPart(StringRef Name);
inline constexpr llvm::StringLiteral DriverPath = "libexec/assert-tidy-driver",
                                     NvccShimPath = "lib/assert-tidy-nvcc.h";

} // namespace assert_tidy
