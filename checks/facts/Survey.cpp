#include "facts/Survey.h"
#include "facts/DeviceThrow.h"
#include "facts/Strippable.h"
#include "facts/UncheckedLaunch.h"

namespace assert_tidy {

Survey survey(clang::ASTContext &AST, clang::Preprocessor &PP,
              const SubjectMap &Subjects, bool Partial) {
  Survey Result;
  for (const auto &[File, S] : Subjects) {
    Readings &Seen = Result[S];
    Seen.Contexts.resize(S->Calls.size());
    Seen.Parsed = true;
    Seen.Partial = Partial && isIncluded(kindOf(S->File->Path));
  }
  Bodies Code(AST, Subjects);
  Callers Calls(Code);
  Variables Names(Code);
  BlameFinder Blames(Code, Names);
  Analyses All = {Code, Calls, Names, Blames, PP};
  readStrippable(All, Result);
  findDeviceThrows(All, Result);
  findUncheckedLaunches(All, Result);
  return Result;
}

} // namespace assert_tidy
