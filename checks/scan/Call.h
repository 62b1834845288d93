// A site taken apart: its condition, its message and its place in a statement.
#pragma once

#include "scan/Scan.h"
#include "scan/Source.h"

namespace assert_tidy {

struct Call {
  Site At;
  Macro Kind;
  /// The tokens of the name and of the closing parenthesis. There is no `Close`
  /// in `#define ENSURE assert`, or in a call that is never closed.
  unsigned Name = 0, Close = 0;
  /// The condition without the message. Empty for `!"text"`.
  Range Condition;
  /// The string literals of `cond && "text"`, `"text" && cond`, `!"text"` or
  /// `cond, "text"`.
  Range Message;
  /// The arguments are one condition and perhaps a message.
  bool IsPlain = false;
  /// The condition is written as a constant false.
  bool AlwaysFails = false;
  /// The call and its ";" make a whole statement.
  bool IsStatement = false;
  /// A directive or another site stands among the arguments, so that nothing
  /// but the name can be edited.
  bool OnlyRename = false;
  /// A comment or the baseline accepts it.
  bool IsSuppressed = false;
  /// The index of the call whose arguments hold this one.
  std::optional<unsigned> Outer;

  Range arguments() const { return {Name + 2, std::max(Name + 2, Close)}; }
};

std::vector<Call> parseCalls(const Source &File, std::vector<Site> Sites,
                             const MacroSet &Macros);

/// Whether the tokens are narrow string literals and nothing else.
bool isPlainString(const Source &File, Range R);

} // namespace assert_tidy
