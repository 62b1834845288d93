#include "database/Database.h"
#include "project/Project.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static constexpr llvm::StringLiteral DatabaseName = "compile_commands.json";

Expected<std::string> findDatabase(StringRef Named, StringRef Root) {
  if (!Named.empty()) {
    std::string Path =
        fs::is_directory(Named) ? joinPath(Named, DatabaseName) : Named.str();
    if (!fs::exists(Path))
      return failure(Path + ": no such file; CMake writes it with "
                            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    return Path;
  }
  // Nearest first: the root, then build/, build-release/, then out/linux/.
  std::vector<std::string> Folders = {Root.str()};
  for (int Depth = 0; Depth < 3; ++Depth) {
    std::vector<std::string> Below;
    for (const std::string &Folder : Folders) {
      if (fs::exists(joinPath(Folder, DatabaseName)))
        return joinPath(Folder, DatabaseName);
      std::error_code EC;
      if (Depth == 0 ||
          roleOfFolder(path::filename(Folder), true) == Role::Build)
        for (fs::directory_iterator It(Folder, EC), End; !EC && It != End;
             It.increment(EC))
          Below.push_back(It->path());
    }
    llvm::sort(Below);
    std::stable_partition(Below.begin(), Below.end(), [](StringRef Folder) {
      return path::filename(Folder) == "build";
    });
    Folders = std::move(Below);
  }
  return "";
}

} // namespace assert_tidy
