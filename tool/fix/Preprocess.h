// Preprocesses one form of a unit, and records what happened.
#pragma once

#include "fix/Clang.h"
#include "fix/Snapshot.h"
#include "llvm/ADT/MapVector.h"

namespace assert_tidy {

struct PreprocessedForm {
  struct File {
    bool IsSystem = true;
    /// The lines that every inclusion of it skipped.
    LineSet Skipped = {AllLines};
    /// Stands for the project's macros that its code uses, and the braces
    /// around it.
    uint64_t Context = 0;
  };
  struct MacroNote {
    /// One for each distinct definition, in order.
    SmallVector<uint64_t, 1> Definitions;
    /// Some definition runs an argument, or code of its own.
    bool IsActive = false;
    /// For one of the project's, the words in its definitions.
    std::vector<std::string> Words;
  };

  llvm::MapVector<const SnapshotFile *, File> Files;
  llvm::StringMap<MacroNote> Macros;
  /// By absolute path.
  llvm::StringMap<const SnapshotFile *> Opened;
  llvm::StringSet<> SystemIncludes;
  /// The folders in which a header was sought and not found.
  llvm::StringSet<> Misses;
  /// Empty, or the fatal error that ended it.
  std::vector<Complaint> Failure;
};

PreprocessedForm preprocess(const Unit &Command, bool HostSide, Snapshot &Files,
                            bool ReadsAll);

} // namespace assert_tidy
