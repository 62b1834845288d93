// The three ways in which verified fixes leave the program.
#pragma once

#include "fix/Conversion.h"
#include "fix/Workers.h"

namespace assert_tidy {

class SourceWriter {
public:
  SourceWriter(Workspace &Space, const Workers &Pool)
      : Space(Space), Pool(Pool) {}

  /// Gives each file the text of its draft. It may be called again with the
  /// same files and other drafts.
  void write(const Conversion &Fixes);
  /// A file that could not be written has kept its text. Returns whether any
  /// had fixes.
  bool withdrawUnwritten(Conversion &C) const;

private:
  Workspace &Space;
  const Workers &Pool;
  /// For each file, what has been written to it, or null.
  std::vector<std::shared_ptr<const Draft>> OnDisk;
  std::vector<char> Refused;
  bool HasRuntime = false;
};

/// Takes the wrappers that are now on out of the configuration.
void writeSettings(const Conversion &C, Workspace &Space);

/// With the runtime, if it is missing, and the build rules that ship it.
void printFixes(const Conversion &C, Workspace &Space, llvm::raw_ostream &Out);
/// YAML for clang-apply-replacements. That cannot make files, so a missing
/// runtime is copied in.
void exportFixes(const Conversion &C, Workspace &Space, StringRef Path);

} // namespace assert_tidy
