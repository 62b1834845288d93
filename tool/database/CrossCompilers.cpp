#include "database/CrossCompilers.h"
#include "database/Process.h"
#include "support/Paths.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"

namespace assert_tidy {

static std::vector<std::string>
includeFolders(StringRef Folder, const std::string &Compiler, bool IsCxx) {
  std::vector<std::string> Flags;
  ProcessResult Listing = runProcess(
      Folder, {Compiler, IsCxx ? "-xc++" : "-xc", "-E", "-v", "/dev/null"});
  StringRef Folders = StringRef(Listing.Output)
                          .split("#include <...> search starts here:\n")
                          .second.split("End of search")
                          .first;
  for (StringRef Line : llvm::split(Folders, '\n'))
    // GCC's own headers are written for its built-in functions, and Clang has
    // its own.
    if (std::string Path = absolutePath(Folder, Line.trim());
        !Line.trim().empty() && !StringRef(Path).contains("/lib/gcc"))
      Flags.insert(
          Flags.end(),
          {StringRef(Path).contains("/c++/") ? "-isystem" : "-idirafter",
           Path});
  return Flags;
}

std::vector<std::string> crossFlags(const Unit &U) {
  const std::string &Compiler = U.Flags.front();
  std::string Name =
      clang::driver::ToolChain::getTargetAndModeFromProgramName(Compiler)
          .TargetPrefix;
  llvm::Triple Target(llvm::Triple::normalize(Name)),
      Host(llvm::sys::getProcessTriple());
  if (Target.getArch() == llvm::Triple::UnknownArch ||
      (Target.getArch() == Host.getArch() && Target.getOS() == Host.getOS()) ||
      !valuesOf(U.Flags, "--target").empty() ||
      llvm::is_contained(U.Flags, "-target"))
    return {};
  static llvm::StringMap<std::vector<std::string>> Known[2];
  auto [Entry, IsNew] = Known[U.isCxx()].try_emplace(Compiler);
  if (IsNew) {
    Entry->second = includeFolders(U.Folder, Compiler, U.isCxx());
    Entry->second.push_back("--target=" + Name);
  }
  return Entry->second;
}

} // namespace assert_tidy
