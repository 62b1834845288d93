// The project's files as one run of clang-tidy or clangd sees them.
#pragma once

#include "facts/Survey.h"
#include "project/FolderRules.h"
#include "clang/Basic/FileEntry.h"
#include <deque>

namespace clang::tidy {
class ClangTidyContext;
} // namespace clang::tidy

namespace assert_tidy {

class UnitFiles {
public:
  UnitFiles(clang::tidy::ClangTidyContext &Tidy, clang::SourceManager &SM);

  /// Puts the file under review, if it is library code with something to find.
  Error consider(clang::FileEntryRef File);
  const SubjectMap &subjects() const { return ByFile; }
  /// The subjects in the order in which they were first included.
  const std::deque<std::pair<SourceFile, clang::FileEntryRef>> &
  inOrder() const {
    return Subjects;
  }

  /// Reads the project's files among `Included`, those that the readings refer
  /// to, and the source file beside each header under review.
  SmallVector<const Source *, 0> sources(ArrayRef<clang::FileEntryRef> Included,
                                         const Survey &Seen);

  /// Whether any command in the compile database turns exceptions off.
  bool someUnitLacksExceptions() const;

private:
  struct Configuration {
    FolderRules Rules;
    std::string RuntimeDir;
  };
  Expected<const Configuration *> configurationFor(StringRef Path);
  Expected<const Source *> lexed(clang::FileEntryRef File);
  StringRef pathOf(clang::FileEntryRef File) const;
  StringRef textOf(clang::FileEntryRef File) const;

  clang::tidy::ClangTidyContext &Tidy;
  clang::SourceManager &SM;
  Project Home;
  /// By folder, and by the text of the options that several folders share.
  llvm::StringMap<const Configuration *> ByFolder;
  llvm::StringMap<Configuration> ByOptions;
  llvm::StringMap<Source> Lexed;
  std::deque<std::pair<SourceFile, clang::FileEntryRef>> Subjects;
  SubjectMap ByFile;
};

} // namespace assert_tidy
