// The runtime's headers, which the program carries within itself.
#pragma once

#include "project/Project.h"

namespace assert_tidy {

struct NewFile {
  std::string Path, Text;
};

/// The headers as they are copied into `Folder`, with the project's name in
/// them. checked.h comes last, since it is what marks a copy as complete.
std::vector<NewFile> runtimeFiles(StringRef Folder, const Project &Home);

/// Writes those that are missing or, with `Overwrite`, all of them.
Error copyRuntime(StringRef Folder, const Project &Home,
                  bool Overwrite = false);

} // namespace assert_tidy
