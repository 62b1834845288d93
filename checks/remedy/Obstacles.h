// What rules a fix out by the way that a site is written.
#pragma once

#include "program/Objection.h"
#include "project/SourceFile.h"
#include "tokens/MacroTable.h"

namespace assert_tidy {

/// `HasTwin` if the always-on form of its macro can stand in its place.
Objection obstacleTo(const SourceFile &In, const Call &C, bool IsCompiled,
                     bool HasTwin);

} // namespace assert_tidy
