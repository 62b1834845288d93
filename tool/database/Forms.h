// Each unit's debug and release command, from one database or from two.
#pragma once

#include "database/Database.h"
#include "workspace/ProjectFiles.h"

namespace assert_tidy {

struct UnitForms {
  Unit Debug;
  /// None if only the debug build has the file.
  std::optional<Unit> Release;
  /// The user's own database has the debug command.
  bool DebugIsGiven = false;
  /// No database has the file, so the commands are a neighbour's, or a guess.
  bool IsInferred = false;
  /// For CUDA: the host's pass, not the device's.
  bool HostSide = false;

  const std::string &file() const { return Debug.File; }
};

class FormMaker {
public:
  explicit FormMaker(const ProjectFiles &Files);

  /// `Main` may be of either form. `Debug` is empty unless the user gave a
  /// second database. Fails if a .clang-tidy cannot be read.
  Expected<std::vector<UnitForms>> pair(ArrayRef<Unit> Main,
                                        ArrayRef<Unit> Debug);
  /// For files that neither database has.
  Expected<std::vector<UnitForms>>
  pairInferred(ArrayRef<const LoadedFile *> Wanted, ArrayRef<Unit> Main,
               ArrayRef<Unit> Debug);

private:
  Unit releaseOf(Unit U);
  Unit debugOf(Unit U);
  bool isForDebugging(StringRef Macro, StringRef File);
  Error addExtraArgs(Unit &U);

  const ProjectFiles &Files;
  /// The macros that turn on the project's asserts, besides the lack of NDEBUG:
  /// those that any debug build sets, and those that only some do.
  std::set<std::string> Switches, Options;
  /// Those whose definition turns them off.
  std::set<std::string> OffSwitches;
  /// By folder, the words that its build files have in a debugging context.
  llvm::StringMap<llvm::StringSet<>> DebugWords;
  llvm::StringMap<std::pair<std::vector<std::string>, std::vector<std::string>>>
      ExtraArgs;
};

} // namespace assert_tidy
