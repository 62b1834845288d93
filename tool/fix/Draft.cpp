#include "fix/Draft.h"
#include "fix/DeadIncludes.h"
#include "fix/Formatter.h"
#include "fix/Wrappers.h"
#include "remedy/Includes.h"

namespace assert_tidy {

OffsetMap::OffsetMap(ArrayRef<Edit> Edits) {
  int Growth = 0;
  for (const Edit &E : Edits) {
    Growth += E.Text.size() - E.Length;
    Ends.emplace_back(E.end(), E.end() + Growth);
  }
}

unsigned OffsetMap::operator()(unsigned Offset) const {
  auto After = llvm::partition_point(
      Ends, [&](const auto &End) { return End.first <= Offset; });
  return After == Ends.begin()
             ? Offset
             : std::prev(After)->second + (Offset - std::prev(After)->first);
}

OffsetMap OffsetMap::inverse() const {
  OffsetMap Result;
  for (auto [Old, New] : Ends)
    Result.Ends.emplace_back(New, Old);
  return Result;
}

Draft Draft::of(const LoadedFile &File, ArrayRef<Finding> Findings,
                llvm::function_ref<bool(const Finding &)> Filter,
                DraftContext Around) {
  Draft D;
  D.Edits = Around.ForOthers.Edits;
  D.Above = Around.ForOthers.Above;
  size_t Freeing = 0;
  for (const Finding &F : Findings)
    if (Filter(F) && F.Preferred->Remedy != WrapperRemedy) {
      llvm::append_range(D.Edits, F.Preferred->Edits);
      D.Above.add(F.Preferred->Above);
      Freeing +=
          F.Check == StrippableName && F.IsCompiled &&
          !StringRef(F.Preferred->Edits.front().Text).contains("static_assert");
    }
  if (Around.Given.CheckName == D.Above.CheckName)
    for (size_t Part : llvm::make_first_range(Around.Given.Checks))
      D.Above.Checks.erase(Part);
  std::vector<Edit> Includes = addPrelude(File.Tokens, D.Above);
  if (Around.FreesHeader && Freeing && Freeing == File.Calls.size())
    dropAssertHeader(File.Tokens, Includes);
  llvm::append_range(D.Edits, keepingIncludesSorted(File, std::move(Includes)));
  llvm::stable_sort(D.Edits);
  D.Text = applyEdits(File.text(), D.Edits);

  OffsetMap Map(D.Edits);
  D.Back = Map.inverse();
  const Source &Tokens = File.Tokens;
  // An edit of the name alone is answerable for the arguments too.
  auto SpanOf = [&](unsigned Offset, const Edit &E, const Finding *F) {
    unsigned Close = Tokens[Tokens.tokenAt(Offset) + 1].Match;
    return Span{Map(Offset), Map(std::max(E.end(), Tokens.endOf(Close))), F};
  };
  for (const Finding &F : Findings)
    if (Filter(F)) {
      D.Spans.push_back(SpanOf(F.Offset, F.Preferred->Edits.front(), &F));
      if (F.Preferred->Remedy != WrapperRemedy)
        D.Rewritten.push_back(D.Spans.back());
    }
  for (const Edit &E : Around.ForOthers.Edits)
    if (unsigned I = Tokens.tokenAt(E.Offset);
        I && E.Length && !Tokens.inDirective(I))
      D.Rewritten.push_back(SpanOf(E.Offset, E, nullptr));
  llvm::stable_sort(D.Rewritten, [](const Span &A, const Span &B) {
    return A.Begin < B.Begin;
  });
  D.Around = std::move(Around);
  return D;
}

unsigned Draft::offsetOf(unsigned Line) const {
  size_t Start = 0;
  for (; Line > 1 && Start < Text.size(); --Line)
    Start = std::min(Text.find('\n', Start), Text.size() - 1) + 1;
  return Start;
}

bool Draft::isNewInclude(unsigned Line) const {
  unsigned Start = offsetOf(Line);
  StringRef Directive = StringRef(Text).slice(Start, lineEnd(Text, Start));
  return Directive.starts_with("#include") &&
         llvm::any_of(Edits, [&](const Edit &E) {
           return StringRef(E.Text).contains(Directive);
         });
}

const Draft::Span *Draft::spanAt(unsigned Line, unsigned Column) const {
  size_t Start = offsetOf(Line), End = lineEnd(Text, Start);
  // A column may be missing, or count a tab or a wide character otherwise.
  if (Column && llvm::all_of(StringRef(Text).slice(Start, End), llvm::isPrint))
    return spanAt(Start + Column - 1);
  auto Next =
      llvm::find_if(Spans, [&](const Span &S) { return S.End > Start; });
  return Next != Spans.end() && Next->Begin < End ? &*Next : nullptr;
}

const Draft::Span *Draft::spanAt(unsigned Offset) const {
  constexpr int MaxSiblings = 16;
  auto Next = llvm::partition_point(
      Spans, [&](const Span &S) { return S.Begin <= Offset; });
  for (int Step = 0; Step < MaxSiblings && Next != Spans.begin(); ++Step)
    if (Offset < (--Next)->End)
      return &*Next;
  return nullptr;
}

} // namespace assert_tidy
