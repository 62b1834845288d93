// assert-tidy-driver, which assert-tidy hands its command line to.
#include "common/Options.h"
#include "common/Workspace.h"
#include "fix/Commands.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace assert_tidy;

int main(int Argc, char **Argv) {
  if (!parseCommandLine(Argc, Argv))
    return Failed;
  // A file on which clang crashes is then one error among others.
  llvm::CrashRecoveryContext::Enable();
  return CompileDbCommand ? runCompileDb() : runFix();
}
