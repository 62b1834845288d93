// A project's source files, read and lexed, for the commands that review sites.
#pragma once

#include "remedy/Review.h"
#include "workspace/Workspace.h"

namespace assert_tidy {

struct LoadedFile {
  FoundFile Found;
  std::string Text;
  Source Tokens;
  /// Set for the library files under the paths that the user named.
  std::optional<SourceFile> Target;
};

class ProjectFiles {
public:
  /// Also reads the rest of each project that `Paths` touch, since a fix
  /// depends on what other files define. Errors go to `Space`.
  ProjectFiles(Workspace &Space, ArrayRef<std::string> Paths);
  /// With `Text` in place of what is on disk for one file.
  ProjectFiles(Workspace &Space, FoundFile File, std::string Text);

  /// In the order of their paths.
  ArrayRef<LoadedFile *> files() const { return Sorted; }
  ArrayRef<LoadedFile *> targets() const { return Targets; }
  const LoadedFile *find(StringRef Path) const { return ByPath.lookup(Path); }
  const MacroTable &macros() const { return *Code; }

  /// Where the runtime is or belongs. The answer does not depend on the paths
  /// named, or shards would disagree.
  std::string runtimeDir(const FolderRules &Rules) const;

  /// Not safe to call from several threads.
  std::vector<Finding> review(const LoadedFile &File,
                              const Readings &Seen) const;

private:
  Error load(FoundFile Found, Expected<std::string> Text, bool IsTarget);
  void finish(Workspace &Space);
  void placeRuntime();

  Workspace Others;
  std::mutex Lock;
  std::vector<std::unique_ptr<LoadedFile>> Storage;
  llvm::StringMap<LoadedFile *> ByPath;
  std::vector<LoadedFile *> Sorted, Targets;
  MacroSet DefaultMacros;
  std::optional<MacroTable> Code;
  mutable std::optional<DebugNames> Names;
};

} // namespace assert_tidy
