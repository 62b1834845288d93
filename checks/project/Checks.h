// The table of checks, which every front end reads.
#pragma once

#include "support/Basics.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {

enum class CheckId : uint8_t {
#define CHECK(Id, ...) Id,
#include "project/Checks.def"
};

#define CHECK(Id, Text, ...)                                                   \
  inline constexpr llvm::StringLiteral Id##Name = Text;
#include "project/Checks.def"

/// What `check` reports about suppressions, on request.
inline constexpr llvm::StringLiteral UnusedNolintName = "asserts-unused-nolint",
                                     UnexplainedNolintName =
                                         "asserts-unexplained-nolint";

struct CheckRow {
  CheckId Id;
  StringRef Name, Description, Words, Advice;

  /// A quick test of a statement's text, which errs only towards yes.
  bool mayBeIn(StringRef Text) const {
    return llvm::any_of(llvm::split(Words, ' '), [&](StringRef Word) {
      return Text.contains_insensitive(Word);
    });
  }
};

inline constexpr CheckRow AllChecks[] = {
#define CHECK(Id, ...) {CheckId::Id, __VA_ARGS__},
#include "project/Checks.def"
};

inline const CheckRow &rowOf(CheckId Id) {
  return AllChecks[static_cast<int>(Id)];
}

} // namespace assert_tidy
