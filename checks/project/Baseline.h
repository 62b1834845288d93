// The asserts that a team has accepted for now. docs/adopting.md has the
// format.
#pragma once

#include "scan/Scan.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace assert_tidy {

class Baseline {
public:
  static Expected<Baseline> parse(StringRef Text);
  /// A file that does not exist is an empty baseline.
  static Expected<Baseline> load(llvm::vfs::FileSystem &Disk, StringRef Path);

  /// Names a site by its tokens, so that it can move and be reformatted.
  static std::string keyOf(StringRef Text, const Site &S);

  /// The same for another check's finding, by the rest of its statement.
  static std::string keyOf(StringRef Text, unsigned Offset, StringRef Check);

  /// What is left of one file's entries. Each accepts one finding.
  class Allowance {
  public:
    bool takes(StringRef Key);

  private:
    friend class Baseline;
    llvm::StringMap<int> Left;
  };

  /// `File` is relative to the project root, here and below.
  Allowance allowanceFor(StringRef File) const;
  void add(StringRef File, StringRef Key);
  /// Takes the sites that the baseline lists out of `Sites` and returns them.

  std::vector<Site> extract(StringRef File, StringRef Text,
                            std::vector<Site> &Sites) const;
  /// Drops the entries that `Selected` picks, which says whether each is an
  /// assert's.
  void erase(llvm::function_ref<bool(StringRef File, bool IsAssert)> Selected);

  size_t size() const;
  std::string print() const;

private:
  /// Keys by file, both in their escaped form.
  llvm::StringMap<std::vector<std::string>> Entries;
};

} // namespace assert_tidy
