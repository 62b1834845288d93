// The commands that need no compiler. Each returns the program's exit code.
#pragma once

#include "llvm/Support/CommandLine.h"

namespace assert_tidy {

extern llvm::cl::SubCommand CheckCommand, BaselineCommand, InitCommand,
    ProfileCommand;

int runCheck();
int runBaseline();
int runInit();
int runProfile();

} // namespace assert_tidy
