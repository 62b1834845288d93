// Compiles the project's C++20 module interfaces for the units that import
// them. The build's own may be missing, stale, or another compiler's.
#pragma once

#include "database/Forms.h"
#include "fix/Snapshot.h"

namespace assert_tidy {

class Modules {
public:
  Modules(const ProjectFiles &Files, Snapshot &Disk)
      : Files(Files), Disk(Disk) {}

  /// Points each unit's commands at the interfaces that it needs, from among
  /// these units and those of earlier calls.
  void provide(std::vector<UnitForms> &Units);

private:
  struct Interface {
    UnitForms Forms;
    /// For its debug and its release form, the flags that an importer needs.
    std::array<std::optional<std::vector<std::string>>, 2> Flags = {};
  };

  void addFlags(Unit &Command, bool IsRelease);
  std::vector<std::string> flagsFor(const std::string &Name, bool IsRelease);

  const ProjectFiles &Files;
  Snapshot &Disk;
  std::map<std::string, Interface> Interfaces;
};

} // namespace assert_tidy
