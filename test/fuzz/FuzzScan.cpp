// The scanner, the review of each site, and the edits that come of it.
#include "Fuzz.h"
#include "remedy/Includes.h"
#include "remedy/Review.h"
#include "scan/Suppressions.h"

void assert_tidy::fuzz(const std::string &Text) {
  static const Settings Config;
  static const Project Home("/nowhere");
  Suppressions(Text, StrippableName).covers(0);
  auto Sites = llvm::expectedToStdOptional(scan(Text, Config.Macros));
  auto File = llvm::expectedToStdOptional(Source::lex("/nowhere/a.cpp", Text));
  if (!Sites || !File)
    return;
  for (const Site &S : *Sites)
    require(S.Offset + S.Length <= Text.size(), "a site lies in the text");

  SourceFile S = {&*File, &Home, &Config,
                  parseCalls(*File, *Sites, Config.Macros), "/nowhere/checked"};
  // Every other site is read as a caller's fault, which has the most to write.
  Readings Seen;
  for (size_t I = 0; I < S.Calls.size(); ++I) {
    Context Where;
    Where.IsCxx = Where.InBlock = Where.CanSpellThrow = Where.BlamesCaller =
        true;
    Where.Operands = {{"n"}};
    Seen.Contexts.push_back(I % 2 || File->inDirective(S.Calls[I].Name)
                                ? std::nullopt
                                : std::optional(Where));
  }
  MacroTable Code({&*File}, Config.Macros);
  std::vector<Edit> Edits;
  std::vector<std::string> Headers;
  for (const Finding &F : review(S, Seen, Code, DebugNames(Code)))
    if (F.Preferred) {
      Edits.push_back(F.Preferred->Change);
      llvm::append_range(Headers, F.Preferred->Includes);
    }
  llvm::append_range(Edits, addIncludes(*File, Headers));
  llvm::stable_sort(Edits);
  size_t End = 0;
  for (const Edit &E : Edits) {
    require(End <= E.Offset && E.Length <= Text.size() - E.Offset,
            "edits are in the text and do not overlap");
    End = E.end();
  }
}
