// Turns nvcc's command lines into clang's.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

bool isNvcc(StringRef Program);

/// The command with the words of each --options-file in its place.
std::vector<std::string> inlineOptionsFiles(ArrayRef<std::string> Command,
                                            StringRef Folder);

/// Keeps what decides how the source parses, and drops the rest. `ReadFile`
/// gets the names after --options-file.
Expected<std::vector<std::string>>
translateNvcc(ArrayRef<std::string> Command, StringRef ToolkitDir,
              llvm::function_ref<Expected<std::string>(StringRef)> ReadFile);

/// The same for a command that runs in `Folder`, with the toolkit of its nvcc,
/// which `MayRun` allows it to ask.
Expected<std::vector<std::string>> translateNvcc(ArrayRef<std::string> Command,
                                                 StringRef Folder, bool MayRun);

} // namespace assert_tidy
