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

/// What a file gets for the sake of fixes in others.
struct Contribution {
  std::vector<Edit> Edits;
  Prelude Above;
};

/// What decides a draft, besides its findings.
struct DraftContext {
  /// What the file counts on its headers to add.
  Prelude Given;
  Contribution ForOthers;
  /// Once all its sites are fixed, <assert.h> can go.
  bool FreesHeader = false;
};

class Draft {
public:
  /// Applies the chosen fixes that are still standing and pass `Filter`.
  static Draft of(const LoadedFile &File, ArrayRef<Finding> Findings,
                  llvm::function_ref<bool(const Finding &)> Filter,
                  DraftContext Around);

  /// Whether the file, or what a macro means in it, changes.
  bool hasEffect() const { return !Edits.empty() || !Spans.empty(); }

  /// In order, with the #include lines.
  std::vector<Edit> Edits;
  std::string Text;
  Prelude Above;
  DraftContext Around;
  bool IsFormatted = false;
  /// From offsets in `Text` back to those in the file.
  OffsetMap Back;

  struct Span {
    unsigned Begin, End;
    const Finding *Fixed;
  };
  /// Where each fixed site is in `Text`, in order. Nested sites nest.
  std::vector<Span> Spans;
  /// The code that has new text, which need not be a finding's. In order.
  std::vector<Span> Rewritten;

  /// Where a line of `Text` starts.
  unsigned offsetOf(unsigned Line) const;
  bool isNewInclude(unsigned Line) const;
  /// The innermost that holds the byte at `Offset`, or null.
  const Span *spanAt(unsigned Offset) const;
  /// The same for a place that a compiler names. `Column` may be 0.
  const Span *spanAt(unsigned Line, unsigned Column) const;
};

} // namespace assert_tidy
