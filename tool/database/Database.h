// Finds and reads the compile database, with nvcc's commands translated.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

/// One way in which one file is compiled.
struct Unit {
  /// `File` is absolute, with its folder's symlinks resolved.
  std::string Folder, File;
  /// The compiler and its flags, without the file or any output: as Clang is to
  /// read them, and as the build has them.
  std::vector<std::string> Flags, OwnFlags;
  /// Why the command cannot be used, or empty.
  std::string Problem = {};

  bool isCuda() const;
  bool isCxx() const;
  /// Adds flags that every compiler takes.
  void append(ArrayRef<std::string> More);
};

/// Reads a command that runs in `Folder`, which is absolute.
Unit unitOf(StringRef Folder, StringRef File, std::vector<std::string> Command);

/// The values of a flag, whether they are joined to it or follow it.
std::vector<StringRef> valuesOf(ArrayRef<std::string> Flags, StringRef Name);

/// `Named` is what the user gave with -p, if anything. Otherwise the result is
/// the database in or just below `Root`, or "" if there is none.
Expected<std::string> findDatabase(StringRef Named, StringRef Root);

Expected<std::vector<Unit>> loadDatabase(StringRef Path);

} // namespace assert_tidy
