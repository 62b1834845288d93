// The findings of one run of `fix`, and the text that each file would get.
#pragma once

#include "fix/Draft.h"
#include "fix/Wrappers.h"
#include "program/Verdict.h"
#include "workspace/RuntimeFiles.h"
#include "llvm/ADT/MapVector.h"

namespace assert_tidy {

struct FileState {
  const LoadedFile *File;
  Shipping *Ships;
  std::vector<Finding> Findings;
  /// Replaced as a whole, so that a worker can hold on to one.
  std::shared_ptr<const Draft> Edited = {};
  /// Once all its sites are fixed, <assert.h> can go.
  bool FreesHeader = false;
};

/// Fixes, each with the failure that it causes.
using Culprits = std::vector<std::pair<const Finding *, std::string>>;

struct Conversion {
  /// Whether the user wants this finding's fix. It may yet be withdrawn.
  std::function<bool(const Finding &)> Wanted;
  /// The files that have findings or that a wrapper is in, by their paths.
  llvm::MapVector<StringRef, FileState> States = {};

  std::vector<Wrapper> Wrappers = {};
  std::shared_ptr<const Judge> Analysed = {};

  Finding *find(StringRef Path, unsigned Offset);
  const Finding *find(StringRef Path, unsigned Offset) const {
    return const_cast<Conversion *>(this)->find(Path, Offset);
  }
  /// The applied fixes for whose sake the wrapper is on.
  std::vector<const Finding *> fixesOf(const Wrapper &W) const;
  /// By path, what the wrappers need. A use that does not pass `Filter` stays
  /// debug-only.
  llvm::StringMap<Contribution>
  contributions(llvm::function_ref<bool(const Finding &)> Filter) const;

  bool isApplied(const Finding &F) const { return F.Preferred && Wanted(F); }
  /// Withdraws the fixes that others' withdrawal has orphaned, and brings each
  /// draft up to date with its findings.
  void redraft();
  void withdraw(const Culprits &Found, ReasonCode Code, StringRef Preface = "");
  /// What the applied fixes need beside their own files.
  Expected<std::vector<SupportFile>> support() const;
  /// The .clang-tidy files, less the wrappers that are now on.
  std::vector<SupportFile> settings() const;
};

} // namespace assert_tidy
