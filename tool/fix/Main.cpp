// assert-tidy-driver, which assert-tidy hands its command line to.
#include "cli/Options.h"
#include "fix/Clang.h"
#include "fix/Commands.h"
#include "workspace/Workspace.h"

using namespace assert_tidy;

int main(int Argc, char **Argv) {
  if (!parseCommandLine(Argc, Argv))
    return Failed;
  catchCrashes();
  return CompileDbCommand ? runCompileDb() : runFix();
}
