// What each check is given to read a translation unit with.
#pragma once

#include "facts/Blame.h"
#include "facts/Callers.h"
#include "facts/Survey.h"

namespace assert_tidy {

struct Analyses {
  const Bodies &Code;
  const Callers &Calls;
  const Variables &Names;
  BlameFinder &Blames;
  clang::Preprocessor &PP;
};

} // namespace assert_tidy
