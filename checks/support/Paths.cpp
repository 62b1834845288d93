#include "support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

namespace path = llvm::sys::path;

std::string joinPath(StringRef Folder, const Twine &Name) {
  llvm::SmallString<256> Path(Folder);
  if (!Folder.ends_with("/"))
    Path += '/';
  if (Name.isSingleStringRef())
    Path += Name.getSingleStringRef();
  else
    Name.toVector(Path);
  return std::string(Path);
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string relativePath(StringRef Path, StringRef Folder) {
  std::string Up;
  for (; !Folder.empty() && !isWithin(Path, Folder);
       Folder = path::parent_path(Folder))
    Up += "../";
  return Up + Path.drop_front(Folder.size()).ltrim('/').str();
}

std::string absolutePath(StringRef Folder, StringRef Name) {
  llvm::SmallString<256> Path(path::is_absolute(Name) ? Name.str()
                                                      : joinPath(Folder, Name));
  path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

std::string fileAndLine(StringRef Path, unsigned Line) {
  return (path::filename(Path) + ":" + Twine(Line)).str();
}

} // namespace assert_tidy
