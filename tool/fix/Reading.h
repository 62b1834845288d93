// From a project's databases to its findings, each with its fix or its reason.
#pragma once

#include "fix/Analysis.h"
#include "fix/Conversion.h"

namespace assert_tidy {

struct ReadingRequest {
  Workspace &Space;
  const ProjectFiles &Files;
  Analysis &Program;
  const Cache &Stored;
  /// As the user gave them.
  ArrayRef<std::string> Paths;
  StringRef Database, DebugDatabase;
};

/// Fills in the findings of `C`. A unit that does not compile is an error in
/// `Space`, and only what stops the whole run is returned.
Error readProject(const ReadingRequest &Request, Conversion &C);

} // namespace assert_tidy
