// What a macro that checks something does, read from its definitions.
#pragma once

#include "tokens/MacroTable.h"

namespace assert_tidy {

class CheckMacros {
public:
  CheckMacros(const MacroTable &Code, const MacroSet &Strippable)
      : Code(Code), Strippable(Strippable) {}

  bool throws(StringRef Name) const;
  /// Whether it can throw or end the process.
  bool stops(StringRef Name) const;
  /// Whether it fails when its first argument is false, as assert does.
  bool takesCondition(StringRef Name, int Depth = 0) const;
  /// Whether `Twin` makes the same check as `Name`, in every build.
  bool isTwin(StringRef Name, StringRef Twin, bool HasOneCondition) const;

  /// Whether the project defines the strippable name so that it checks in every
  /// build.
  bool staysOn(StringRef Name) const;
  /// Whether users may define it themselves, in place of the project.
  bool isOverridable(StringRef Name) const;

protected:
  const MacroTable &Code;
  const MacroSet &Strippable;

private:
  bool isTested(const Source &File, unsigned I, int Depth) const;
  llvm::StringSet<> callsOf(StringRef Name) const;
};

} // namespace assert_tidy
