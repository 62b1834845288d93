#include "database/Toolkit.h"
#include "database/Process.h"
#include "support/Paths.h"
#include "workspace/Files.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <mutex>

namespace assert_tidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Conda has the headers only in the folder of a target. "" if there are none.
static std::string withHeaders(StringRef Prefix) {
  std::vector<std::string> Folders = {Prefix.str()};
  std::error_code EC;
  for (fs::directory_iterator It(joinPath(Prefix, "targets"), EC), End;
       !EC && It != End; It.increment(EC))
    Folders.push_back(It->path());
  for (const std::string &Folder : Folders)
    if (fs::exists(joinPath(Folder, "include/cuda.h")))
      return Folder;
  return "";
}

static std::string askNvcc(const std::string &Program) {
  std::string Steps =
      runProcess("/", {Program, "--dryrun", "-E", "-x", "cu", "/dev/null"})
          .Output;
  StringRef Top = StringRef(Steps).split("#$ TOP=").second.split('\n').first;
  return Top.empty() ? ""
                     : withHeaders(llvm::expectedToStdOptional(realPath(Top))
                                       .value_or(Top.str()));
}

Expected<std::string> toolkitOf(StringRef Nvcc, StringRef Folder, bool MayRun) {
  llvm::ErrorOr<std::string> OnPath = llvm::sys::findProgramByName(Nvcc);
  std::string Program =
      absolutePath(Folder, OnPath ? StringRef(*OnPath) : Nvcc);
  auto Missing = [&](const Twine &Cause) {
    return failure("the CUDA Toolkit is needed to read CUDA code, and " +
                   quote(Nvcc) + Cause);
  };
  Expected<std::string> Real = realPath(Program);
  if (!Real)
    return Missing(" is not here: " + toString(Real.takeError()));
  static std::mutex Lock;
  static llvm::StringMap<std::string> Known;
  std::lock_guard Guard(Lock);
  auto [Entry, IsNew] = Known.try_emplace(Program);
  if (IsNew)
    Entry->second = withHeaders(path::parent_path(path::parent_path(*Real)));
  if (IsNew && Entry->second.empty() && MayRun)
    Entry->second = askNvcc(Program);
  if (Entry->second.empty())
    return Missing(" has no include/cuda.h beside it; name the toolkit's own "
                   "nvcc in the database");
  return Entry->second;
}

} // namespace assert_tidy
