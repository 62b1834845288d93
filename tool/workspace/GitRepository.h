// What git keeps about a work tree, besides its .gitignore files.
#pragma once

#include "support/Basics.h"
#include <mutex>

namespace assert_tidy {

/// Several threads may use one.
class GitRepository {
public:
  explicit GitRepository(StringRef Root);

  /// The user's and the repository's, the weaker first. They need not exist.
  std::vector<std::string> excludeFiles() const;
  /// Whether the index has the file, or a file below the folder.
  bool tracks(StringRef Path, bool IsFolder);

private:
  void readIndex(StringRef Bytes, size_t HashSize);

  /// The work tree's own folder, and the one that all work trees share.
  std::string Root, Own, Common;
  std::once_flag Once;
  std::vector<std::string> Tracked;
};

} // namespace assert_tidy
