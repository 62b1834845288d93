// Finds the strippable asserts in a file's text. Every front end starts here.
#pragma once

#include "scan/Macros.h"

namespace assert_tidy {

/// The name of a strippable macro where it is used.
struct Site {
  unsigned Offset = 0;
  /// The bytes that the name takes, line splices included.
  unsigned Length = 0;
  std::string Name;
  /// It is in a raw string that holds a kernel's source.
  bool InString = false;
};

/// Hears of each macro that looks like a wrapper of assert, and that the set
/// does not know.
using WrapperVisitor = llvm::function_ref<void(StringRef Name)>;

/// Returns the sites in order: in every #if arm but a literal `#if 0`, and in
/// macro definitions. Fails where the text cannot be read as C or C++.
Expected<std::vector<Site>> scan(StringRef Text, const MacroSet &Macros,
                                 WrapperVisitor OnWrapper = nullptr);

} // namespace assert_tidy
