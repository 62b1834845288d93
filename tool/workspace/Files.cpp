#include "workspace/Files.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "workspace/Interrupts.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace assert_tidy {

namespace fs = llvm::sys::fs;

static Error lastError() {
  return llvm::errorCodeToError(llvm::errnoAsErrorCode());
}

static Expected<StringRef> readOpenFile(int FD, std::string &Buffer,
                                        size_t Most) {
  struct stat Status;
  if (fstat(FD, &Status))
    return lastError();
  if (!S_ISREG(Status.st_mode))
    return failure("not a regular file");
  if (Error E = checkSize(Status.st_size))
    return E;
  size_t Size = std::min<size_t>(Status.st_size, Most), Done = 0;
  if (Buffer.size() < Size)
    Buffer.resize(Size);
  while (Done < Size) {
    Expected<size_t> Read =
        fs::readNativeFile(FD, {Buffer.data() + Done, Size - Done});
    if (!Read)
      return Read.takeError();
    if (!*Read)
      break;
    Done += *Read;
  }
  Buffer[Done] = '\0';
  return StringRef(Buffer.data(), Done);
}

OpenFolder::OpenFolder(StringRef Path)
    : Path(Path), FD(::open(this->Path.c_str(), O_PATH | O_CLOEXEC)) {}

OpenFolder::~OpenFolder() { close(FD); }

int OpenFolder::open(StringRef File, int Flags) const {
  auto [Folder, Name] = File.rsplit('/');
  bool IsHere = FD >= 0 && Folder == Path;
  return openat(IsHere ? FD : AT_FDCWD,
                llvm::SmallString<256>(IsHere ? Name : File).c_str(), Flags);
}

Expected<StringRef> readInto(StringRef Path, std::string &Buffer, size_t Most,
                             const OpenFolder *In) {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  constexpr int Flags = O_RDONLY | O_NONBLOCK | O_CLOEXEC;
  int FD = In ? In->open(Path, Flags)
              : open(llvm::SmallString<256>(Path).c_str(), Flags);
  if (FD < 0)
    return lastError();
  Expected<StringRef> Text = readOpenFile(FD, Buffer, Most);
  close(FD);
  return Text;
}

Expected<std::string> readFile(StringRef Path) {
  std::string Buffer;
  Expected<StringRef> Text = readInto(Path, Buffer);
  if (!Text)
    return Text.takeError();
  Buffer.resize(Text->size());
  return Buffer;
}

llvm::vfs::FileSystem &realDisk() { return *llvm::vfs::getRealFileSystem(); }

Expected<std::string> realPath(const Twine &Path) {
  llvm::SmallString<256> Real;
  if (std::error_code EC = fs::real_path(Path, Real))
    return llvm::errorCodeToError(EC);
  return std::string(Real);
}

static Error fill(int FD, StringRef Text, StringRef Target,
                  std::optional<StringRef> Old) {
  llvm::raw_fd_ostream Out(FD, /*shouldClose=*/false);
  Out << Text;
  Out.flush();
  std::error_code EC = Out.error();
  Out.clear_error();
  if (EC || fsync(FD))
    return EC ? llvm::errorCodeToError(EC) : lastError();
  if (!Old)
    return fs::exists(Target)
               ? failure("the file appeared meanwhile; run the command again")
               : Error::success();

  fs::file_status Status;
  if (Error E = llvm::errorCodeToError(fs::status(Target, Status)))
    return E;
  // Only root may give a file away, so for others this can fail harmlessly.
  (void)fs::changeFileOwnership(FD, Status.getUser(), Status.getGroup());
  if (Error E =
          llvm::errorCodeToError(fs::setPermissions(FD, Status.permissions())))
    return E;
  Expected<std::string> Now = readFile(Target);
  if (!Now)
    return Now.takeError();
  return *Now == *Old ? Error::success()
                      : failure("the file changed meanwhile, so it was left as "
                                "it is; run the command again");
}

Error replaceFile(StringRef Path, std::optional<StringRef> Old,
                  StringRef Text) {
  Expected<std::string> Target = Old ? realPath(Path) : Path.str();
  if (!Target)
    return Target.takeError();
  StringRef Folder = llvm::sys::path::parent_path(*Target);
  if (std::error_code EC = fs::create_directories(Folder, true, fs::all_all))
    return llvm::errorCodeToError(EC);
  // TempFile would take each % in the folder's name for a digit to draw.
  std::string Temporary = (Folder + "/.assert-tidy-" + Twine(getpid()) + "-" +
                           llvm::sys::path::filename(*Target).take_front(64))
                              .str();
  int FD = -1;
  Uninterrupted Whole;
  Error Result = llvm::errorCodeToError(
      fs::openFileForWrite(Temporary, FD, fs::CD_CreateNew));
  if (!Result) {
    Result = fill(FD, Text, *Target, Old);
    close(FD);
    if (!Result)
      Result = llvm::errorCodeToError(fs::rename(Temporary, *Target));
    (void)fs::remove(Temporary);
  }
  return Result;
}

std::string installedPart(StringRef Name) {
  std::string Self = llvm::sys::fs::getMainExecutable("", nullptr);
  return joinPath(
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(Self)), Name);
}

} // namespace assert_tidy
