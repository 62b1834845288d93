// NOLINT comments, read as clang-tidy reads them. Its own handler cannot list
// them, and takes time quadratic in the number of blocks.
#pragma once

#include "support/Text.h"

namespace assert_tidy {

struct Suppression {
  /// Where "NOLINT" is written, and how many bytes it takes with its list.
  unsigned Offset = 0, Length = 0;
  /// The bytes that it covers.
  size_t Begin = 0, End = 0;
  /// False for a bare NOLINT or a wide glob, which may be meant for any check.
  bool NamesCheck = false;
  bool HasReason = false;
};

class Suppressions {
public:
  /// Finds the suppressions that apply to `Check`.
  Suppressions(StringRef Text, StringRef Check);

  bool covers(size_t Offset) const;
  ArrayRef<Suppression> all() const { return All; }

private:
  std::vector<Suppression> All;
  /// The covered ranges, sorted and merged.
  std::vector<std::pair<size_t, size_t>> Covered;
};

/// Suppresses `Check` for the token at `Offset`. `Reason` may be empty.
Edit addSuppression(StringRef Text, unsigned Offset, StringRef Check,
                    StringRef Reason);

} // namespace assert_tidy
