// One source file in memory, whole or as an outline.
#pragma once

#include "project/SourceFile.h"
#include "workspace/Workspace.h"

namespace assert_tidy {

class MacroTable;
class WordSearch;

/// An outline is a small part of a file, and says all that there is to say of
/// its macros and includes.
enum class Detail { Whole, Outline };

struct LoadedFile : SourceFile {
  static Expected<LoadedFile> load(FoundFile Found, StringRef Text,
                                   Detail Kept);

  /// Whether a review with no compiler may look at more than its outline.
  bool mayMatter(const MacroTable &Macros, const WordSearch &Uses) const;
  /// Gives an outline the tokens of that code, if there is any.
  Error lexAroundSites(StringRef Text, const MacroTable &Macros,
                       const WordSearch &Uses);

  StringRef text() const { return *Bytes; }
  size_t findings() const {
    return Sites - Dropped.TurnedOff - Dropped.InBaseline - Dropped.Suppressed;
  }

  FoundFile Found;
  std::unique_ptr<std::string> Bytes;
  /// The text and the tokens may be only those of its `outlineOf`.
  bool IsOutline;
  /// It is a library file under the paths that the user named.
  bool IsTarget = false;
};

/// Is called from several threads, with the whole text of a file.
using TextVisitor = llvm::function_ref<void(LoadedFile &, StringRef Text)>;

/// A file that is gone by now has no text.
void reread(ArrayRef<LoadedFile *> Files, TextVisitor Visit);

} // namespace assert_tidy
