#include "fix/Summary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace assert_tidy {

void printFindings(const Conversion &C, Format Style, bool Written,
                   llvm::raw_ostream &Out) {
  Report Findings(Style);
  auto IsApplied = [&](const Finding &F) { return C.isApplied(F); };
  for (const auto &[S, State] : C.States) {
    const LoadedFile &File = *State.File;
    if (Style == Format::Json || (Style != Format::Text && !Written)) {
      Findings.add({File.Found.Shown, File.Text, State.Findings, &File.Tokens,
                    IsApplied});
      continue;
    }
    OffsetMap Moved(Written ? ArrayRef(State.Edited.Edits) : ArrayRef<Edit>());
    std::vector<Finding> Left;
    for (Finding F :
         llvm::make_filter_range(State.Findings, std::not_fn(IsApplied))) {
      F.Offset = Moved(F.Offset);
      if (F.Preferred)
        F.Reason = F.Reason.empty() ? "it was not selected"
                                    : F.Reason + "; --unsafe-fixes rewrites it";
      Left.push_back(std::move(F));
    }
    Findings.add(
        {File.Found.Shown, Written ? State.Edited.Text : File.Text, Left});
  }
  Findings.print(Out);
}

void printSummary(const Conversion &C, bool Written, llvm::raw_ostream &Out) {
  std::map<Remedy, size_t> Counts;
  std::vector<std::string> Exceptions, NotCompiled;
  std::set<std::string> PublicRuntimes;
  size_t Found = 0, Fixed = 0, Files = 0;
  for (const auto &[S, State] : C.States) {
    std::string Path = printable(State.File->Found.Shown);
    OffsetMap Moved(Written ? ArrayRef(State.Edited.Edits) : ArrayRef<Edit>());
    LineCounter Lines(Written ? State.Edited.Text : State.File->Text);
    std::map<std::string, std::set<std::string>> Throws;
    std::vector<std::string> Unverified;
    bool UsesRuntime = false;
    for (const Finding &F : State.Findings) {
      if (!C.isApplied(F))
        continue;
      ++Counts[F.Preferred->Kind];
      ++Fixed;
      if (F.IsPublic && !F.Preferred->Throws.empty())
        Throws[F.Function].insert(F.Preferred->Throws);
      UsesRuntime |= F.Preferred->NeedsRuntime;
      if (!F.IsCompiled)
        Unverified.push_back(llvm::utostr(Lines.seek(Moved(F.Offset))));
    }
    for (const auto &[Function, Types] : Throws)
      Exceptions.push_back(Path + ": " + Function + ": " +
                           llvm::join(Types.begin(), Types.end(), ", "));
    if (!Unverified.empty())
      NotCompiled.push_back(Path + ": " +
                            (Unverified.size() == 1 ? "line " : "lines ") +
                            llvm::join(Unverified, ", "));
    if (UsesRuntime && isIncluded(kindOf(S->File->Path)) &&
        S->Home->isPublicHeader(S->File->Path, *S->Config))
      PublicRuntimes.insert(S->Home->relative(S->RuntimeDir).str());
    Found += State.Findings.size();
    Files += !State.Edited.Edits.empty();
  }

  auto Section = [&](StringRef Title, ArrayRef<std::string> Lines) {
    if (!Lines.empty())
      Out << Title << "\n  " << llvm::join(Lines, "\n  ") << '\n';
  };
  Section("Not compiled by any command, so rewritten unverified, and never to "
          "throw:",
          NotCompiled);
  Section("New exceptions from public functions:", Exceptions);
  for (const std::string &Folder : PublicRuntimes)
    Out << "Public headers now include the runtime, so install "
        << printable(Folder) << "/ with them.\n";
  Out << (Written ? "Fixed " : "Would fix ") << Fixed << " of "
      << counted(Found, "finding") << ", in " << counted(Files, "file")
      << (Fixed ? ":\n" : ".\n");
  for (auto [Kind, Count] : Counts)
    Out << llvm::format_decimal(Count, 7) << "  " << nameOf(Kind) << '\n';
  if (Fixed && Fixed < Found)
    Out << llvm::format_decimal(Found - Fixed, 7)
        << "  left, each with its reason above\n";
}

} // namespace assert_tidy
