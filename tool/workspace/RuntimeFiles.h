// The files that fixed code needs beside it: copies of the runtime, which the
// program carries within itself, and the build rules that ship them.
#pragma once

#include "shipping/Shipping.h"

namespace assert_tidy {

struct SupportFile {
  std::string Path;
  /// Nothing if the file is new.
  std::optional<std::string> Old;
  /// In order.
  std::vector<Edit> Edits;
  bool IsRuntime;

  std::string text() const { return applyEdits(Old.value_or(""), Edits); }
};

class SupportFiles {
public:
  /// Sees to it that `File` can use as much of the runtime.
  void provide(RuntimeLevel Level, const SourceFile &File, Shipping &Ships);
  /// The same for a copy that no file uses yet.
  void provideCopy(RuntimeLevel Level, StringRef Path, const Project &Home);

  /// What has to be made or changed, the copies first. A copy that is there is
  /// only ever extended, unless `Replace`.
  Expected<std::vector<SupportFile>> changes(bool Replace = false) const;
  /// The main header of each copy.
  std::vector<std::string> copies() const;

private:
  struct Copy {
    RuntimeLevel Level;
    const Project *Home;
  };
  std::map<std::string, Copy> Copies;
  /// By build file, list and header.
  std::map<std::tuple<std::string, const FileList *, std::string>, ListEdit>
      Edits;
};

/// Says what it has done, on `Log`.
Error writeSupport(ArrayRef<SupportFile> Files, StringRef WorkingDir,
                   llvm::raw_ostream &Log);
/// Removes the headers that only the first release had beside `MainHeader`.
Error removeOldParts(StringRef MainHeader);

} // namespace assert_tidy
