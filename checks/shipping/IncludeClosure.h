// What a file brings in, as far as its #include lines show with no compiler.
#pragma once

#include "project/Project.h"

namespace assert_tidy {

/// Of all arms together. Once it is `Heavy`, only the headers that the file
/// itself names are still read.
struct IncludeClosure {
  enum Weight {
    /// Only headers that C has too.
    OnlyC,
    /// Those, under names such as <cstring>.
    Wrapped,
    /// The C++ library, or some other that may use it.
    Heavy
  } Needs = OnlyC;
  /// Some of it is `extern "C"`, and some has `throw` or `catch`.
  bool HasCApi = false, Throws = false;
  /// The names of the headers that are not the project's.
  std::vector<StringRef> Foreign;
};

/// Reads each header once.
class IncludeGraph {
public:
  explicit IncludeGraph(const Project &Home) : Home(Home) {}

  const IncludeClosure &closureOf(StringRef Path, StringRef Text);

private:
  struct Header;
  using Node = llvm::StringMapEntry<Header>;
  struct Header {
    /// Of its own lines, and with all that it brings in.
    std::optional<IncludeClosure> Own, All;
    std::vector<Node *> Includes;
  };
  void read(Node &File, StringRef Text);

  const Project &Home;
  llvm::StringMap<Header> Files;
  /// By folder and spelling. A foreign header is null.
  llvm::StringMap<std::optional<Node *>> Resolved;
};

/// The project's file that `Spelling` names from the file `From`, or "".
std::string resolveInclude(StringRef Spelling, StringRef From,
                           const Project &Home);

} // namespace assert_tidy
