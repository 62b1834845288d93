// The lists of files that build rules ship, in whichever language they are.
#pragma once

#include "project/Project.h"
#include "support/Text.h"
#include <deque>
#include <map>

namespace assert_tidy {

enum class Syntax { CMake, Make, Automake, Meson, Bazel, Manifest };

/// What a rule does with the files that it lists.
struct Shipment {
  enum Purpose {
    /// They are copied out for users.
    Installed,
    /// They go into the source archive, each at its own path.
    Packed,
    /// A sandboxed build sees no others.
    Declared
  } For = Installed;
  /// Files from several folders land in one.
  bool Flattens = false;
  /// One more name in the list ships one more file.
  bool IsPlain = true;
  /// Of a listed folder, only files with these names go. Empty for all.
  std::vector<StringRef> Only = {};
};

/// A run of file names, patterns and variables in a build file.
struct FileList {
  /// Each points into the file's text, and has no quotes.
  std::vector<StringRef> Words = {};
  /// The variables whose words it has too, where no sign marks them as such.
  std::vector<StringRef> Variables = {};
  /// The variable that holds it, or "".
  StringRef Variable = {};
  /// Nothing if it ships only through its variable, or not at all.
  std::optional<Shipment> Ships = {};
  /// Its patterns also match in subfolders.
  bool Recurses = false;
};

struct BuildFile {
  std::string Path;
  Syntax Language;
  std::string Text;
  std::vector<FileList> Lists = {};
};

std::vector<FileList> readCMake(StringRef Text);
std::vector<FileList> readMake(StringRef Text, bool IsAutomake);
/// Meson's language and Bazel's are both near enough to Python's.
std::vector<FileList> readMeson(StringRef Text);
std::vector<FileList> readBazel(StringRef Text);
/// The MANIFEST.in of setuptools.
std::vector<FileList> readManifest(StringRef Text);

/// One word of a list that ships.
struct Listing {
  const BuildFile *In;
  const FileList *List;
  StringRef Word;
  Shipment Ships;
  PathPattern Pattern;

  /// Each takes a path relative to the project's root.
  bool names(StringRef File) const { return Pattern.matches(File, false); }
  bool ships(StringRef File) const;
  /// Adds `Name` to the list, beside this word and in its manner.
  Edit addBeside(StringRef Name) const;
};

class BuildRules {
public:
  explicit BuildRules(const Project &Home) : Home(Home) {}

  /// All that the build files in and around the folder, up to the root, ship.
  ArrayRef<Listing> around(StringRef Folder);

private:
  ArrayRef<const BuildFile *> filesIn(StringRef Folder);

  const Project &Home;
  std::deque<BuildFile> Storage;
  llvm::StringMap<std::vector<const BuildFile *>> Files;
  std::map<std::vector<const BuildFile *>, std::vector<Listing>> Listings;
  llvm::StringMap<std::optional<ArrayRef<Listing>>> ByFolder;
};

} // namespace assert_tidy
