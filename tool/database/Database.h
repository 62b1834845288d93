// Finds and reads the compile database, with nvcc's commands translated.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

/// One way in which one file is compiled.
struct Unit {
  /// `File` is absolute, with its folder's symlinks resolved.
  std::string Folder, File;
  /// The compiler and its flags, without the file or any output.
  std::vector<std::string> Flags;
  /// Why the command cannot be used, or empty.
  std::string Problem = {};

  bool isCuda() const;
  bool isCxx() const;
};

/// `Named` is what the user gave with -p, if anything. Otherwise the result is
/// the database in or just below `Root`, or "" if there is none.
Expected<std::string> findDatabase(StringRef Named, StringRef Root);

Expected<std::vector<Unit>> loadDatabase(StringRef Path);

} // namespace assert_tidy
