#include "fix/Summary.h"
#include "fix/DeathTests.h"
#include "remedy/RemedyTable.h"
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
      Findings.add({File.Found.Shown, File.text(), State.Findings, &File.Tokens,
                    IsApplied});
      continue;
    }
    OffsetMap Moved(Written ? ArrayRef(State.Edited->Edits) : ArrayRef<Edit>());
    std::vector<Finding> Left;
    for (Finding F :
         llvm::make_filter_range(State.Findings, std::not_fn(IsApplied))) {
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
    Findings.add(
        {File.Found.Shown, Written ? State.Edited->Text : File.text(), Left});
  }
  Findings.print(Out);
}

static void printSection(llvm::raw_ostream &Out, StringRef Title,
                         ArrayRef<std::string> Lines) {
  constexpr size_t MaxLines = 5;
  if (!Lines.empty())
    Out << Title << "\n  " << llvm::join(Lines.take_front(MaxLines), "\n  ")
        << '\n';
  if (Lines.size() > MaxLines)
    Out << "  and " << Lines.size() - MaxLines
        << " more, which --output-format json lists\n";
}

void printSummary(const Conversion &C, const ProjectFiles &Project,
                  bool Written, llvm::raw_ostream &Out) {
  std::map<std::pair<size_t, StringRef>, size_t> Remedies;
  std::map<StringRef, size_t> Reasons;
  std::vector<std::string> Exceptions, Returns, NotCompiled;

  size_t Found = 0, Fixed = 0, Files = 0;
  for (const auto &[Name, State] : C.States) {
    const LoadedFile &File = *State.File;
    std::string Path = printable(File.Found.Shown);
    std::map<std::string, std::set<std::string>> Throws;
    std::set<std::string> Refusing;
    size_t Unverified = 0;

    for (const Finding &F : State.Findings) {
      if (!C.isApplied(F)) {
        ++Reasons[F.Preferred && !F.Against ? "not-selected"
                                            : F.Against.Code.Name];
        continue;
      }
      ++Remedies[{rankOfRemedy(F.Preferred->Remedy), F.Preferred->Remedy}];
      ++Fixed;
      if (F.IsPublic && !F.Preferred->Throws.empty())
        Throws[F.Function].insert(F.Preferred->Throws);
      if (F.Preferred->ReturnsError && Refusing.insert(F.Function).second)
        Returns.push_back(Path + ": " + F.Function);
      Unverified += !F.IsCompiled;
    }
    for (const auto &[Function, Types] : Throws)
      Exceptions.push_back(Path + ": " + Function + ": " +
                           llvm::join(Types.begin(), Types.end(), ", "));
    if (Unverified)
      NotCompiled.push_back(Path + ": " + counted(Unverified, "assert"));
    Found += State.Findings.size();
    Files += !State.Edited->Edits.empty();
  }

  printSection(
      Out,
      "Not compiled by any command, so renamed unverified, and never to throw:",
      NotCompiled);
  printSection(Out, "New exceptions from public functions:", Exceptions);
  printSection(Out, "New error returns from public functions:", Returns);
  if (std::vector<std::string> Tests = deathTestsOf(C, Project); !Tests.empty())
    Out << "Death tests that may need changing: " << llvm::join(Tests, ", ")
        << '\n';
  Out << (Written ? "Fixed " : "Would fix ") << Fixed << " of "
      << counted(Found, "finding") << ", in " << counted(Files, "file")
      << (Fixed ? ":\n" : ".\n");
  for (auto [Remedy, Count] : Remedies)
    Out << llvm::format_decimal(Count, 7) << "  " << Remedy.second << '\n';
  if (Fixed < Found)
    Out << "Left " << Found - Fixed << ", each with its reason above:\n";
  for (auto [Reason, Count] : Reasons)
    Out << llvm::format_decimal(Count, 7) << "  " << Reason << '\n';
}

} // namespace assert_tidy
