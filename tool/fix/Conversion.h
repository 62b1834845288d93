// The findings of one run of `fix`, and the text that each file would get.
#pragma once

#include "fix/Draft.h"
#include "fix/Wrappers.h"
#include "program/Verdict.h"
#include "workspace/RuntimeFiles.h"
#include "llvm/ADT/MapVector.h"

namespace assert_tidy {

/// An edit of the comment on a finding, which is made if the finding is fixed,
/// or if it is not.
struct CommentEdit {
  unsigned Finding;
  bool IfFixed;
  Edit Change;
};

struct FileState {
  const LoadedFile *File;
  Shipping *Ships;
  std::vector<Finding> Findings;
  /// Replaced as a whole, so that a worker can hold on to one.
  std::shared_ptr<const Draft> Edited = {};
  /// Once all its sites are fixed, <assert.h> can go.
  bool FreesHeader = false;
  std::vector<CommentEdit> Comments = {};
};

/// Fixes, each with the failure that it causes.
using Culprits = std::vector<std::pair<const Finding *, std::string>>;

/// A list for the summary. Each entry is safe to print.
struct Notice {
  StringRef Title;
  std::vector<std::string> Entries = {};
};

struct Conversion {
  /// Whether the user wants this finding's fix. It may yet be withdrawn.
  std::function<bool(const Finding &)> Wanted;
  /// The files that have findings or that a wrapper is in, by their paths.
  llvm::MapVector<StringRef, FileState> States = {};

  std::vector<Wrapper> Wrappers = {};
  std::shared_ptr<const Judge> Analysed = {};
  std::vector<Notice> Notices = {};
  /// What a profile says that the checks cost, or "".
  std::string Estimate = {};

  Finding *find(StringRef Path, unsigned Offset);
  const Finding *find(StringRef Path, unsigned Offset) const {
    return const_cast<Conversion *>(this)->find(Path, Offset);
  }
  /// The applied fixes for whose sake the wrapper is on.
  std::vector<const Finding *> fixesOf(const Wrapper &W) const;
  /// By path, what the wrappers and the comments need. A use that does not pass
  /// `Filter` stays debug-only.
  llvm::StringMap<Contribution>
  contributions(llvm::function_ref<bool(const Finding &)> Filter) const;

  bool isApplied(const Finding &F) const { return F.Preferred && Wanted(F); }
  /// Whether `check` would still report it afterwards.
  bool isLeft(const Finding &F) const {
    return !isApplied(F) && F.Against.Code.Name != reason::OverBudget.Name;
  }
  /// Withdraws the fixes that others' withdrawal has orphaned, and brings each
  /// draft up to date with its findings. `Anew` if a fix has other text now.
  void redraft(bool Anew = false);
  void withdraw(const Culprits &Found, ReasonCode Code, StringRef Preface = "");
  /// What the applied fixes need beside their own files.
  Expected<std::vector<SupportFile>> support() const;
  /// Of that, what a compiler needs.
  Expected<std::vector<SupportFile>> runtime() const;
  /// The .clang-tidy files, less the wrappers that are now on.
  std::vector<SupportFile> settings() const;
};

} // namespace assert_tidy
