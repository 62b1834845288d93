// The macros that a release build drops.
#pragma once

#include "support/Basics.h"
#include "llvm/ADT/StringMap.h"
#include <array>

namespace assert_tidy {

struct Macro {
  enum Arguments {
    /// One condition, which may be followed by a message.
    Condition,
    /// Anything else; only a twin can replace the macro.
    Opaque,
  };
  Arguments Takes = Condition;
  /// The always-on macro of the same library, or empty.
  std::string Twin;
  bool TwinThrows = false;
  /// The macro whose definition turns it on, if NDEBUG is not its switch.
  std::string Switch = {};
  /// The project listed it, so its own definition is no finding.
  bool IsExtra = false;
};

class MacroSet {
public:
  /// Starts with `assert` and the macros of well-known libraries.
  MacroSet();

  /// Takes `NAME`, `NAME=TWIN`, `NAME=?` (report only) or `PREFIX*=TWIN*`.
  Error add(StringRef Entry);
  /// Takes `NAME` or `PREFIX*`.
  void remove(StringRef Pattern);

  bool contains(StringRef Name) const { return entryFor(Name) != nullptr; }
  bool isIgnored(StringRef Name) const;
  /// Describes a name that the set contains.
  Macro describe(StringRef Name) const;

  /// Every name holds one of these runs of three bytes, once `CaseBit` is set
  /// in each byte. The scanner looks for nothing else.
  using Anchor = std::array<char, 3>;
  static constexpr char CaseBit = 0x20;
  ArrayRef<Anchor> anchors() const { return Anchors; }

private:
  using Entry = llvm::StringMapEntry<Macro>;
  void insert(StringRef Pattern, Macro Description);
  const Entry *entryFor(StringRef Name) const;

  llvm::StringMap<Macro> Names, Families;
  std::vector<std::string> Removed;
  SmallVector<Anchor> Anchors;
};

/// Matches `NAME` exactly, or `PREFIX*` at the start.
bool matchesName(StringRef Pattern, StringRef Name);
bool isIdentifier(StringRef Name);

} // namespace assert_tidy
