// Puts the facts of a unit's two forms side by side.
#pragma once

#include "facts/Facts.h"

namespace assert_tidy {

/// What each form took for its own, and the other has too, becomes common to
/// both. Of `Release`, only the bodies that then have something of their own
/// are kept.
void reconcile(Facts &Debug, Facts &Release);

} // namespace assert_tidy
