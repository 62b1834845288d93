// How a function reports errors by its result, as its own returns show.
#pragma once

#include "facts/Reading.h"

namespace assert_tidy {

/// Adds them to the facts, for a function that has a result and shares its file
/// with a site.
void readResults(FunctionReading &Function);

class CleanUp {
public:
  explicit CleanUp(const Tree &Code);

  /// Whether nothing is called before the site, or else the function has no
  /// label to clean up at.
  bool isNeedlessAt(const Node &Site) const {
    return !HasLabel || (!isInLoop(Site) && &Site <= FirstCall);
  }

private:
  const Node *FirstCall;
  bool HasLabel;
};

} // namespace assert_tidy
