// The assert-tidy program. It links no compiler, so that `check` starts in
// about a millisecond; the commands that need one run in assert-tidy-driver.
#include "cli/Commands.h"
#include "cli/Options.h"
#include "report/Report.h"
#include "workspace/Files.h"
#include "workspace/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include <malloc.h>
#include <unistd.h>

using namespace assert_tidy;

namespace {

cl::SubCommand FixCommand("fix", FixHelp);
cl::SubCommand CompileDbCommand("compile-db", CompileDbHelp);
cl::SubCommand PluginPathCommand("plugin-path",
                                 "Print the path of the clang-tidy module");

int fail(const Twine &Message) {
  printError(Message);
  return Failed;
}

int runDriver(char **Argv) {
  std::string Driver = installedPart(DriverPath);
  if (!llvm::sys::fs::exists(CLANG_LIBRARY))
    return fail(quote(Argv[1]) +
                " needs Clang's library, and " CLANG_LIBRARY
                " is missing; on Debian, install " CLANG_PACKAGE);
  execv(Driver.c_str(), Argv);
  return fail(Driver + ": " + llvm::errnoAsErrorCode().message());
}

int printPluginPath() {
  std::string Plugin = installedPart("lib/AssertTidyModule.so");
  if (!llvm::sys::fs::exists(Plugin))
    return fail(Plugin + " is missing; install assert-tidy again");
  llvm::outs() << Plugin << '\n';
  return Clean;
}

} // namespace

int main(int Argc, char **Argv) {
  if (Argc > 1 &&
      isOneOf(Argv[1], {FixCommand.getName(), CompileDbCommand.getName()}))
    return runDriver(Argv);
#ifdef __GLIBC__
  // By default each thread's heap grows by a system call a page.
  mallopt(M_TOP_PAD, 32 << 20);
#endif
  if (!parseCommandLine(Argc, Argv))
    return Failed;
  if (CheckCommand)
    return runCheck();
  if (BaselineCommand)
    return runBaseline();
  if (InitCommand)
    return runInit();
  if (ProfileCommand)
    return runProfile();
  if (PluginPathCommand)
    return printPluginPath();
  return fail(
      "name a command, such as 'check', 'fix' or 'init'; --help lists them");
}
