// The assert-tidy program. It links no compiler, so that `check` starts in
// about a millisecond; the commands that need one run in assert-tidy-driver.
#include "cli/Commands.h"
#include "cli/Options.h"
#include "workspace/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace assert_tidy;

namespace {

cl::SubCommand FixCommand("fix", FixHelp);
cl::SubCommand CompileDbCommand("compile-db", CompileDbHelp);
cl::SubCommand PluginPathCommand("plugin-path",
                                 "Print the path of the clang-tidy module");

int fail(const Twine &Message) {
  llvm::errs() << "assert-tidy: error: " << Message << '\n';
  return Failed;
}

/// The parts are laid out alike in a build folder and in an installation.
std::string findPart(const char *Argv0, StringRef Name) {
  std::string Self = llvm::sys::fs::getMainExecutable(Argv0, nullptr);
  return joinPath(
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(Self)), Name);
}

int runDriver(char **Argv) {
  std::string Driver = findPart(Argv[0], "libexec/assert-tidy-driver");
  if (!llvm::sys::fs::exists(CLANG_LIBRARY))
    return fail(quote(Argv[1]) +
                " needs Clang's library, and " CLANG_LIBRARY
                " is missing; on Debian, install " CLANG_PACKAGE);
  execv(Driver.c_str(), Argv);
  return fail(Driver + ": " + llvm::errnoAsErrorCode().message());
}

int printPluginPath(const char *Argv0) {
  std::string Plugin = findPart(Argv0, "lib/AssertTidyModule.so");
  if (!llvm::sys::fs::exists(Plugin))
    return fail(Plugin + " is missing");
  llvm::outs() << Plugin << '\n';
  return Clean;
}

} // namespace

int main(int Argc, char **Argv) {
  if (Argc > 1 &&
      isOneOf(Argv[1], {FixCommand.getName(), CompileDbCommand.getName()}))
    return runDriver(Argv);
  if (!parseCommandLine(Argc, Argv))
    return Failed;
  if (CheckCommand)
    return runCheck();
  if (BaselineCommand)
    return runBaseline();
  if (InitCommand)
    return runInit();
  if (PluginPathCommand)
    return printPluginPath(Argv[0]);
  return fail(
      "name a command, such as 'check', 'fix' or 'init'; --help lists them");
}
