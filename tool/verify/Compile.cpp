#include "verify/Compile.h"
#include "database/Nvcc.h"
#include "database/Process.h"
#include "program/Digest.h"
#include "verify/CompilerOutput.h"
#include "workspace/Files.h"
#include "clang/Frontend/FrontendActions.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

namespace assert_tidy {

/// "" if it is not installed.
static std::string compilerOf(const Unit &Command) {
  StringRef Name = Command.OwnFlags.front();
  llvm::ErrorOr<std::string> Path = Name.contains('/')
                                        ? absolutePath(Command.Folder, Name)
                                        : llvm::sys::findProgramByName(Name);
  return Path && llvm::sys::fs::can_execute(*Path) ? *Path : "";
}

std::string whyNotAsBuilt(const Unit &Command) {
  if (compilerOf(Command).empty())
    return quote(Command.OwnFlags.front()) + " is not installed";
  return llvm::is_contained(Command.OwnFlags, "-fmodules-ts")
             ? "GCC would write its modules into the build folder"
             : "";
}

uint64_t stampOfCompiler(const Unit &Command) {
  return Digest::stampOf(realDisk(), compilerOf(Command));
}

ProcessResult runAsBuilt(const Unit &Command, const Mirror &In,
                         ArrayRef<std::string> More) {
  std::vector<std::string> Words = {compilerOf(Command)};
  for (StringRef Flag : llvm::drop_begin(Command.OwnFlags))
    if (!Flag.starts_with("-fdiagnostics-") && !Flag.starts_with("-fcolor-") &&
        !Flag.starts_with("-fmessage-length") && Flag != "-Wfatal-errors")
      Words.push_back(In.redirect(Flag));
  llvm::append_range(Words, More);
  return runProcess(In.pathOf(Command.Folder), Words);
}

std::string linkDeviceCode(const Unit &Like, ArrayRef<std::string> Objects,
                           const Mirror &In) {
  std::vector<std::string> Words = {compilerOf(Like), "-dlink", "-Xnvlink=-v",
                                    "-o", In.pathOf(".o")};
  for (size_t I = 0; I < Like.OwnFlags.size(); ++I)
    if (auto [Name, Value] = StringRef(Like.OwnFlags[I]).split('=');
        isOneOf(Name,
                {"-arch", "--gpu-architecture", "-code", "--gpu-code",
                 "-gencode", "--generate-code", "-ccbin", "--compiler-bindir"}))
      llvm::append_range(Words, ArrayRef(Like.OwnFlags)
                                    .drop_front(I)
                                    .take_front(Value.empty() ? 2 : 1));
  llvm::append_range(Words, Objects);
  return runProcess(In.pathOf(Like.Folder), Words).Output;
}

std::vector<Complaint> compileAsBuilt(const Unit &Command, const Mirror &In) {
  // Some warnings come from the optimiser. Where they would stop the build, it
  // runs too.
  bool Optimises = isNvcc(Command.OwnFlags[0]) ||
                   llvm::is_contained(Command.OwnFlags, "-Werror");
  ProcessResult Result = runAsBuilt(Command, In,
                                    {Optimises ? "-c" : "-fsyntax-only", "-o",
                                     In.pathOf(".o"), In.pathOf(Command.File)});
  std::vector<Complaint> Said = readComplaints(Result.Output);
  if (Result.Exit && llvm::none_of(Said, [](const Complaint &C) {
        return C.Level != Complaint::Warning;
      }))
    Said.push_back({Complaint::Fatal,
                    StringRef(Result.Output).trim().split('\n').first.str(),
                    {}});
  return Said;
}

std::vector<Complaint> compileWithClang(const Unit &Command, bool HostSide,
                                        const Mirror &In) {
  Unit Mirrored = Command;
  Mirrored.File = In.pathOf(Command.File);
  for (std::string &Flag : llvm::drop_begin(Mirrored.Flags))
    Flag = In.redirect(Flag);
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk(
      llvm::vfs::createPhysicalFileSystem().release());
  (void)Disk->setCurrentWorkingDirectory(In.pathOf(Command.Folder));
  std::vector<Complaint> Errors;
  auto Prepare = [](clang::CompilerInvocation &) {
    return std::make_unique<clang::SyntaxOnlyAction>();
  };
  // Each of these would otherwise show only at link time.
  runClang({Mirrored,
            HostSide,
            Disk,
            Prepare,
            Errors,
            {"-Werror=implicit-function-declaration",
             "-Werror=undefined-internal", "-Werror=undefined-inline"}});
  return Errors;
}

} // namespace assert_tidy
