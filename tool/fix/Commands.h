// The commands that need Clang's libraries. Each returns the exit code.
#pragma once

#include "llvm/Support/CommandLine.h"

namespace assert_tidy {

extern llvm::cl::SubCommand FixCommand, CompileDbCommand;

int runFix();
int runCompileDb();

} // namespace assert_tidy
