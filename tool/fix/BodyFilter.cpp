#include "fix/BodyFilter.h"

namespace assert_tidy {

static llvm::StringSet<> macrosThatHoldSites(const ProjectFiles &Files) {
  llvm::StringSet<> Macros;
  for (const LoadedFile *File : Files.targets())
    for (const Call &C : File->Target->Calls)
      if (std::optional<Definition> D =
              definitionIn(File->Tokens, File->Tokens.directiveOf(C.Name)))
        Macros.insert(D->name());
  for (size_t Known = 0; std::exchange(Known, Macros.size()) != Macros.size();)
    for (const auto &[Name, All] : Files.macros().macros())
      for (const Definition &D : All)
        if (llvm::any_of(D.Body.indices(), [&](unsigned I) {
              return Macros.contains(D.File->spelling(I));
            }))
          Macros.insert(Name);
  return Macros;
}

BodyFilter::BodyFilter(const ProjectFiles &Files) {
  llvm::StringSet<> Macros = macrosThatHoldSites(Files);
  for (const LoadedFile *File : Files.files()) {
    const Source &Text = File->Tokens;
    std::vector<unsigned> Tokens;
    if (!Macros.empty())
      llvm::copy_if(
          Text.code().indices(), std::back_inserter(Tokens), [&](unsigned I) {
            return Text.isWord(I) && Macros.contains(Text.spelling(I));
          });
    if (!Tokens.empty())
      Users.insert(&Text);
    if (File->Target)
      for (const Call &C : File->Target->Calls)
        if (!Text.inDirective(C.Name))
          Tokens.push_back(C.Name);
    if (!Tokens.empty())
      addFunctions(Text, std::move(Tokens));
  }
}

void BodyFilter::addFunctions(const Source &File,
                              std::vector<unsigned> Tokens) {
  llvm::sort(Tokens);
  auto &Ranges = Functions[&File];
  for (unsigned I : Tokens) {
    if (!Ranges.empty() && File[I].Offset < Ranges.back().second)
      continue;
    unsigned Body = File.functionOf(I);
    // A member's initialiser, say, where tokens do not show whose it is.
    if (!Body || !File[Body].Match) {
      Ranges = {{0, File.Text.size()}};
      return;
    }
    // Back to the previous body, since K&R parameters cut a head short.
    unsigned Start = File.headOf(Body).Begin;
    while (Start > 1 && (!File.is(Start - 1, tok::r_brace) ||
                         File.spelling(Start) == "catch"))
      Start =
          File.is(Start - 1, tok::r_brace) ? File[Start - 1].Match : Start - 1;
    Ranges.emplace_back(File[Start].Offset, File[File[Body].Match].Offset);
  }
}

bool BodyFilter::isNeeded(const Source &File, unsigned Offset) const {
  auto Found = Functions.find(&File);
  if (Found == Functions.end())
    return false;
  auto Next = llvm::partition_point(
      Found->second, [&](const auto &R) { return R.second < Offset; });
  return Next != Found->second.end() && Next->first <= Offset;
}

} // namespace assert_tidy
