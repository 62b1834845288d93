// The oldest language standards that a project's build files name. Its users
// may compile it as those, whatever the compile database says.
#pragma once

#include "project/Project.h"

namespace assert_tidy {

struct Standards {
  /// As years, such as 1998 or 2011.
  unsigned C = Unstated, Cxx = Unstated;

  static constexpr unsigned Unstated = 9999;
  static Standards declaredBy(const Project &Home);
};

} // namespace assert_tidy
