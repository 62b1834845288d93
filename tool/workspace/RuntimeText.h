// The runtime's sources, pasted together into the headers that a project gets.
#pragma once

#include "project/RuntimeCopy.h"

namespace assert_tidy {

/// What takes a main header from one level to another. From `None` it is the
/// whole file.
std::string runtimeParts(RuntimeLevel From, RuntimeLevel To,
                         StringRef ProjectName);
/// checked_cuda.h, for a main header of that file name.
std::string cudaHeaderText(StringRef MainName);

/// Ends each header, to keep the project's linters out of it.
inline constexpr llvm::StringLiteral RuntimeClosing = " /* NOLINTEND */\n";

} // namespace assert_tidy
