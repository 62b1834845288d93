// Which files people copy on their own, so that they can depend on no new one.
#pragma once

#include "project/SourceFile.h"
#include "shipping/FileLists.h"

namespace assert_tidy {

class Standalone {
public:
  explicit Standalone(const Project &Home) : Home(Home) {}

  /// The name that the file, or its pair, goes by. "" if it travels with the
  /// rest of a library. `Shipped` is what the build rules around it ship.
  std::string nameOf(const SourceFile &File, ArrayRef<Listing> Shipped);
  /// Whether a script may paste the library into one file.
  bool isAmalgamated();

private:
  StringRef headerOfSmallLibrary(const Settings &Config);
  bool isNamedPair(const SourceFile &File);
  StringRef readmeOf(StringRef Folder);

  const Project &Home;
  std::optional<std::string> SmallHeader;
  std::optional<bool> Amalgamated;
  llvm::StringMap<std::string> Readmes;
};

} // namespace assert_tidy
