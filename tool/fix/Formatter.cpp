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

static std::vector<Edit> editsOf(const tooling::Replacements &All) {
  std::vector<Edit> Edits;
  for (const tooling::Replacement &R : All)
    Edits.push_back(
        {R.getOffset(), R.getLength(), R.getReplacementText().str()});
  return Edits;
}

/// Clang-format lays a file out once for each mix of #if arms, which can take
/// more memory than there is. This blanks all but one arm of each #if, and
/// moves the spans that remain in sight from `Left` to `Shown`; the first
/// always does.
static std::string withOneArmEach(const Source &File,
                                  std::vector<Draft::Span> &Left,
                                  std::vector<Draft::Span> &Shown) {
  ArrayRef<Arm> Arms = File.arms();
  std::vector<unsigned> First(Arms.size()), Chosen(Arms.size());
  for (unsigned A = 1; A < Arms.size(); ++A)
    First[A] = Arms[A].Previous ? First[Arms[A].Previous] : A;
  llvm::erase_if(Left, [&](const Draft::Span &S) {
    unsigned Own = File[File.tokenAt(S.Begin)].Arm;
    for (unsigned A = Own; A; A = Arms[A].Outer)
      if (Chosen[First[A]] && Chosen[First[A]] != A)
        return false;
    for (unsigned A = Own; A; A = Arms[A].Outer)
      Chosen[First[A]] = A;
    Shown.push_back(S);
    return true;
  });
  std::string Text = File.Text.str();
  auto Blank = [&](size_t Begin, size_t End) {
    std::replace_if(
        Text.begin() + Begin, Text.begin() + End,
        [](char C) { return C != '\n' && C != '\r'; }, ' ');
  };
  for (unsigned A = 1; A < Arms.size(); ++A) {
    size_t Begin = lineStart(File.Text, File[Arms[A].Directive.Begin].Offset),
           Body = File.endOf(Arms[A].Directive.End - 1);
    if (Arms[A].Previous)
      Blank(Begin, Body);
    if (A != (Chosen[First[A]] ? Chosen[First[A]] : First[A]) && Arms[A].End)
      Blank(Body,
            std::max(Body, lineStart(File.Text, File[Arms[A].End].Offset)));
  }
  return Text;
}

static Expected<format::FormatStyle> styleOf(StringRef Path) {
  // With the text, getStyle would parse a .h file to see if it is Objective-C.
  return format::getStyle("file", Path, "none", "", nullptr,
                          /*AllowUnknownOptions=*/true);
}

std::vector<Edit> keepingIncludesSorted(const LoadedFile &File,
                                        std::vector<Edit> Edits) {
  StringRef Path = File.Found.Path;
  // A bad style is reported when the draft is formatted.
  std::optional<format::FormatStyle> Style =
      Edits.empty() ? std::nullopt : llvm::expectedToStdOptional(styleOf(Path));
  if (!Style || Style->DisableFormat)
    return Edits;
  auto Sort = [&](StringRef Text) {
    return format::sortIncludes(*Style, Text, {tooling::Range(0, Text.size())},
                                Path);
  };
  llvm::stable_sort(Edits);
  tooling::Replacements Order = Sort(applyEdits(File.text(), Edits)), Ours;
  if (Order.empty() || !Sort(File.text()).empty())
    return Edits;
  for (const Edit &E : Edits)
    if (llvm::errorToBool(Ours.add({Path, E.Offset, E.Length, E.Text})))
      return Edits;
  return editsOf(Ours.merge(Order));
}

Error formatDraft(const LoadedFile &File, Draft &Edited) {
  StringRef Path = File.Found.Path, Text = Edited.Text;
  Expected<format::FormatStyle> Style = styleOf(Path);
  if (!Style)
    return Style.takeError();
  if (Style->DisableFormat)
    return Error::success();
  keepTokens(*Style);
  Style->LineEnding = newlineOf(Text) == "\n" ? format::FormatStyle::LE_LF
                                              : format::FormatStyle::LE_CRLF;

  // Clang-format also mends the lines next to a range, which are not ours.
  auto IsOurs = [&](const tooling::Replacement &R,
                    ArrayRef<Draft::Span> Spans) {
    size_t End = R.getOffset() + R.getLength(), First = lineStart(Text, End);
    auto Next = llvm::partition_point(
        Spans, [&](const Draft::Span &S) { return S.End <= First; });
    size_t Breaks = Text.slice(R.getOffset(), End).count('\n');
    // In a macro, the gap before a line holds the end of the line above.
    if (Next != Spans.end() && R.getOffset() < Next->Begin &&
        Text.slice(R.getOffset(), End).contains('\\'))
      return false;
    return Next != Spans.end() && Next->Begin < lineEnd(Text, End) &&
           // The line breaks above a site stay as they are.
           (R.getOffset() > Next->Begin || !Breaks ||
            Breaks == R.getReplacementText().count('\n'));
  };
  tooling::Replacements Fixes, Layout;
  Expected<Source> Tokens = Source::lex("", Text);
  if (!Tokens)
    return Tokens.takeError();
  for (std::vector<Draft::Span> Left = Edited.Rewritten; !Left.empty();) {
    std::vector<Draft::Span> Shown;
    std::string OneWay = withOneArmEach(*Tokens, Left, Shown);
    std::vector<tooling::Range> Ranges;
    Ranges.reserve(Shown.size());
    for (const Draft::Span &S : Shown)
      Ranges.emplace_back(S.Begin, S.End - S.Begin);
    for (const tooling::Replacement &R :
         format::reformat(*Style, OneWay, Ranges, Path))
      if (IsOurs(R, Shown) &&
          OneWay.compare(R.getOffset(), R.getLength(),
                         Text.substr(R.getOffset(), R.getLength())) == 0)
        consumeError(Layout.add(R));
  }
  for (const Edit &E : Edited.Edits)
    if (Error Overlap = Fixes.add({Path, E.Offset, E.Length, E.Text}))
      return Overlap;

  OffsetMap Moved(editsOf(Layout));
  for (Draft::Span &S : Edited.Spans)
    S = {Moved(S.Begin), Moved(S.End), S.Fixed};
  Edited.Edits = editsOf(Fixes.merge(Layout));
  Edited.Text = applyEdits(File.text(), Edited.Edits);
  return Error::success();
}

} // namespace assert_tidy
