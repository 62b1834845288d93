#include "fix/Summary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace assert_tidy {

void printFindings(const Conversion &C, Format Style, bool Written,
                   llvm::raw_ostream &Out) {
  Report Findings(Style);
  auto IsApplied = [&](const Finding &F) { return C.isApplied(F); };
  for (const auto &[Name, State] : C.States) {
    const LoadedFile &File = *State.File;
    if (Style == Format::Json || (Style != Format::Text && !Written)) {
      Findings.add({pathIn(Style, File.Found), File.text(), State.Findings,
                    &File.Tokens, IsApplied});
      continue;
    }
    OffsetMap Moved(Written ? ArrayRef(State.Edited->Edits) : ArrayRef<Edit>());
    std::vector<Finding> Left;
    for (Finding F : llvm::make_filter_range(
             State.Findings, [&](const Finding &F) { return C.isLeft(F); })) {
      F.Offset = Moved(F.Offset);
      if (F.Preferred)
        F.Against =
            F.Against
                ? Objection{F.Against.Code,
                            F.Against.Text + "; --unsafe-fixes rewrites it"}
                : Objection{{"", Applicability::Unsafe},
                            "--only or --skip-loops leaves it out"};
      Left.push_back(std::move(F));
    }
    Findings.add({pathIn(Style, File.Found),
                  Written ? State.Edited->Text : File.text(), Left});
  }
  Findings.print(Out);
}

void printSummary(const Outcome &Result, bool Written, llvm::raw_ostream &Out) {
  constexpr size_t MaxLines = 10, MaxTests = 8;
  auto More = [](size_t Count) {
    return "and " + std::to_string(Count) +
           " more, which --output-format markdown lists";
  };
  for (const auto &[Title, Entries] : Result.Notices) {
    if (!Entries.empty())
      Out << Title << ":\n  "
          << llvm::join(ArrayRef(Entries).take_front(MaxLines), "\n  ") << '\n';
    if (Entries.size() > MaxLines)
      Out << "  " << More(Entries.size() - MaxLines) << '\n';
  }
  if (ArrayRef<std::string> Tests = Result.DeathTests; !Tests.empty())
    Out << "Death tests that may need changing: "
        << llvm::join(Tests.take_front(MaxTests), ", ")
        << (Tests.size() > MaxTests ? " " + More(Tests.size() - MaxTests) : "")
        << '\n';
  if (!Result.Cost.empty())
    Out << Result.Cost << '\n';
  Out << (Written ? "Fixed " : "Would fix ") << Result.Fixed << " of "
      << counted(Result.Found, "finding") << ", in "
      << counted(Result.Files, "file") << (Result.Fixed ? ":\n" : ".\n");
  for (auto [Remedy, Count] : Result.Remedies)
    Out << llvm::format_decimal(Count, 7) << "  " << Remedy << '\n';
  if (Result.Fixed < Result.Found)
    Out << "Left " << Result.Found - Result.Fixed << ":\n";
  for (auto [Reason, Count] : Result.Reasons)
    Out << llvm::format_decimal(Count, 7) << "  " << Reason
        << (Reason == NotSelected ? ", because of " + Result.Selectors.str()
                                  : "")
        << '\n';
  if (!Result.KeptOut.empty())
    Out << Result.KeptOut << '\n';
}

} // namespace assert_tidy
