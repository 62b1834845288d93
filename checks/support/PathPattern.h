// A path pattern in the syntax of .gitignore.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

class PathPattern {
public:
  explicit PathPattern(StringRef Pattern);

  /// Whether the pattern names `Path` itself, which is relative to the folder
  /// that the pattern belongs to.
  bool matches(StringRef Path, bool IsDirectory) const;
  /// Whether it names the file or a folder above it.
  bool covers(StringRef File) const;

  StringRef text() const { return Text; }

private:
  std::string Text;
  SmallVector<std::string, 1> Parts;
  bool Anchored, OnlyDirectories;
};

} // namespace assert_tidy
