// Precompiles the standard library once for all units that share their flags.
// Most of a parse goes into those headers.
#pragma once

#include "fix/Outline.h"

namespace assert_tidy {

class Preambles {
public:
  Preambles(Snapshot &Files, const Cache &Stored)
      : Files(Files), Stored(Stored) {}

  /// Every unit is added before any is asked for. One that `WillBeParsed`
  /// counts towards a header being worth the making.
  void add(const Unit &U, bool HostSide, const Outline &Includes,
           bool WillBeParsed);
  /// The unit's precompiled header, built on first use, or "" if it has none.
  /// Safe to call from several threads.
  StringRef pathFor(const Unit &U, bool HostSide);

private:
  struct Group {
    std::set<std::string> Headers;
    std::set<uint64_t> Inputs;
    unsigned Parses = 0;
    std::once_flag Built;
    std::string Path;
  };
  void build(Group &G, uint64_t Signature, const Unit &U, bool HostSide);

  Snapshot &Files;
  const Cache &Stored;
  std::map<uint64_t, Group> Groups;
};

/// Serves the one file that a precompiled header names besides the system's.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withPreambleSource(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk);

} // namespace assert_tidy
