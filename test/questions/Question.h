// Puts the program's questions to annotated source, in this process.
#pragma once

#include "support/Sandbox.h"

namespace assert_tidy {

/// `Code` is one file, a.cpp, or several that each start with a line `-- name
/// flags`. Source files are compiled under NDEBUG with those flags, and
/// <assert.h> is included for them.
///
/// A comment after each site gives the answer: `// safe`, `// throws`, or a
/// reason's code or `no-throw`, and then perhaps a colon and a part of the
/// reason's text.
struct Example {
  const char *Name, *Code;
};

class Question : public Sandbox, public testing::WithParamInterface<Example> {
public:
  static std::string nameOf(const testing::TestParamInfo<Example> &Info) {
    return Info.param.Name;
  }
};

} // namespace assert_tidy
