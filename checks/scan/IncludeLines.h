// The #include lines of a file.
#pragma once

#include "scan/Source.h"

namespace assert_tidy {

struct Include {
  /// With its quotes or angle brackets.
  StringRef Spelling;
  Range Line;

  bool isAngled() const { return Spelling.starts_with("<"); }
  StringRef name() const { return Spelling.drop_front().drop_back(); }
  bool declaresAssert() const {
    return isOneOf(Spelling, {"<assert.h>", "<cassert>"});
  }
  bool isStandardCxx() const {
    return isAngled() && name().find_first_of("./") == StringRef::npos;
  }
};

/// Every #include of the file that names its header outright.
std::vector<Include> includesOf(const Source &File);
/// Their spellings, from lines alone: a comment may hold some.
SmallVector<StringRef, 32> includedBy(StringRef Text);

} // namespace assert_tidy
