#include "scan/Suppressions.h"
#include "project/Settings.h"
#include "support/ByteSearch.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {
namespace {

// Spelt in two parts, or clang-tidy would take these lines for suppressions.
constexpr llvm::StringLiteral Keyword = "NO"
                                        "LINT";

struct Comment {
  StringRef Kind;
  /// The list without blanks; nothing for a comment that has no list.
  std::optional<std::string> Checks;
  Suppression Value;
};

Comment readComment(StringRef Text, size_t Offset) {
  constexpr size_t MaxList = 4096;
  Comment C;
  StringRef Rest = Text.substr(Offset + Keyword.size());
  C.Kind = Rest.take_while(llvm::isAlpha);
  Rest = Rest.drop_front(C.Kind.size());
  if (Rest.starts_with("("))
    if (size_t Close = Rest.take_front(MaxList).find_first_of(")\n");
        Close != StringRef::npos && Rest[Close] == ')') {
      C.Checks = Rest.slice(1, Close).str();
      llvm::erase_if(*C.Checks, llvm::isSpace);
      Rest = Rest.drop_front(Close + 1);
    }
  C.Value.Offset = Offset;
  C.Value.Length = Text.size() - Rest.size() - Offset;
  Rest = Rest.ltrim(" \t:-,;.");
  C.Value.HasReason =
      !Rest.empty() && !llvm::isSpace(Rest.front()) && !Rest.starts_with("*/");
  return C;
}

bool appliesTo(Comment &C, StringRef Check) {
  if (!C.Checks)
    return true;
  bool Applies = false;
  for (StringRef Glob : llvm::split(*C.Checks, ','))
    if (matchesGlob(Glob, Check)) {
      Applies = true;
      C.Value.NamesCheck |= Glob.starts_with("asserts-");
    }
  return Applies;
}

} // namespace

Suppressions::Suppressions(StringRef Text, StringRef Check) {
  std::vector<Comment> Open;
  size_t Start = 0, End = 0, NextEnd = 0; // Of the line in hand, and the next.
  for (size_t Pos = 0;
       (Pos = findWord(Text, Keyword, Pos)) != StringRef::npos;) {
    if (Pos >= End) {
      Start = lineStart(Text, Pos);
      End = std::min(Text.find('\n', Pos), Text.size());
      NextEnd = std::min(Text.find('\n', End + 1), Text.size());
    }
    Comment C = readComment(Text, Pos);
    Pos += C.Value.Length;
    if (C.Kind == "BEGIN") {
      Open.push_back(std::move(C));
      continue;
    }
    if (C.Kind.empty()) {
      C.Value.Begin = Start;
      C.Value.End = End;
    } else if (C.Kind == "NEXTLINE") {
      C.Value.Begin = End;
      C.Value.End = NextEnd;
    } else if (C.Kind == "END" && !Open.empty() &&
               Open.back().Checks == C.Checks) {
      Open.back().Value.Begin = Open.back().Value.Offset;
      Open.back().Value.End = C.Value.Offset;
      C = std::move(Open.back());
      Open.pop_back();
    } else {
      continue;
    }
    if (appliesTo(C, Check)) {
      All.push_back(C.Value);
      Covered.emplace_back(C.Value.Begin, C.Value.End);
    }
  }

  llvm::sort(Covered);
  for (size_t I = 1; I < Covered.size(); ++I)
    Covered[I].second = std::max(Covered[I].second, Covered[I - 1].second);
}

bool Suppressions::covers(size_t Offset) const {
  auto After = llvm::partition_point(
      Covered, [&](const auto &Range) { return Range.first <= Offset; });
  return After != Covered.begin() && Offset < std::prev(After)->second;
}

Edit addSuppression(StringRef Text, unsigned Offset, StringRef Check,
                    StringRef Reason) {
  std::string Tail =
      ("(" + Check + ")" + (Reason.empty() ? "" : ": ") + Reason).str();
  if (std::optional<StringRef> Indent = leadingBlanks(Text, Offset)) {
    size_t Start = Offset - Indent->size();
    StringRef Above =
        Start ? Text.slice(lineStart(Text, Start - 1), Start) : StringRef();
    // A new line would end a macro, or part another comment from its target.
    if (!Above.rtrim().ends_with("\\") && !Above.contains("NEXTLINE"))
      return {Offset, 0,
              ("// " + Keyword + "NEXTLINE" + Tail + newlineOf(Text) + *Indent)
                  .str()};
  }
  return {Offset, 0, ("/* " + Keyword + Tail + " */ ").str()};
}

} // namespace assert_tidy
