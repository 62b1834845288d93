// How a fix spells the headers that it needs, and where it puts them.
#pragma once

#include "project/Project.h"
#include "scan/IncludeLines.h"
#include "support/Text.h"
#include <map>
#include <set>

namespace assert_tidy {

/// What fixes need above them in their file.
struct Prelude {
  /// Each with its quotes or angle brackets.
  std::set<std::string> Includes = {};
  /// The runtime, for checks that do without <stdexcept>. `Includes` overrides
  /// it.
  std::string LightInclude = {};
  /// The parts of the file's own checks in their order, and where they stand if
  /// not after its includes.
  std::map<size_t, std::string> Checks = {};
  std::optional<unsigned> ChecksAt = {};
  /// The never-throwing one, with which the other names start.
  std::string CheckName = {};
  /// The project uses clang-format, which must leave them as they are.
  bool IsFormatted = false;

  void add(const Prelude &More);
  bool empty() const {
    return Includes.empty() && LightInclude.empty() && Checks.empty();
  }
  bool operator<(const Prelude &Other) const {
    return std::tie(Includes, LightInclude, Checks) <
           std::tie(Other.Includes, Other.LightInclude, Other.Checks);
  }
};

/// The paths of the project's headers that `File` includes directly and always.
std::vector<std::string> headersOf(const Source &File, const Project &Home);

/// Spells the project's file `Header` so that it resolves from `File` with no
/// new include path: as the file's other includes do, or else by a relative
/// path.
std::string spellInclude(const Source &File, StringRef Header,
                         const Project &Home);

/// Adds what the file lacks: after its leading directives, outside #if arms and
/// `extern "C"`. Each edit replaces a neighbouring byte, as a pure insertion
/// lands twice if clang-tidy reaches a header by two paths.
std::vector<Edit> addPrelude(const Source &File, const Prelude &Needed);

} // namespace assert_tidy
