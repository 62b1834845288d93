// The options in .clang-tidy, which all checks and front ends share.
#pragma once

#include "project/Checks.h"
#include "scan/Macros.h"
#include "support/PathPattern.h"

namespace assert_tidy {

/// The rows of the remedy table that a project can map to its own macros.
enum class Row { Argument, Internal, Assert, Unreachable, Device };
inline constexpr StringRef RowNames[] = {"Argument", "Internal", "Assert",
                                         "Unreachable", "Device"};

struct HouseMacro {
  /// Takes the condition. Empty if the row is not mapped.
  std::string Name;
  /// Takes the condition and a message. May be empty.
  std::string WithMessage;
  std::string Header;
  bool NeedsMessage = false, NeverThrows = false;
};

struct Settings {
  std::vector<std::string> LibraryDirs;
  /// The folders that .gitmodules lists.
  std::vector<std::string> Submodules;
  std::vector<PathPattern> Exempt, NotExempt, PublicHeaders;
  MacroSet Macros;
  bool Exceptions = true;
  bool RequireReason = false;
  std::string Runtime;
  std::string BaselineFile;
  std::array<HouseMacro, std::size(RowNames)> House;
  /// By result type, or "*" for any pointer: what refuses a bad argument. "%s"
  /// stands for a message.
  llvm::StringMap<std::string> ErrorReturns;
  std::vector<std::string> LaunchChecks;
  /// Differs between any two settings that were written differently.
  uint64_t Fingerprint = 0;

  const HouseMacro &house(Row R) const { return House[static_cast<int>(R)]; }

  /// Every option by its full name, with its default.
  static llvm::StringMap<std::string> defaults();
  /// Reads the entries of CheckOptions that are meant for us.
  static Expected<Settings> parse(const llvm::StringMap<std::string> &Options);

  /// Takes clang-tidy's own map of options.
  template <typename OptionMap>
  static Expected<Settings> fromTidy(const OptionMap &Options) {
    llvm::StringMap<std::string> All;
    for (const auto &[Name, Option] : Options)
      All[Name] = Option.Value;
    return parse(All);
  }
};

/// The items of an option's list, or the globs of a Checks list.
SmallVector<StringRef> splitList(StringRef List);
/// What to append to a Checks list so that our checks are on by default: all of
/// them if the list enables none by name, less those that it disables by name.
std::string defaultChecks(StringRef Checks);
/// Whether a Checks list enables the check. The last glob that matches decides.
bool isEnabled(StringRef Checks, StringRef Check);
bool matchesGlob(StringRef Glob, StringRef Check);

} // namespace assert_tidy
