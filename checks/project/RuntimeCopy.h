// What a project's copy of the runtime holds.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

/// A set of the runtime's parts. Each needs those before it, and all but the
/// last are in the one main header.
enum class RuntimeLevel : uint8_t { None, C, Cxx, Device, CudaHost };

/// Any of the headers, of any release.
bool isRuntimeCopy(StringRef Text);
/// The first release's, which needs C++11 and always includes <stdexcept>.
bool isFirstRuntime(StringRef MainHeader);
/// How far the main header goes.
RuntimeLevel levelOf(StringRef MainHeader);
/// The path of checked_cuda.h, which is named after the main header.
std::string cudaHeaderBeside(StringRef MainPath);

/// A header defines it before the #include, to do without <stdexcept>.
inline constexpr llvm::StringLiteral AssertOnlyMacro = "CHECKED_ASSERT_ONLY";

} // namespace assert_tidy
