// The answers that `fix` found for a whole program, kept for the plugin and
// clangd, which see one unit of it.
#pragma once

#include "facts/SiteFacts.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace assert_tidy {

class Digest {
public:
  enum Question { DebugState, Cost, Effects, Throws, Questions };

  struct Entry {
    SymbolId Id;
    /// Indices into `Reasons`, whose first is empty.
    unsigned Answers[Questions];
    /// The roots that the function writes through.
    uint32_t Changes;
  };
  /// A file that the answers were drawn from, as it was.
  struct Input {
    std::string Path;
    uint64_t Stamp = 0;

    template <typename Visitor> void fields(Visitor &V) { V(Path, Stamp); }
  };

  static uint64_t stampOf(llvm::vfs::FileSystem &Disk, StringRef Path);
  /// Finds whether a file has changed since, other than those now being read.
  void checkInputs(llvm::vfs::FileSystem &Disk,
                   llvm::function_ref<bool(StringRef)> IsBeingRead);

  const Entry *find(SymbolId Id) const;
  /// An objection stands even if files have changed.
  StringRef why(SymbolId Id, Question Q) const {
    const Entry *E = find(Id);
    return E ? StringRef(Reasons[E->Answers[Q]]) : "";
  }
  /// Whether its lack of an objection can be relied on.
  bool vouchesFor(SymbolId Id) const { return IsCurrent && find(Id); }

  /// In the order of their ids.
  std::vector<Entry> Entries;
  std::vector<std::string> Reasons = {""};
  std::vector<Input> Inputs;
  bool IsCurrent = false;

  template <typename Visitor> void fields(Visitor &V) {
    V(Entries, Reasons, Inputs);
  }
};

/// Where the cache of this user is, or "".
std::string cacheFolder();
/// The file in it that holds the digest of the project at `Root`, and its key.
std::pair<std::string, uint64_t> digestFile(StringRef Root);

} // namespace assert_tidy
