// One file's findings, and its text with the chosen fixes applied.
#pragma once

#include "remedy/Finding.h"
#include "workspace/ProjectFiles.h"

namespace assert_tidy {

/// Maps offsets in a text to offsets in the text after some edits.
class OffsetMap {
public:
  OffsetMap() = default;
  /// The edits are in order.
  explicit OffsetMap(ArrayRef<Edit> Edits);

  /// An offset inside an edit maps to the same distance into its new text.
  unsigned operator()(unsigned Offset) const;

  OffsetMap inverse() const;

private:
  /// The old and the new offset of the end of each edit.
  std::vector<std::pair<unsigned, unsigned>> Ends;
};

class Draft {
public:
  /// Applies the chosen fixes that are still standing and pass `Filter`. It
  /// defines no checks that `Given` has.
  static Draft of(const LoadedFile &File, ArrayRef<Finding> Findings,
                  llvm::function_ref<bool(const Finding &)> Filter,
                  const Prelude &Given = {});

  /// In order, with the #include lines.
  std::vector<Edit> Edits;
  std::string Text;
  /// What it adds, and what it counts on its headers to add.
  Prelude Above, Given;
  bool IsFormatted = false;
  /// From offsets in `Text` back to those in the file.
  OffsetMap Back;

  struct Span {
    unsigned Begin, End;
    const Finding *Fixed;
  };
  /// Where each fixed site is in `Text`, in order. Nested sites nest.
  std::vector<Span> Spans;

  /// Where a line of `Text` starts.
  unsigned offsetOf(unsigned Line) const;
  bool isNewInclude(unsigned Line) const;
  /// The innermost that holds the byte at `Offset`, or null.
  const Span *spanAt(unsigned Offset) const;
  /// The same for a place that a compiler names. `Column` may be 0.
  const Span *spanAt(unsigned Line, unsigned Column) const;
};

} // namespace assert_tidy
