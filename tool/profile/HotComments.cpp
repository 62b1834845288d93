#include "profile/HotComments.h"
#include "scan/Suppressions.h"
#include "llvm/Support/FormatVariadic.h"

namespace assert_tidy {

static constexpr llvm::StringLiteral Opening = "hot, ",
                                     Closing = "% of the run";

std::string percent(double Share) {
  return llvm::formatv(Share < 0.001  ? "{0:F3}"
                       : Share < 0.01 ? "{0:F2}"
                                      : "{0:F1}",
                       100 * Share);
}

std::string hotReason(double Share) {
  return (Opening + percent(Share) + Closing).str();
}

/// Only a comment that is still just as it was written.
static std::optional<Edit> commentBefore(StringRef Text, unsigned Offset) {
  constexpr size_t MaxLength = 400;
  StringRef Before = Text.take_front(Offset).take_back(MaxLength);
  auto [Head, Share] = Before.rsplit(Closing).first.rsplit(Opening);
  size_t Start = std::min(
      Head.size(), std::max(Head.rfind("// ") + 1, Head.rfind("/* ") + 1) - 1);
  StringRef Comment = Before.substr(Start);
  bool IsOurs =
      !Share.empty() &&
      Share.find_first_not_of("0123456789.") == StringRef::npos &&
      Head.substr(Start).ends_with(("(" + StrippableName + "): ").str()) &&
      !Head.substr(Start).contains('\n') &&
      isOneOf(Comment.rsplit(Closing).second.trim(), {"", "*/"});
  return IsOurs ? std::optional(Edit{unsigned(Offset - Comment.size()),
                                     unsigned(Comment.size()), ""})
                : std::nullopt;
}

HotComments reopenHotSites(ProjectFiles &Files) {
  HotComments Found;
  for (LoadedFile *File : Files.targets()) {
    if (!File->text().contains(Closing))
      continue;
    std::string Blanked = File->text().str();
    std::vector<Site> Sites;
    for (const Call &C : File->Calls) {
      Sites.push_back(C.At);
      if (std::optional<Edit> Comment =
              commentBefore(File->text(), C.At.Offset)) {
        Found[File->path()][C.At.Offset] = *Comment;
        std::replace(&Blanked[Comment->Offset], &Blanked[Comment->end()], 'N',
                     ' ');
      }
    }
    File->Rules->dropAccepted(File->path(), Blanked, Sites);
    for (Call &C : File->Calls)
      C.IsSuppressed &= llvm::none_of(
          Sites, [&](const Site &S) { return S.Offset == C.At.Offset; });
  }
  return Found;
}

} // namespace assert_tidy
