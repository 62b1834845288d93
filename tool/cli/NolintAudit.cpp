#include "cli/NolintAudit.h"
#include "scan/Suppressions.h"
#include <map>

namespace assert_tidy {

/// The other checks need an AST, so here it is enough that the covered
/// statement could hold one of their findings.
static bool mayHoldFinding(StringRef Text, const Suppression &S,
                           const CheckRow &Check) {
  constexpr size_t MaxStatement = 2000;
  size_t Rest = Text.substr(S.End, MaxStatement).find(';');
  StringRef Lines = Text.slice(S.Begin, S.End);
  if (!Lines.contains(';') && Rest != StringRef::npos)
    Lines = Text.slice(S.Begin, S.End + Rest);
  return Check.mayBeIn(Lines);
}

std::vector<Finding> auditSuppressions(StringRef Text, const Settings &Config,
                                       Audit Wanted) {
  std::vector<Site> Sites =
      llvm::expectedToStdOptional(scan(Text, Config.Macros))
          .value_or(std::vector<Site>());
  // One comment may name several checks, and is in use if any needs it.
  std::map<unsigned, std::pair<Suppression, bool>> Comments;
  for (const CheckRow &Check : AllChecks) {
    Suppressions ForCheck(Text, Check.Name);
    for (const Suppression &S : ForCheck.all()) {
      auto Next = llvm::partition_point(
          Sites, [&](const Site &At) { return At.Offset < S.Begin; });
      Comments.try_emplace(S.Offset, S, false).first->second.second |=
          Check.Id == CheckId::Strippable
              ? Next != Sites.end() && Next->Offset < S.End
              : S.NamesCheck && mayHoldFinding(Text, S, Check);
    }
  }

  std::vector<Finding> Findings;
  auto Add = [&](const Suppression &S, StringRef Check, StringRef Message) {
    Finding &F = Findings.emplace_back();
    F.Check = Check;
    F.Offset = S.Offset;
    F.Length = S.Length;
    F.Message = Message;
  };
  for (const auto &[S, InUse] : llvm::make_second_range(Comments)) {
    if (Wanted.Unused && S.NamesCheck && !InUse)
      Add(S, UnusedNolintName,
          "this comment suppresses no finding of the asserts checks");
    else if (Wanted.Unexplained && (S.NamesCheck || InUse) && !S.HasReason)
      Add(S, UnexplainedNolintName,
          "this suppression gives no reason; add one after a colon");
  }
  return Findings;
}

bool isValidReason(StringRef Reason) {
  return !Reason.trim().empty() &&
         Reason.find_first_of("\r\n") == StringRef::npos &&
         !Reason.contains("*/") && !Reason.contains("/*") &&
         !Reason.contains("NOLINT") && !Reason.rtrim().ends_with("\\");
}

std::string suppressAll(StringRef Text, ArrayRef<Site> Sites,
                        StringRef Reason) {
  std::vector<Edit> Edits;
  LineCounter Lines(Text);
  unsigned Done = 0;
  for (const Site &S : Sites)
    if (unsigned Line = Lines.seek(S.Offset); std::exchange(Done, Line) != Line)
      Edits.push_back(addSuppression(Text, S.Offset, StrippableName, Reason));
  return applyEdits(Text, std::move(Edits));
}

} // namespace assert_tidy
