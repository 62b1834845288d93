// How each file comes by its checks, so that the library still works in every
// way in which it is shipped.
#pragma once

#include "project/RuntimeCopy.h"
#include "shipping/IncludeClosure.h"
#include "shipping/ListedDisk.h"
#include "shipping/Routes.h"
#include "shipping/Standalone.h"

namespace assert_tidy {

struct Supply {
  /// If not "", the file defines checks of its own, whose names start so.
  std::string Prefix;
  /// The runtime's main header, which may not be there yet.
  std::string Runtime;
  /// How much of it is there, and how much the build rules ship with the file,
  /// now and after plain edits.
  RuntimeLevel OnDisk = RuntimeLevel::None, Listed = RuntimeLevel::None,
               Listable = RuntimeLevel::None;
  bool IsFirstRelease = false;

  /// It is in an R package, which must neither print nor abort.
  bool MayNotAbort = false;
};

class Shipping {
public:
  explicit Shipping(const Project &Where)
      : Disk(new ListedDisk(Where.disk(), Where.root())),
        Home(Where.root().str(), *Disk), Rules(Home), Alone(Home),
        Includes(Home) {}
  Shipping(const Shipping &) = delete;

  /// The project, with quicker answers about which files it has.
  const Project &home() const { return Home; }

  /// A copy that one file is to get also serves later ones, so a caller that
  /// makes copies asks for the headers first, and always in the same order.
  const Supply &supplyFor(const SourceFile &File);
  /// Where a copy is or belongs, for no file in particular.
  std::string mainRuntime(const Settings &Config);
  /// What it takes for as much of the runtime to go wherever the file does.
  std::vector<ListEdit> editsToShip(RuntimeLevel Level, const SourceFile &File);

  /// Whether a build rule installs the file.
  bool installs(const SourceFile &File);

  const IncludeClosure &closureFor(const SourceFile &File);
  /// Why the file must not come to need the C++ library, as a throw does, or
  /// "".
  StringRef whyNoCxxLibrary(const SourceFile &File);
  /// It is a header to which the runtime would bring <stdexcept> for nothing.
  bool staysLight(const SourceFile &File);

  /// Where a new copy goes if nothing else decides, relative to the root.
  std::string SourceFolder;
  /// What a new copy holds at the least.
  RuntimeLevel Least = RuntimeLevel::C;

private:
  std::vector<std::string> &copiesIn(StringRef Folder);
  std::vector<std::string> copiesNear(StringRef Folder);
  std::vector<std::string> findPlaces(const SourceFile &File);
  ArrayRef<std::string> placesFor(const SourceFile &File);
  const Supply &copyAt(StringRef Path);
  bool isCopy(StringRef Path) {
    return copyAt(Path).OnDisk != RuntimeLevel::None;
  }
  std::string copyIncludedBy(const SourceFile &File);
  std::string defaultRuntime(const Settings &Config);
  std::optional<std::vector<ListEdit>> routeOf(StringRef Header,
                                               const SourceFile &File);
  const std::string &name();

  llvm::IntrusiveRefCntPtr<ListedDisk> Disk;
  Project Home;
  BuildRules Rules;
  Standalone Alone;
  IncludeGraph Includes;
  std::string Name;
  /// Those on disk and those planned, by the folder that they serve.
  llvm::StringMap<std::vector<std::string>> Copies;
  llvm::StringMap<Supply> Supplies;
  /// What is known of a copy from its own text, by its path.
  llvm::StringMap<Supply> Contents;
  /// By all that `findPlaces` depends on but `Copies`.
  llvm::StringMap<std::vector<std::string>> Places;
};

} // namespace assert_tidy
