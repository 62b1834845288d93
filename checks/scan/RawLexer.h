// Clang's lexer over plain text, with no source manager and no preprocessor.
#pragma once

#include "support/Basics.h"
#include "clang/Basic/TokenKinds.h"

namespace assert_tidy {

namespace tok = clang::tok;

struct RawToken {
  /// Keywords are `tok::raw_identifier` too.
  tok::TokenKind Kind;
  unsigned Offset, Length;
  bool StartsLine;
};

/// Visits the tokens from `Offset` on, comments aside, while `Visit` returns
/// true. A NUL byte must follow the text, as in a MemoryBuffer or std::string.
void lexRaw(StringRef Text, size_t Offset,
            llvm::function_ref<bool(const RawToken &)> Visit);

} // namespace assert_tidy
