#include "remedy/Rewriter.h"
#include "remedy/Includes.h"
#include "scan/WordSearch.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {

std::string escapeForLiteral(StringRef Text) {
  std::string Result;
  for (char C : Text) {
    // A second question mark could start a trigraph.
    if (C == '"' || C == '\\' || (C == '?' && StringRef(Result).ends_with("?")))
      Result += '\\';
    if (C == '\n')
      Result += "\\n";
    else if (C != '\r')
      Result += C;
  }
  return Result;
}

const std::string &Rewriter::spell(const std::string &Path) {
  auto [Entry, IsNew] = Spellings.try_emplace(Path);
  if (IsNew)
    Entry->second = spellInclude(File, Path, Ships.home());
  return Entry->second;
}

void Rewriter::useRuntime(Fix &F, RuntimeLevel Level) {
  const Supply &From = Ships.supplyFor(S);
  F.Uses = Level;
  if (Level == RuntimeLevel::CudaHost)
    F.Above.Includes.insert(spell(cudaHeaderBeside(From.Runtime)));
  else if (F.Throws.empty() && Level < RuntimeLevel::Device &&
           Ships.staysLight(S))
    F.Above.LightInclude = spell(From.Runtime);
  else
    F.Above.Includes.insert(spell(From.Runtime));
}

/// The bytes from the name to the first argument, and from the last to the end.
StringRef Rewriter::before(const Call &C) const {
  return File.Text.slice(File.endOf(C.Name), File[C.Name + 2].Offset);
}

StringRef Rewriter::after(const Call &C) const {
  return File.Text.slice(File.endOf(C.Close - 1), File.endOf(C.Close));
}

Edit Rewriter::replaceCall(const Call &C, StringRef Name,
                           const Twine &Arguments) const {
  if (!C.Close || C.OnlyRename)
    return {C.At.Offset, C.At.Length, Name.str()};
  return {C.At.Offset, File.endOf(C.Close) - C.At.Offset,
          (Name + before(C) + Arguments + after(C)).str()};
}

/// The arguments as `cond, "text"`, however the message was joined on.
std::string Rewriter::separated(const Call &C,
                                const Surroundings &Where) const {
  if (C.Message.empty() || File.is(C.Message.Begin - 1, tok::comma))
    return File.bytes(C.arguments()).str();
  if (C.Condition.empty())
    return ((Where.IsCxx ? "false, " : "0, ") + File.bytes(C.Message)).str();
  bool Leads = C.Message.Begin < C.Condition.Begin;
  unsigned And = Leads ? C.Message.End : C.Condition.End;
  StringRef Left = File.Text.slice(File.endOf(And - 1), File[And].Offset);
  StringRef Right = File.Text.slice(File.endOf(And), File[And + 1].Offset);
  // Whichever gap holds the line break or a comment survives.
  std::string Gap = Left.trim(" \t").empty()
                        ? Right.str()
                        : (Left + Right.ltrim(" \t")).str();
  return (File.bytes(C.Condition) + "," + (Gap.empty() ? " " : Gap) +
          File.bytes(C.Message))
      .str();
}

/// The arguments as one, with any message in the condition.
std::string Rewriter::joined(const Call &C) const {
  return File.is(C.Message.Begin - 1, tok::comma)
             ? ("(" + File.bytes(C.Condition) + ") && " + File.bytes(C.Message))
                   .str()
             : File.bytes(C.arguments()).str();
}

/// A comment in words that follows the call on its line, with the blanks before
/// it. Empty if there is none.
static StringRef explanationAfter(const Source &File, const Call &C) {
  StringRef Rest = C.IsStatement
                       ? File.Text.slice(
                             File.endOf(C.Close + 1),
                             lineEnd(File.Text, File.endOf(C.Close + 1)))
                       : "",
            Words = Rest.trim();
  StringRef Below = File.Text.substr(Rest.end() - File.Text.begin()).ltrim();
  bool IsWhole = Words.consume_front("//")
                     ? !Below.starts_with("//")
                     : Words.consume_front("/*") && Words.consume_back("*/") &&
                           !Words.contains("*/");
  return IsWhole && !File.inDirective(C.Name) && Words.trim().contains(' ') &&
                 !Words.contains('\\') && llvm::all_of(Words, llvm::isPrint) &&
                 llvm::none_of(ArrayRef<StringRef>{"lint", "lcov", "todo",
                                                   "fixme", "xxx", "analy",
                                                   "cppcheck", "coverity",
                                                   "clang", "warning"},
                               [&](StringRef Word) {
                                 return Words.contains_insensitive(Word);
                               })
             ? Rest
             : "";
}

Fix Rewriter::runtimeCheck(const Call &C, const Surroundings &Where, Row Line) {
  struct Form {
    StringRef Name, Effect, Throws;
  };
  // In the order of `Row`.
  constexpr Form Forms[] = {
      {"CHECKED_ARG", "blames the caller", "std::invalid_argument"},
      {"CHECKED_INTERNAL", "throws an internal error",
       "checked::internal_error"},
      {"CHECKED_ASSERT", "aborts and never throws", ""},
      {"CHECKED_UNREACHABLE", "throws an internal error",
       "checked::internal_error"},
      {"CHECKED_ASSERT", "traps and tells the host why", ""}};
  StringRef Prefix =
      Line == Row::Device ? "" : StringRef(Ships.supplyFor(S).Prefix);
  bool TakesOne = Where.IsBeforeCxx11 || !Prefix.empty();
  if (TakesOne && Line == Row::Unreachable)
    Line = Row::Internal;
  const Form &Chosen = Forms[static_cast<int>(Line)];
  std::string Name = Chosen.Name.str(),
              Arguments = TakesOne ? joined(C)
                          : Line == Row::Unreachable
                              ? File.bytes(C.Message).str()
                              : separated(C, Where);
  Fix F;
  auto Append = [&](const Twine &More) {
    Arguments += ((Arguments.empty() ? "" : ", ") + More).str();
  };
  // Whoever reads such a report has no debugger at hand, or no source.
  if (!TakesOne && C.Close && !C.OnlyRename &&
      (Line == Row::Device || Line == Row::Argument || Where.BlamesCaller ||
       Where.IsAboutSystem || C.AlwaysFails)) {
    StringRef Comment = C.Message.empty() ? explanationAfter(File, C) : "";
    if (!Comment.empty()) {
      Append("\"" + escapeForLiteral(Comment.trim().trim("/*").trim()) + "\"");
      F.Edits = {{unsigned(Comment.begin() - File.Text.begin()),
                  unsigned(Comment.size()), ""}};
    } else if (C.Message.empty() && C.AlwaysFails && Line != Row::Unreachable) {
      Append(Where.Operands.empty() ? "\"unreachable\""
                                    : "\"unexpected value\"");
    } else if (C.Message.empty() && Where.TestsPointer) {
      Append("\"null pointer\"");
    }
    for (const Operand &O : Where.Operands)
      if (O.Type != Operand::Dependent || !Ships.supplyFor(S).IsFirstRelease)
        Append(O.Text);
  }
  F.Throws = Chosen.Throws;
  F.HasOtherForms =
      Line == Row::Device && C.Close && !Ships.supplyFor(S).IsFirstRelease;
  if (Prefix.empty()) {
    useRuntime(F, Line == Row::Device ? RuntimeLevel::Device
                  : Where.IsCxx       ? RuntimeLevel::Cxx
                                      : RuntimeLevel::C);
  } else {
    if (!Own)
      Own.emplace(S, Prefix, Macros);
    std::tie(Name, F.Above) =
        std::pair(Own->macroFor(Line), Own->definitionsFor(Line));

    F.Throws = Line == Row::Internal ? "std::logic_error" : F.Throws;
  }
  F.Title = ("use " + Name + ", which " + Chosen.Effect).str();
  F.Edits.insert(F.Edits.begin(), replaceCall(C, Name, Arguments));
  return F;
}

Fix Rewriter::houseCheck(const Call &C, const Surroundings &Where, Row Line,
                         const HouseMacro &House) {
  // The macro may paste its message into a format string.
  bool PassMessage =
      !House.WithMessage.empty() && !C.Message.empty() && !C.OnlyRename &&
      File.bytes(C.Message).find_first_of("%{}") == StringRef::npos;
  std::string Name = PassMessage ? House.WithMessage : House.Name;
  std::string Arguments =
      Line == Row::Unreachable
          ? File.bytes(PassMessage ? C.Message : Range()).str()
      : PassMessage ? separated(C, Where)
                    : joined(C);
  if (House.NeedsMessage && !PassMessage)
    Arguments += ", \"" + escapeForLiteral(File.flatten(C.Condition)) + "\"";
  Fix F{"", "use " + Name, {replaceCall(C, Name, Arguments)}};

  // The macro may be a bare `if`, which would steal an `else`.
  if (C.IsStatement && !File.inDirective(C.Name) &&
      File.is(C.Name - 1, tok::r_paren, tok::raw_identifier)) {
    F.Edits[0].Text = "{ " + F.Edits[0].Text + "; }";
    F.Edits[0].Length = File.endOf(C.Close + 1) - C.At.Offset;
  }

  std::string Path = joinPath(S.home().root(), House.Header);
  if (House.Header.empty() || usesWord(File.Text, Name))
    return F;
  if (S.home().disk().exists(Path))
    F.Above.Includes = {spell(Path)};
  else if (House.Header.front() == '<' || House.Header.front() == '"')
    F.Above.Includes = {House.Header};
  else
    F.Above.Includes = {'"' + House.Header + '"'};
  return F;
}

Fix Rewriter::staticAssert(const Call &C, const Surroundings &Where) const {
  std::string Arguments = separated(C, Where);
  if (C.Message.empty() && Where.StaticAssertNeedsMessage)
    Arguments += ", \"" + escapeForLiteral(File.flatten(C.Condition)) + "\"";
  // C has the short name only as a macro, which a project may not have
  // included.
  StringRef Name =
      Where.IsCxx || C.At.Name == "assert" ? "static_assert" : "_Static_assert";
  return {"", "use static_assert", {replaceCall(C, Name, Arguments)}};
}

Fix Rewriter::twin(const Call &C) const {
  Fix F{"",
        "use " + C.Kind.Twin + ", which is always on",
        {{C.At.Offset, C.At.Length, C.Kind.Twin}}};
  if (C.Kind.TwinThrows)
    F.Throws = "whatever " + C.Kind.Twin + " throws";
  return F;
}

} // namespace assert_tidy
