#include "fix/Draft.h"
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
                llvm::function_ref<bool(const Finding &)> Filter) {
  Draft D;
  std::set<std::string> Headers;
  for (const Finding &F : Findings)
    if (Filter(F)) {
      D.Edits.push_back(F.Preferred->Change);
      Headers.insert(F.Preferred->Includes.begin(),
                     F.Preferred->Includes.end());
    }
  if (!Headers.empty())
    llvm::append_range(
        D.Edits,
        addIncludes(File.Tokens, std::vector(Headers.begin(), Headers.end())));
  llvm::stable_sort(D.Edits);
  D.Text = applyEdits(File.Text, D.Edits);

  OffsetMap Map(D.Edits);
  D.Back = Map.inverse();
  const Source &Tokens = File.Tokens;
  for (const Finding &F : Findings)
    if (Filter(F)) {
      // An edit of the name alone is answerable for the arguments too.
      unsigned Close = Tokens[Tokens.tokenAt(F.Offset) + 1].Match;
      const Edit &E = F.Preferred->Change;
      D.Spans.push_back(
          {Map(F.Offset), Map(std::max(E.end(), Tokens.endOf(Close))), &F});
    }
  return D;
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
