// Parses a unit for the facts of some of its files.
#pragma once

#include "fix/Preambles.h"

namespace assert_tidy {

struct ParseJob {
  const UnitForms *Forms;
  const Outline *Includes;
  /// The files whose bodies are this unit's to read.
  std::vector<const IncludedFile *> Wanted = {};

  bool needsRelease() const;
};

struct ParsedUnit {
  /// The release form's are only of the functions that have code of its own.
  Facts Debug, Release;
  std::vector<Complaint> Errors;

  bool hasFailed() const;
  template <typename Visitor> void fields(Visitor &V) {
    V(Debug, Release, Errors);
  }
};

/// `Shared` may be null. Unless `SkipsBodies`, even those of no interest are
/// parsed.
ParsedUnit parse(const ParseJob &Job, Snapshot &Files, Preambles *Shared,
                 bool SkipsBodies);

} // namespace assert_tidy
