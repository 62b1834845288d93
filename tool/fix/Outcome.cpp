#include "fix/Outcome.h"
#include "fix/DeathTests.h"
#include "program/Callers.h"
#include "remedy/RemedyTable.h"
#include "report/Report.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {

/// By what they throw, the points of the fixes that fail in one way.
using Causes = std::map<StringRef, std::vector<SymbolId>>;

static Causes causesOf(const Conversion &C, Failure How) {
  Causes Found;
  for (const auto &[Path, State] : C.States)
    for (const Finding &F : State.Findings)
      if (C.isApplied(F) && F.Preferred->Remedy != "static-assert" &&
          How == (F.Preferred->ReturnsError     ? Failure::Returns
                  : F.Preferred->Throws.empty() ? Failure::Aborts
                                                : Failure::Throws))
        llvm::append_range(Found[F.Preferred->Throws], F.Points);
  return Found;
}

static void count(const Conversion &C, Outcome &Result) {
  std::map<std::pair<size_t, StringRef>, size_t> Remedies;
  size_t Hot = 0;
  Notice NotCompiled = {
      "Not compiled by any command, so renamed unverified, and never to throw"};
  for (const auto &[Name, State] : C.States) {
    std::string Path = printable(State.File->Found.Shown);
    size_t Unverified = 0;
    LineCounter Lines(State.File->text());
    for (const Finding &F : State.Findings)
      if (C.isApplied(F)) {
        ++Remedies[{rankOfRemedy(F.Preferred->Remedy), F.Preferred->Remedy}];
        ++Result.Fixed;
        Unverified += !F.IsCompiled;
        Hot += F.IsHot && F.Check == StrippableName &&
               F.Class != Blame::Constant && F.Class != Blame::Unreachable;
      } else {
        ++Result.Reasons[F.isSafe() ? NotSelected : F.Against.Code.Name];
        if (F.Against)
          Result.Left.push_back(Path + ":" +
                                std::to_string(Lines.seek(F.Offset)) + ": " +
                                printable(F.Against.Text));
      }
    if (Unverified)
      NotCompiled.Entries.push_back(Path + ": " +
                                    counted(Unverified, "assert"));
    Result.Found += State.Findings.size();
    Result.Files += !State.Edited->Edits.empty();
  }
  for (auto [Remedy, Count] : Remedies)
    Result.Remedies.emplace_back(Remedy.second, Count);
  Result.Notices.push_back(std::move(NotCompiled));
  Result.Cost =
      C.Estimate.empty() && Hot
          ? "Checks in loops, or in small functions that loops call: " +
                std::to_string(Hot) +
                ". --profile keeps their cost within a budget, and "
                "--skip-loops leaves them."
          : C.Estimate;
}

Outcome outcomeOf(const Conversion &C, const ProjectFiles &Project,
                  StringRef WorkingDir) {
  Outcome Result;
  count(C, Result);
  // A test may expect death of the function that holds a check, or of any that
  // no longer dies.
  std::vector<StringRef> Changed;
  for (const auto &[Path, State] : C.States)
    for (const Finding &F : State.Findings)
      if (C.isApplied(F))
        Changed.push_back(F.Function);
  for (auto [How, Title] :
       {std::pair(Failure::Throws, "New exceptions from public functions"),
        {Failure::Returns, "New error returns from public functions"},
        {Failure::Aborts, "New aborts in public functions"}}) {
    std::map<PublicFunction, std::string> Thrown;
    for (const auto &[Type, Points] : causesOf(C, How))
      for (PublicFunction Each :
           publicCallersOf(C.Analysed->program(), Points, How))
        Thrown[Each] += ((Type.empty()           ? ""
                          : Thrown[Each].empty() ? ": "
                                                 : ", ") +
                         Type)
                            .str();
    Notice &List = Result.Notices.emplace_back(Notice{Title});
    for (const auto &[Each, Types] : Thrown) {
      List.Entries.push_back(printable(relativePath(Each.Path, WorkingDir) +
                                       ": " + Each.Name.str() + Types));
      if (How != Failure::Aborts)
        Changed.push_back(Each.Name);
    }
  }
  llvm::append_range(Result.Notices, C.Notices);
  Result.DeathTests = deathTestsOf(Changed, Project);
  return Result;
}

} // namespace assert_tidy
