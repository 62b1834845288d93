#include "database/Process.h"
#include "support/Paths.h"
#include "workspace/Files.h"
#include "workspace/Interrupts.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <atomic>

namespace assert_tidy {

namespace fs = llvm::sys::fs;

StringRef scratchFolder() {
  static const struct Scratch {
    Scratch() {
      llvm::SmallString<128> Made;
      if (!fs::createUniqueDirectory("assert-tidy", Made))
        Path = llvm::expectedToStdOptional(realPath(Made)).value_or("");
      onInterrupt([Path = Path] { (void)fs::remove_directories(Path); });
    }
    ~Scratch() { (void)fs::remove_directories(Path); }
    std::string Path;
  } Folder;
  return Folder.Path;
}

ProcessResult runProcess(StringRef Folder, ArrayRef<std::string> Command,
                         bool AsUser) {
  static std::atomic<unsigned> Count = 0;
  if (scratchFolder().empty())
    return {-1, "no temporary folder can be made"};
  std::string Log = joinPath(scratchFolder(), "output-" + Twine(++Count));
  // LLVM cannot start a program in another folder.
  std::vector<StringRef> Words = {"sh", "-c",
                                  AsUser ? "cd \"$0\" && exec \"$@\""
                                         : "cd \"$0\" && LC_ALL=C exec \"$@\"",
                                  Folder};
  llvm::append_range(Words, Command);
  int Exit =
      llvm::sys::ExecuteAndWait("/bin/sh", Words, std::nullopt,
                                {StringRef(), StringRef(Log), StringRef(Log)});
  auto Output = llvm::MemoryBuffer::getFile(Log);
  (void)fs::remove(Log);
  // Ctrl-C reaches the child too, and its end then says nothing.
  Uninterrupted Unless;
  // LLVM reports the shell's "not found" as a failure to start.
  return {Exit == -1 ? 127 : Exit, Output ? (*Output)->getBuffer().str() : ""};
}

} // namespace assert_tidy
