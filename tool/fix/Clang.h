// Runs Clang's front end on one unit, in this process. Safe on several threads.
#pragma once

#include "database/Database.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace assert_tidy {

/// What a compiler said, and where.
struct Complaint {
  enum Severity : uint8_t { Warning, Error, Fatal } Level = Error;
  std::string Message;
  struct Location {
    /// As the compiler wrote it.
    std::string Path;
    unsigned Line = 0, Column = 0;
    /// It is the #include through which the others were reached.
    bool IsInclude = false;

    template <typename Visitor> void fields(Visitor &V) {
      V(Path, Line, Column, IsInclude);
    }
  };
  /// Its own first, if it has one, then those of its macros, templates and
  /// notes.
  std::vector<Location> Places;

  /// "file:line: message".
  std::string text() const;
  template <typename Visitor> void fields(Visitor &V) {
    V(Level, Message, Places);
  }
};

struct ClangRun {
  const Unit &Command;
  /// For CUDA: the host's pass, not the device's.
  bool HostSide;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk;
  /// Adjusts what the driver made of the command, and returns what to do with
  /// it.
  llvm::function_ref<std::unique_ptr<clang::FrontendAction>(
      clang::CompilerInvocation &)>
      Prepare;
  /// Gets the errors as they come.
  std::vector<Complaint> &Errors;
  std::vector<std::string> MoreFlags = {};
};

/// Returns false after a fatal error. A crash is one.
bool runClang(const ClangRun &Run);

/// Makes a crash, a stack overflow included, end one run and not the program.
void catchCrashes();
/// The same for the calling thread's stack, for as long as the result lives.
std::vector<char> prepareThread();

} // namespace assert_tidy
