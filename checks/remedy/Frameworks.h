// The always-on checks of the libraries that a file builds on.
#pragma once

#include "project/Settings.h"

namespace assert_tidy {

struct Framework {
  StringRef Name;
  /// Any of these, at the start of a header's name, shows that a file uses it.
  std::array<StringRef, 3> Headers;
  /// In the order of `Row`; "" where it has none.
  std::array<StringRef, std::size(RowNames)> Macros;
  /// Whether its macros take a message, and whether those for the host throw.
  enum { NoMessage, MayHaveMessage, NeedsMessage } Messages;
  bool Throws;
  /// A function that takes a message and ends the program, or "".
  StringRef Abort = "";

  HouseMacro house(Row Line) const;
};

/// By the names of the foreign headers that a file includes. Null for none.
const Framework *frameworkAmong(ArrayRef<StringRef> Headers, StringRef Text);

} // namespace assert_tidy
