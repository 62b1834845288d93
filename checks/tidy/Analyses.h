// What each check is given to read a translation unit with.
#pragma once

#include "tidy/Blame.h"
#include "tidy/Callers.h"
#include "tidy/Survey.h"

namespace assert_tidy {

struct Analyses {
  const Bodies &Code;
  const Callers &Calls;
  const Variables &Names;
  BlameFinder &Blames;
  clang::Preprocessor &PP;
};

} // namespace assert_tidy
