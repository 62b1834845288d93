// Finds the source files under the paths that a user named, in parallel, with
// the policy of each. It also gathers the errors that make a run exit with 2.
#pragma once

#include "project/FolderRules.h"
#include <mutex>
#include <set>

namespace assert_tidy {

enum ExitCode { Clean = 0, FindingsRemain = 1, Failed = 2 };

struct FoundFile {
  /// Absolute, with its folder's symlinks resolved.
  std::string Path;
  /// As the user would write it.
  std::string Shown;
  const FolderRules *Rules;
  ScopeVerdict Scope;
};

class Workspace {
public:
  explicit Workspace(bool UseBaseline = true);

  /// Calls `Visit` from several threads for each source file, in scope or not.
  /// Vendored and build folders are entered only with `Everywhere`.
  void walk(ArrayRef<std::string> Paths, bool Everywhere,
            llvm::function_ref<void(FoundFile)> Visit);
  /// Describes a file that need not exist.
  std::optional<FoundFile> describe(StringRef Shown);

  /// Null, after recording the error, if the configuration is bad.
  const FolderRules *rulesFor(StringRef Folder, const Project &Home);
  Project projectOf(StringRef Folder) const;
  StringRef workingDir() const { return WorkingDir; }

  void fail(const Twine &Message);
  void fail(StringRef Path, Error E) {
    fail(Path + ": " + toString(std::move(E)));
  }
  bool hasFailed() const { return !Errors.empty(); }
  /// Prints the errors in order, and returns `Failed` if there are any.
  int finish(ExitCode Otherwise) const;

private:
  class Walker;

  bool UseBaseline;
  std::string WorkingDir;
  std::mutex Lock, RulesLock;
  std::set<std::string> Errors;
  /// By root and nearest .clang-tidy.
  llvm::StringMap<std::optional<FolderRules>> RulesByFolder;
  struct NamedFolder {
    std::string Path;
    const FolderRules *Rules;
    bool IsBuild;
  };
  /// The folders of files that the user named, as the user wrote them.
  llvm::StringMap<NamedFolder> NamedFolders;
};

} // namespace assert_tidy
