// A project's source files, read and lexed, for the commands that review sites.
#pragma once

#include "project/Standards.h"
#include "shipping/Shipping.h"
#include "tokens/Unseen.h"
#include "workspace/LoadedFile.h"
#include <map>

namespace assert_tidy {

class ProjectFiles {
public:
  /// Also reads the rest of each project that `Paths` touch, since a fix
  /// depends on what other files define. Errors go to `Space`.
  ProjectFiles(Workspace &Space, ArrayRef<std::string> Paths,
               Detail Kept = Detail::Whole, TextVisitor OnRead = nullptr);
  /// With `Text` in place of what is on disk for one file, and outlines for the
  /// others.
  ProjectFiles(Workspace &Space, FoundFile File, StringRef Text,
               TextVisitor OnRead);

  /// Adds to the outlines all the code that a review with no compiler looks at.
  void lexAroundSites(Workspace &Space);

  /// In the order of their paths.
  ArrayRef<LoadedFile *> files() const { return Sorted; }
  ArrayRef<LoadedFile *> targets() const { return Targets; }
  const LoadedFile *find(StringRef Path) const { return ByPath.lookup(Path); }
  const MacroTable &macros() const { return *Macros; }
  /// Every file, with the lines of it that no parse compiled.
  std::vector<FileText>
  texts(llvm::function_ref<LineSet(const LoadedFile &)> Unseen) const;
  const Standards &standardsOf(const LoadedFile &File) const {
    return Declared.find(File.home().root())->second;
  }

  /// Its answers do not depend on the paths named, or shards would disagree.
  Shipping &shippingOf(const Project &Home) const;

private:
  void load(Workspace &Space, FoundFile Found, StringRef Text, bool IsTarget,
            Detail Kept, TextVisitor OnRead);
  void loadRest(Detail Kept, TextVisitor OnRead);
  void finish(Workspace &Space);
  void tabulateMacros();
  void plan(Shipping &Ships, const Project &Home) const;

  Workspace Others;
  std::mutex Lock;
  std::vector<std::unique_ptr<LoadedFile>> Storage;
  llvm::StringMap<LoadedFile *> ByPath;
  std::vector<LoadedFile *> Sorted, Targets;
  std::optional<MacroTable> Macros;
  /// By the project's root.
  llvm::StringMap<Standards> Declared;
  mutable llvm::StringMap<Shipping> Shipments;
};

} // namespace assert_tidy
