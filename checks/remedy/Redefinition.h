// Turns a project's own wrapper of assert on, by its definitions.
#pragma once

#include "tokens/MacroTable.h"

namespace assert_tidy {

/// The definitions that one file has of a wrapper.
class Redefinition {
public:
  /// Nothing if one of them does more than check one condition, or drop it.
  static std::optional<Redefinition> of(ArrayRef<Definition> All,
                                        const MacroTable &Macros,
                                        const MacroSet &Strippable);

  /// Makes those that release builds drop expand to `Check`. If `DebugName` is
  /// not "", it becomes what the wrapper was.
  std::vector<Edit> edits(StringRef Check, StringRef DebugName) const;
  /// Where the text starts that a user's own definition keeps out, if there is
  /// such.
  std::optional<unsigned> insideGuard() const;
  /// Whether the token is compiled only where the wrapper is on already.
  bool isOnAround(const Source &User, unsigned I) const;

private:
  StringRef name() const { return Dropping.front().name(); }
  const Source &file() const { return *Dropping.front().File; }
  unsigned guard() const;
  unsigned chain() const;
  bool isEitherOr() const;
  std::string newLine(const Definition &D, StringRef Check,
                      bool KeepsIndent) const;
  Edit fallback(StringRef DebugName) const;

  /// All of them, and those that check nothing or are just an assert.
  SmallVector<Definition> All, Dropping;
  bool LeansOnAssert = false;
};

} // namespace assert_tidy
