// Spots a wrapper of assert by one line of its definition, with no tokens.
#pragma once

#include "scan/Macros.h"

namespace assert_tidy {

/// The macro that the line around `Offset` defines as just a strippable one, or
/// as nothing though it is named an assert. "" if it is none, or if the set
/// knows it.
StringRef wrapperAround(StringRef Text, size_t Offset, const MacroSet &Macros);

} // namespace assert_tidy
