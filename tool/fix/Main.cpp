// assert-tidy-driver, which assert-tidy hands its command line to.
#include "cli/Options.h"
#include "fix/Commands.h"
#include "workspace/Workspace.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Process.h"

using namespace assert_tidy;

int main(int Argc, char **Argv) {
  if (!parseCommandLine(Argc, Argv))
    return Failed;
  // A file on which clang crashes is then one error among others. So is a fatal
  // error, such as a full temporary folder: Exit returns to the parse's caller.
  llvm::CrashRecoveryContext::Enable();
  llvm::install_fatal_error_handler([](void *, const char *Cause, bool) {
    if (!llvm::CrashRecoveryContext::GetCurrent())
      llvm::errs() << "assert-tidy: error: " << Cause << '\n';
    llvm::sys::Process::Exit(Failed, /*NoCleanup=*/true);
  });
  return CompileDbCommand ? runCompileDb() : runFix();
}
