// A project's files read together, and what its own macros do. Every definition
// counts, whichever arm it is in.
#pragma once

#include "scan/Macros.h"
#include "support/Text.h"
#include "tokens/Guards.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

namespace assert_tidy {

struct Definition {
  const Source *File;
  unsigned Name;
  /// Empty for an object-like macro.
  Range Parameters;
  Range Body;

  StringRef name() const { return File->spelling(Name); }
  bool isParameter(unsigned I) const;
};

/// The definition that `Line` makes, if it is a #define.
std::optional<Definition> definitionIn(const Source &File, Range Line);

/// Whether it is a word of `(void)x`, `do {} while (false)` or the like.
bool isIdleWord(StringRef Word);

class MacroTable {
public:
  /// The files must outlive the table.
  explicit MacroTable(ArrayRef<const Source *> Files);

  ArrayRef<const Source *> files() const { return Files; }
  const llvm::StringMap<SmallVector<Definition, 1>> &macros() const {
    return Macros;
  }
  ArrayRef<Definition> definitions(StringRef Name) const;

  const llvm::BitVector &debugArms(const Source &File) const {
    return DebugArms.find(&File)->second;
  }
  LineSet debugLines(const Source &File) const;
  bool inDebugArm(const Source &File, unsigned I) const {
    return debugArms(File)[File[I].Arm];
  }
  bool inDebugArm(const Definition &D) const {
    return inDebugArm(*D.File, D.Name);
  }

  /// Whether `Word`, or a word that it may expand to, passes `Test`.
  bool reaches(StringRef Word, llvm::function_ref<bool(StringRef)> Test) const;
  /// All the macros that may expand to such a word.
  llvm::StringSet<> reaching(llvm::function_ref<bool(StringRef)> Test) const;
  /// Whether NDEBUG empties the macro, so that its arguments never run.
  bool dropsArguments(StringRef Name) const { return Wrappers.contains(Name); }
  const llvm::StringSet<> &wrappers() const { return Wrappers; }
  /// Whether the macro checks nothing in a release build.
  bool vanishes(StringRef Name, const MacroSet &Strippable) const;
  /// Whether the definition evaluates one of its arguments.
  bool runsArguments(const Definition &D) const;

  /// Whether several #if arms of one file each define the macro or constant.
  bool hasAlternatives(StringRef Name) const;

private:
  void findDebugArms();
  void findWrappers();

  std::vector<const Source *> Files;
  llvm::StringMap<SmallVector<Definition, 1>> Macros;
  llvm::DenseMap<const Source *, llvm::BitVector> DebugArms;
  llvm::StringSet<> Wrappers;
  mutable std::optional<llvm::StringSet<>> Alternatives;
};

} // namespace assert_tidy
