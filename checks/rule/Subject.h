// A library file under review, with all that is known of it before any AST.
#pragma once

#include "rule/Call.h"
#include "rule/Project.h"

namespace assert_tidy {

struct Subject {
  const Source *File;
  const Project *Home;
  const Settings *Config;
  /// The sites that no comment or baseline suppresses.
  std::vector<Call> Calls;
  /// The folder of the runtime, which may not be there yet.
  std::string RuntimeDir;
  bool FindThrows = false, FindLaunches = false;
};

} // namespace assert_tidy
