#include "profile/Budget.h"
#include "report/Report.h"
#include "scan/Suppressions.h"
#include "llvm/Support/FormatVariadic.h"

namespace assert_tidy {
namespace {

struct Work {
  /// In instructions: the library's own, and those of the runtime's checks that
  /// it has already.
  double Own = 0, Checks = 0;
};

/// What a compiler would make about one instruction of.
bool isOperator(const Source &File, unsigned I) {
  return !File.isWord(I) && !tok::isLiteral(File[I].Kind) &&
         !File.is(I, tok::l_paren, tok::r_paren, tok::l_brace, tok::r_brace,
                  tok::r_square, tok::semi, tok::comma, tok::equal, tok::colon,
                  tok::coloncolon, tok::period);
}

/// Only the library counts, so what else the run does makes the estimate higher
/// than the truth.
Work workOf(const ProjectFiles &Files, const LineCounts &Counts) {
  Work Total;
  for (const LoadedFile *File : Files.files()) {
    const Source &Tokens = File->Tokens;
    unsigned CheckEnd = 0;
    for (unsigned I = 1; File->IsLibrary && I < Tokens.code().End; ++I) {
      if (const Call *Site =
              Tokens.isWord(I) ? File->callAt(Tokens[I].Offset) : nullptr)
        I = std::max(I, Site->Close);
      bool StartsCheck = Tokens.spelling(I).starts_with("CHECKED_");
      CheckEnd = StartsCheck ? Tokens[I + 1].Match : CheckEnd;
      if ((StartsCheck || isOperator(Tokens, I)) &&
          !Files.macros().inDebugArm(Tokens, I))
        (I < CheckEnd ? Total.Checks : Total.Own) +=
            Counts.at(File->path(), Tokens.lineOf(I)).value_or(0);
    }
  }
  return Total;
}

struct Candidate {
  FileState *In;
  Finding *Site;
  /// Nothing if the profiled build has no code there.
  std::optional<uint64_t> Runs;
  double Share = 0;
  bool IsKept = false;

  std::string place() const {
    return printable(In->File->Found.Shown) + ":" +
           std::to_string(
               In->File->Tokens.lineOf(In->File->Tokens.tokenAt(Site->Offset)));
  }
};

/// A site in a macro's body is counted where the macro is used.
std::optional<uint64_t> runsOf(const Finding &F, const LoadedFile &File,
                               const Program &Code, const LineCounts &Counts) {
  const Call &Site = *File.callAt(F.Offset);
  unsigned First = File.Tokens.lineOf(Site.Name),
           Span = Site.Close ? File.Tokens.lineOf(Site.Close) - First : 0;
  std::set<std::pair<StringRef, unsigned>> Places;
  for (SymbolId Point : F.Points)
    if (const SiteFacts *Use = Code.siteOf(Point))
      Places.emplace(Code.file(Use->UsedIn).Path, Use->Line);
  std::optional<uint64_t> Total;
  for (auto [Path, Line] : Places) {
    std::optional<uint64_t> Most;
    for (unsigned I = Line; I <= Line + Span; ++I)
      Most = std::max(Most, Counts.at(Path, I));
    if (Most)
      Total = llvm::SaturatingAdd(Total.value_or(0), *Most);
  }
  return Total;
}

void annotate(Conversion &C, ArrayRef<Candidate> All,
              const HotComments &Earlier) {
  auto CommentOf = [&](const FileState &State,
                       unsigned Offset) -> const Edit * {
    auto File = Earlier.find(State.File->path());
    return File == Earlier.end() || !File->second.count(Offset)
               ? nullptr
               : &File->second.at(Offset);
  };
  std::set<std::pair<const FileState *, size_t>> Lines;
  for (const Candidate &Each : All) {
    StringRef Text = Each.In->File->text();
    unsigned Offset = Each.Site->Offset;
    const Edit *Old = CommentOf(*Each.In, Offset);
    if (!Each.IsKept) {
      if (Old)
        Each.In->Comments.push_back({Offset, true, *Old});
      continue;
    }
    // A comment covers its whole line.
    size_t Line = lineStart(Text, Offset);
    if (llvm::any_of(Each.In->Findings, [&](const Finding &F) {
          return F.HasEffect && lineStart(Text, F.Offset) == Line;
        })) {
      Each.Site->withdraw(reason::Costly, "it is " + hotReason(Each.Share));
      continue;
    }
    Each.Site->withdraw(reason::OverBudget, "it is " + hotReason(Each.Share));
    if (StringRef Comment = Old ? Text.slice(Old->Offset, Old->end()) : ""; Old)
      Each.In->Comments.push_back(
          {Offset,
           false,
           {Old->Offset, unsigned(Comment.rfind(" of the run")),
            (Comment.split("): ").first + "): " +
             StringRef(hotReason(Each.Share)).split(" of the run").first)
                .str()}});
    else if (Lines.emplace(Each.In, Line).second)
      Each.In->Comments.push_back({Offset, false,
                                   addSuppression(Text, Offset, StrippableName,
                                                  hotReason(Each.Share))});
  }
  // One that cannot be fixed now stays suppressed.
  for (auto &[Path, State] : C.States)
    for (Finding &F : State.Findings)
      if (CommentOf(State, F.Offset) && !C.isApplied(F) && !F.HasEffect)
        F.withdraw(reason::OverBudget, F.Against.Text);
}

void tabulate(Conversion &C, std::vector<Candidate> All, double Spent,
              double Budget) {
  constexpr size_t MinRows = 10;
  llvm::stable_sort(All, [](const Candidate &A, const Candidate &B) {
    return A.Share > B.Share;
  });
  Notice Hottest = {"The hottest asserts, by their estimated share of the run"},
         Unseen = {"Converted, though the profile never ran them"};
  for (const Candidate &Each : All)
    if (Each.IsKept || (Each.Share > 0 && Hottest.Entries.size() < MinRows))
      Hottest.Entries.push_back(
          llvm::formatv("{0,6}% {1,14:N} runs  {2,-9}  {3}",
                        percent(Each.Share), Each.Runs.value_or(0),
                        Each.IsKept ? "kept" : "converted", Each.place()));
    else if (!Each.Runs.value_or(0) && Each.Site->Class != Blame::Unreachable)
      Unseen.Entries.push_back(Each.place());
  C.Notices.push_back(std::move(Hottest));
  C.Notices.push_back(std::move(Unseen));
  C.Estimate = llvm::formatv(
      "The checks that are on cost an estimated {0}% of the profiled run, for "
      "a budget of {1}%. Hot asserts kept: {2}.",
      percent(Spent), percent(Budget),
      llvm::count_if(All, std::mem_fn(&Candidate::IsKept)));
}

} // namespace

Error spendBudget(Conversion &C, const ProjectFiles &Files,
                  const LineCounts &Counts, double Budget,
                  const HotComments &Earlier) {
  Work Total = workOf(Files, Counts);
  Total.Own = std::max(Total.Own, 1.0);
  std::vector<Candidate> All;
  bool RunsBeside = false;
  for (auto &[Path, State] : C.States)
    for (Finding &F : State.Findings)
      if (F.Check == StrippableName && F.Class != Blame::Constant &&
          !F.IsDevice && C.isApplied(F)) {
        Candidate &Each = All.emplace_back(Candidate{
            &State, &F, runsOf(F, *State.File, C.Analysed->program(), Counts)});
        Each.Share = double(Each.Runs.value_or(0)) * F.Instructions / Total.Own;
        unsigned Line =
            State.File->Tokens.lineOf(State.File->Tokens.tokenAt(F.Offset));
        RunsBeside |= F.IsCompiled && F.Class != Blame::Unreachable &&
                      Counts.at(Path, Line + 1).value_or(0);
      }
  // A dropped assert has no code, unless it shares a line with some.
  if (RunsBeside &&
      llvm::none_of(All,
                    [](const Candidate &Each) {
                      return Each.Runs && leadingBlanks(Each.In->File->text(),
                                                        Each.Site->Offset);
                    }) &&
      llvm::any_of(All, [](const Candidate &Each) { return !Each.Runs; }))
    return failure("the profile has no count for any assert; take it from a "
                   "build that has them on, as 'assert-tidy profile' does");

  // The cheapest go first, so that the most fit.
  auto Rank = [](const Candidate &Each) {
    return std::tuple(!Each.Site->HasEffect, Each.Site->Class != Blame::Caller,
                      Each.Share);
  };
  llvm::stable_sort(All, [&](const Candidate &A, const Candidate &B) {
    return Rank(A) < Rank(B);
  });
  double Spent = Total.Checks / Total.Own;
  for (Candidate &Each : All) {
    Each.IsKept =
        Each.Share > 0 && Spent + Each.Share > Budget && !Each.Site->HasEffect;
    Spent += Each.IsKept ? 0 : Each.Share;
  }
  annotate(C, All, Earlier);
  tabulate(C, All, Spent, Budget);
  C.redraft();
  return Error::success();
}

} // namespace assert_tidy
