// A project on disk: its root, its public headers and its copy of the runtime.
#pragma once

#include "project/Scope.h"

namespace assert_tidy {

std::string joinPath(StringRef Folder, const Twine &Name);
/// Whether `Path` is `Folder` or lies below it. Both are absolute.
bool isWithin(StringRef Path, StringRef Folder);
/// The path that leads from `Folder` to `Path`, with ".." where it must.
std::string relativePath(StringRef Path, StringRef Folder);

/// Paths are absolute and free of "..", unless a comment says otherwise.
class Project {
public:
  explicit Project(std::string Root) : Root(std::move(Root)) {}

  /// The project that holds `Folder`, for a tool started in `WorkingDir`.
  static Project containing(StringRef Folder, StringRef WorkingDir);

  StringRef root() const { return Root; }
  StringRef relative(StringRef Path) const {
    return Path.drop_front(Root.size()).ltrim('/');
  }
  /// The name in CMakeLists.txt, or else the root folder's.
  std::string name() const;

  /// The build folder that `Folder` is or lies in, known by its contents, or
  /// "".
  StringRef buildFolderOf(StringRef Folder) const;
  /// Whether the project's users are meant to include the header.
  bool isPublicHeader(StringRef Header, const Settings &Config) const;

  /// The folder where the runtime is, or else where it belongs: under include/
  /// only if a header there `NeedsItPublic`.
  std::string runtimeDir(const Settings &Config, bool NeedsItPublic) const;

private:
  bool hasFolder(const Twine &Name) const;

  std::string Root;
};

bool hasRuntime(StringRef RuntimeDir);

/// The file by which a folder is known to be build output.
inline constexpr llvm::StringLiteral BuildMarker = "CMakeCache.txt";

} // namespace assert_tidy
