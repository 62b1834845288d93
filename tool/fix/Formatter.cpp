#include "fix/Formatter.h"
#include "clang/Format/Format.h"
#include "clang/Tooling/Core/Replacement.h"

namespace assert_tidy {

namespace format = clang::format;
namespace tooling = clang::tooling;

/// Leaves only the options that move white space.
static void keepTokens(format::FormatStyle &Style) {
  format::FormatStyle Plain = format::getLLVMStyle();
  Style.InsertBraces = Style.RemoveBracesLLVM = Style.RemoveSemicolon = false;
  Style.FixNamespaceComments = Style.InsertNewlineAtEOF = false;
  Style.RemoveParentheses = Plain.RemoveParentheses;
  Style.QualifierAlignment = Plain.QualifierAlignment;
  Style.IntegerLiteralSeparator = Plain.IntegerLiteralSeparator;
  Style.SeparateDefinitionBlocks = Plain.SeparateDefinitionBlocks;
  Style.ReflowComments = {};
}

Error formatDraft(const LoadedFile &File, Draft &Edited) {
  StringRef Path = File.Found.Path, Text = Edited.Text;
  // With the text, getStyle would parse a .h file to see if it is Objective-C.
  Expected<format::FormatStyle> Style = format::getStyle(
      "file", Path, "none", "", nullptr, /*AllowUnknownOptions=*/true);
  if (!Style)
    return Style.takeError();
  if (Style->DisableFormat)
    return Error::success();
  keepTokens(*Style);
  Style->LineEnding = newlineOf(Text) == "\n" ? format::FormatStyle::LE_LF
                                              : format::FormatStyle::LE_CRLF;

  std::vector<tooling::Range> Ranges;
  Ranges.reserve(Edited.Spans.size());
  for (const Draft::Span &S : Edited.Spans)
    Ranges.emplace_back(S.Begin, S.End - S.Begin);
  // Clang-format also mends the lines next to a range, which are not ours.
  auto IsOurs = [&](const tooling::Replacement &R) {
    size_t End = R.getOffset() + R.getLength(), First = lineStart(Text, End);
    auto Next = llvm::partition_point(
        Edited.Spans, [&](const Draft::Span &S) { return S.End <= First; });
    return Next != Edited.Spans.end() && Next->Begin < lineEnd(Text, End) &&
           // Blank lines above a site stay as they are.
           (R.getOffset() > Next->Begin ||
            Text.slice(R.getOffset(), End).count('\n') < 2 ||
            Text.slice(R.getOffset(), End).count('\n') ==
                R.getReplacementText().count('\n'));
  };
  tooling::Replacements Fixes, Layout;
  for (const tooling::Replacement &R :
       format::reformat(*Style, Text, Ranges, Path))
    if (IsOurs(R))
      if (Error E = Layout.add(R))
        return E;
  for (const Edit &E : Edited.Edits)
    if (Error Overlap = Fixes.add({Path, E.Offset, E.Length, E.Text}))
      return Overlap;

  Edited.Edits.clear();
  Edited.Spans.clear();
  for (const tooling::Replacement &R : Fixes.merge(Layout))
    Edited.Edits.push_back(
        {R.getOffset(), R.getLength(), R.getReplacementText().str()});
  Edited.Text = applyEdits(File.Text, Edited.Edits);
  return Error::success();
}

} // namespace assert_tidy
