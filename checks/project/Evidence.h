// What a file's text, and the files that include it, say of its scope where its
// name does not settle that.
#pragma once

#include "project/FolderRules.h"
#include "llvm/ADT/StringSet.h"
#include <mutex>

namespace assert_tidy {

/// For a file with no telling extension: whether it opens with a directive.
bool looksLikeSource(StringRef Text);

/// Several threads may use one.
class Evidence {
public:
  ScopeVerdict weigh(ScopeVerdict ByName, StringRef Path, StringRef Text,
                     const FolderRules &Rules);

  /// Whether `weigh` needs to know what the whole library includes.
  static bool hangsOnIncluders(const ScopeVerdict &ByName, StringRef Path,
                               StringRef Text, const FolderRules &Rules);
  /// A caller that reads all of a project spares `weigh` a search of its own.
  /// It hands in each file whose name says "library", and then says that it
  /// did.
  void noteIncludes(StringRef Text, const Project &Home);
  void hasSeenAllOf(const Project &Home);

private:
  bool isIncludedByLibrary(StringRef Path, const FolderRules &Rules);

  struct Library {
    /// Of the headers that it includes, those that sound like a test's.
    llvm::StringSet<> Stems;
    bool IsComplete = false;
  };
  std::mutex Lock, Searching;
  /// By root.
  llvm::StringMap<Library> Libraries;
};

} // namespace assert_tidy
