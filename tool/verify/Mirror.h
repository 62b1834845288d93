// A stand-in for the file system, in the scratch folder, in which some files
// have other text. A compiler can then be run on edits that are not written
// yet.
#pragma once

#include "fix/Draft.h"
#include "fix/Snapshot.h"
#include "workspace/RuntimeFiles.h"

namespace assert_tidy {

/// The edited files by their paths.
using Drafts = llvm::StringMap<std::shared_ptr<const Draft>>;

/// Each folder that a compiler passes through is real here, and all else is a
/// link to the original. For one thread's use.
class Mirror {
public:
  Mirror(Snapshot &Disk, ArrayRef<SupportFile> Support);

  /// Makes the files at these paths read as `Edited` has them, or else as they
  /// are.
  Error show(StringRef WorkingDir, ArrayRef<std::string> Paths,
             const Drafts &Edited);

  std::string pathOf(StringRef Original) const { return Root + Original.str(); }
  /// A command's word with any absolute path in it led into the mirror.
  std::string redirect(StringRef Word) const;
  /// The file that a compiler, running in the mirror of `WorkingDir`, calls so.
  const SnapshotFile *originalOf(StringRef WorkingDir, StringRef Name) const;

private:
  Error enter(StringRef Folder);
  Error showSupport(StringRef From, StringRef To);
  Error put(StringRef Path, StringRef Text);

  Snapshot &Disk;
  ArrayRef<SupportFile> Support;
  std::string Root;
  llvm::StringSet<> Folders;
  /// What each file that is not a link holds now.
  llvm::StringMap<uint64_t> Copies;
};

} // namespace assert_tidy
