// The findings of one run of `fix`, and the text that each file would get.
#pragma once

#include "fix/Draft.h"
#include "workspace/RuntimeFiles.h"
#include "llvm/ADT/MapVector.h"

namespace assert_tidy {

struct FileState {
  const LoadedFile *File;
  Shipping *Ships;
  std::vector<Finding> Findings;
  /// Replaced as a whole, so that a worker can hold on to one.
  std::shared_ptr<const Draft> Edited = {};
};

/// Fixes, each with the failure that it causes.
using Culprits = std::vector<std::pair<const Finding *, std::string>>;

struct Conversion {
  /// Whether the user wants this finding's fix. It may yet be withdrawn.
  std::function<bool(const Finding &)> Wanted;
  /// The files that have findings, by their paths and in that order.
  llvm::MapVector<StringRef, FileState> States = {};

  bool isApplied(const Finding &F) const { return F.Preferred && Wanted(F); }
  /// Withdraws the fixes that others' withdrawal has orphaned, and brings each
  /// draft up to date with its findings.
  void redraft();
  void withdraw(const Culprits &Found, ReasonCode Code, StringRef Preface = "");
  /// What the applied fixes need beside their own files.
  Expected<std::vector<SupportFile>> support() const;
};

} // namespace assert_tidy
