// The project's files as one run of clang-tidy or clangd sees them.
#pragma once

#include "project/Evidence.h"
#include "project/SourceFile.h"
#include "clang/Basic/FileEntry.h"
#include "llvm/ADT/MapVector.h"
#include <deque>

namespace clang {
class SourceManager;
namespace tidy {
class ClangTidyContext;
} // namespace tidy
} // namespace clang

namespace assert_tidy {

class UnitFiles {
public:
  UnitFiles(clang::tidy::ClangTidyContext &Tidy, clang::SourceManager &SM);

  /// Puts the file under review, if it is library code with something to find.
  Error consider(clang::FileEntryRef File);
  /// In the order in which they were first included.
  ArrayRef<clang::FileEntryRef> underReview() const { return Reviewed; }

  /// Also reads the files that bear on those: the ones among `Included` that
  /// hold debug code or macros of note, and the source file beside each header.
  void addRelated(ArrayRef<clang::FileEntryRef> Included);
  /// Reads it if it is the project's. Null otherwise.
  const SourceFile *read(clang::FileEntryRef File);
  /// Null if it has not been read.
  const SourceFile *find(clang::FileEntryRef File) const {
    return Read.lookup(File);
  }
  const llvm::MapVector<clang::FileEntryRef, const SourceFile *> &all() const {
    return Read;
  }

  const Project &home() const { return Home; }
  StringRef pathOf(clang::FileEntryRef File) const;

  StringRef textOf(clang::FileEntryRef File) const;
  /// Whether the library has a source file besides `Main`.
  bool hasOtherSources(clang::FileEntryRef Main) const;

private:
  Expected<const FolderRules *> rulesFor(StringRef Path);
  ScopeVerdict scopeOf(clang::FileEntryRef File, const FolderRules &Rules);

  clang::tidy::ClangTidyContext &Tidy;
  clang::SourceManager &SM;
  Project Home;
  /// By folder, and by the text of the options that several folders share.
  llvm::StringMap<const FolderRules *> ByFolder;
  llvm::StringMap<FolderRules> ByOptions;
  Baselines Loaded;
  Evidence Signs;
  std::deque<SourceFile> Storage;
  llvm::MapVector<clang::FileEntryRef, const SourceFile *> Read;
  std::vector<clang::FileEntryRef> Reviewed;
};

} // namespace assert_tidy
