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

private:
  bool isIncludedByLibrary(StringRef Path, const FolderRules &Rules);

  std::mutex Lock;
  /// By root, the stems of the files that library code includes.
  llvm::StringMap<llvm::StringSet<>> Included;
};

} // namespace assert_tidy
