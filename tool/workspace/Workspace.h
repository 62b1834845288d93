// Finds the source files under the paths that a user named, in parallel, with
// the policy of each. It also gathers the errors that make a run exit with 2.
#pragma once

#include "project/Evidence.h"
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

ScopeVerdict scopeByName(StringRef Path, const FolderRules &Rules,
                         bool InBuildFolder, bool FolderPasses = false);
inline constexpr llvm::StringLiteral NotSource = "not a C, C++ or CUDA file";

/// Which files a walk visits.
enum class Reach {
  Library,
  /// All but those in vendored and build folders.
  Project,
  /// The text is empty where the path alone exempts the file.
  Everywhere
};

/// The text lasts until the visit ends, and a NUL byte follows it.
using FileVisitor = llvm::function_ref<void(FoundFile, StringRef Text)>;

class Workspace {
public:
  explicit Workspace(bool UseBaseline = true);

  /// Calls `Visit` from several threads. A library file that cannot be read is
  /// an error.
  void walk(ArrayRef<std::string> Paths, Reach Wanted, FileVisitor Visit);
  /// Describes a file that need not exist, by its name alone.
  std::optional<FoundFile> describe(StringRef Shown);
  /// Corrects the scope by the file's text.
  void weigh(FoundFile &File, StringRef Text);

  void count(const Unreported &More);
  void countExempt(const FoundFile &File, StringRef Text);
  /// A sentence on what was kept out of the findings, or "".
  std::string whatWasKeptOut() const;
  /// The same, after how many files were checked.
  std::string whyNoFinding(size_t Files) const;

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
  friend class Walker;

  bool UseBaseline;
  std::string WorkingDir;
  std::mutex Lock, RulesLock;
  std::set<std::string> Errors;
  Unreported KeptOut;
  size_t VendoredFolders = 0;
  Baselines Loaded;
  Evidence Signs;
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
