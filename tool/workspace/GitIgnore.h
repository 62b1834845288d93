// The .gitignore rules in force in one folder.
#pragma once

#include "support/PathPattern.h"
#include <memory>

namespace assert_tidy {

class GitIgnore {
public:
  /// Null stands for no rules.
  using Ptr = std::shared_ptr<const GitIgnore>;

  /// The rules of `File`, which apply below `Folder`, on top of `Outer`.
  static Ptr load(StringRef File, StringRef Folder, Ptr Outer);
  /// The rules that the folders from `Root` to just above `Folder` pass down.
  static Ptr inherited(StringRef Root, StringRef Folder,
                       ArrayRef<std::string> ExcludeFiles);

  bool ignores(StringRef Path, bool IsDirectory) const;

private:
  struct Rule {
    PathPattern Pattern;
    bool Negated;
  };
  std::string Folder;
  std::vector<Rule> Rules;
  Ptr Outer;
};

} // namespace assert_tidy
