// What the preprocessor makes of a unit in each of its two forms: the files
// that it reads, the lines that it skips, and the macros that differ.
#pragma once

#include "database/Forms.h"
#include "fix/Cache.h"
#include "fix/Clang.h"
#include "fix/Snapshot.h"

namespace assert_tidy {

struct IncludedFile {
  /// As `SnapshotFile::Path` has it.
  std::string Path;
  bool IsSystem = false;
  /// All of them, in a form that does not include the file.
  LineSet SkippedInDebug = {AllLines}, SkippedInRelease = {AllLines};
  /// The same wherever its code means the same.
  uint64_t Variant = 0;
  /// Its code differs between the forms, asserts aside.
  bool Differs = false;
  /// Some of its code is the release form's own.
  bool HasReleaseCode = false;

  bool isIn(Form F) const {
    return !contains(F == Form::Debug ? SkippedInDebug : SkippedInRelease,
                     AllLines.Last);
  }
  /// The lines that this form compiles and the other does not.
  LineSet ownLines(Form F) const {
    return F == Form::Debug
               ? intersect(complement(SkippedInDebug), SkippedInRelease)
               : intersect(complement(SkippedInRelease), SkippedInDebug);
  }
  template <typename Visitor> void fields(Visitor &V) {
    V(Path, IsSystem, SkippedInDebug, SkippedInRelease, Variant, Differs,
      HasReleaseCode);
  }
};

struct Outline {
  /// In the order of their paths. Of the system's headers, only those that
  /// differ.
  std::vector<IncludedFile> Files;
  /// The other files by each path that led to them, which is absolute.
  std::vector<std::string> Opened;
  /// In order.
  std::vector<std::string> VaryingMacros;
  /// The system's headers that the project's own name in angle brackets.
  std::vector<std::string> SystemIncludes;
  /// Change with any file that the unit reads, and with any of the system's.
  uint64_t Inputs = 0, SystemInputs = 0;
  /// The fatal error that ended it, if any.
  std::vector<Complaint> Failure;

  const IncludedFile *find(StringRef Path) const;
  template <typename Visitor> void fields(Visitor &V) {
    V(Files, Opened, VaryingMacros, SystemIncludes, Inputs, SystemInputs,
      Failure);
  }
};

/// Changes with the commands of a unit.
uint64_t hashOfCommands(const UnitForms &Forms);

/// Reads only the directives of each file, unless `ReadsAll`.
Outline outlineOf(const UnitForms &Forms, Snapshot &Files, const Cache &Stored,
                  bool ReadsAll);

} // namespace assert_tidy
