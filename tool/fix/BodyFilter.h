// Which function bodies a parse can skip. Parsing one costs far more than
// skipping it, and most hold no site.
#pragma once

#include "workspace/ProjectFiles.h"
#include "llvm/ADT/DenseSet.h"

namespace assert_tidy {

class BodyFilter {
public:
  explicit BodyFilter(const ProjectFiles &Files);

  /// Whether the file uses a macro that holds a site, directly or not.
  bool usesSiteMacro(const Source &File) const { return Users.contains(&File); }
  /// Whether the function that is named at `Offset` holds a site or such a use.
  bool isNeeded(const Source &File, unsigned Offset) const;

private:
  void addFunctions(const Source &File, std::vector<unsigned> Tokens);

  llvm::DenseSet<const Source *> Users;
  /// From the head of each such function to its end, as sorted byte offsets.
  llvm::DenseMap<const Source *, std::vector<std::pair<unsigned, unsigned>>>
      Functions;
};

} // namespace assert_tidy
