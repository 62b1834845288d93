// Which symbols a name in text that no parse compiled may stand for.
#pragma once

#include "program/ReleaseCode.h"
#include "tokens/Unseen.h"

namespace assert_tidy {

struct Suspect {
  enum Doubt {
    Changed,
    Called,
    Defined,
    /// It has one value under an option and another without, and so may be what
    /// turns debug code on.
    Switched,
  } How;
  SymbolId Id;
};

SmallVector<Suspect, 2> suspectsOf(const UnseenUse &Use, const Program &Code,
                                   const Effects &Changes,
                                   const ReleaseCode &Release);

} // namespace assert_tidy
