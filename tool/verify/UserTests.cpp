#include "verify/UserTests.h"
#include "database/Process.h"
#include "report/Report.h"
#include "verify/Bisect.h"
#include "verify/CompilerOutput.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {
namespace {

/// What a failed check of an explicit throw prints, up to its first value.
StringRef textThrownBy(const Finding &F) {
  StringRef Text =
      F.Preferred->Remedy == "throw"
          ? StringRef(F.Preferred->Edits[0].Text).rsplit("throw std::").second
          : "";
  return Text.split("(\"").second.take_until(
      [](char C) { return C == '"' || C == '\\'; });
}

/// Whether the file may be the one that a message calls so, from wherever it
/// ran.
bool mayBeNamed(StringRef Path, StringRef Name) {
  while (Name.consume_front("../") || Name.consume_front("./"))
    ;
  return Path == Name || (Path.consume_back(Name) && Path.ends_with("/")) ||
         (Name.starts_with("/") && absolutePath("/", Name) == Path);
}

/// The fixes that a line about an error or a failed check points at.
Culprits blame(StringRef Output, const Conversion &C) {
  Culprits Found;
  for (StringRef Line : llvm::split(Output, '\n')) {
    if (llvm::none_of(
            ArrayRef<StringRef>{"error", "expected", "unreachable", "fail",
                                "undefined reference"},
            [&](StringRef Word) { return Line.contains_insensitive(Word); }))
      continue;
    std::vector<Complaint::Location> Places = placesIn(Line);
    for (const auto &[Path, State] : C.States) {
      for (const Complaint::Location &At : Places)
        if (const Draft::Span *Span = mayBeNamed(Path, At.Path)
                                          ? State.Edited->spanAt(At.Line, 0)
                                          : nullptr)
          Found.emplace_back(Span->Fixed, Line.trim());
      for (const Draft::Span &Span : Line.contains(": expected ")
                                         ? ArrayRef(State.Edited->Spans)
                                         : ArrayRef<Draft::Span>())
        if (StringRef Thrown = textThrownBy(*Span.Fixed);
            !Thrown.empty() && Line.contains(Thrown))
          Found.emplace_back(Span.Fixed, Line.trim());
    }
  }
  return Found;
}

std::string lastWordsOf(const ProcessResult &Result) {
  constexpr size_t MaxLength = 200;
  StringRef Output = StringRef(Result.Output).trim();
  return Output.empty() ? "it printed nothing"
                        : Output.substr(Output.rfind('\n') + 1)
                              .take_front(MaxLength)
                              .str();
}

} // namespace

Error runUserTests(StringRef Command, Conversion &C,
                   llvm::function_ref<void(Conversion &)> Write) {
  auto Run = [&](Conversion &Trial, const Twine &What) {
    Write(Trial);
    llvm::errs() << "Running the test command " + What + ".\n";
    return runProcess(".", {"bash", "-c", Command.str()}, /*AsUser=*/true);
  };
  auto Try = [&](Fixes Some) {
    llvm::DenseSet<const Finding *> Chosen(Some.begin(), Some.end());
    Conversion Trial = {[](const Finding &) { return true; }};
    for (auto [Path, State] : C.States) {
      for (auto [Copy, Original] :
           llvm::zip(State.Findings, C.States[Path].Findings))
        if (!Chosen.contains(&Original))
          Copy.Preferred.reset();
      Trial.States[Path] = {State.File, State.Ships, std::move(State.Findings),
                            nullptr, State.FreesHeader};
    }
    Trial.Wrappers = C.Wrappers;
    Trial.redraft();
    ProcessResult Result =
        Run(Trial, "with " + Twine(Some.size()) + " of the fixes");
    return Result.Exit ? lastWordsOf(Result) : "";
  };
  for (bool PassesWithout = false;;) {
    ProcessResult Result = Run(C, "with the fixes");
    if (!Result.Exit)
      return Error::success();
    Culprits Found = blame(Result.Output, C);
    if (Found.empty()) {
      std::vector<const Finding *> All;
      for (const auto &[Path, State] : C.States)
        for (const Draft::Span &Span : State.Edited->Spans)
          All.push_back(Span.Fixed);
      if (std::string Without = All.empty()     ? lastWordsOf(Result)
                                : PassesWithout ? ""
                                                : Try({});
          !Without.empty()) {
        Write(C);
        return failure("the test command fails without the fixes too, so they "
                       "stand untested: " +
                       Without);
      }
      PassesWithout = true;
      Found = bisect(All, lastWordsOf(Result), Try);
    }
    C.withdraw(Found, reason::FailsTest,
               "the test command fails with its fix: ");
  }
}

} // namespace assert_tidy
