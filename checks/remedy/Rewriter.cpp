#include "remedy/Rewriter.h"
#include "remedy/Includes.h"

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

/// Joins the insides of two literals, so that neither a trigraph nor a longer
/// escape forms where they meet.
static void appendLiteral(std::string &Text, StringRef More) {
  StringRef Escape = StringRef(Text).rtrim("0123456789abcdefABCDEF");
  if ((StringRef(Text).ends_with("??") ||
       (StringRef(Text).ends_with("?") && More.starts_with("?"))) ||
      ((Escape.ends_with("\\x") || Escape.ends_with("\\")) && !More.empty() &&
       llvm::isHexDigit(More.front())))
    Text += "\" \"";
  Text += More;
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
  // Whoever reads such a report has no debugger at hand, or no source.
  if (!TakesOne &&
      (Line == Row::Device || Line == Row::Argument || Where.BlamesCaller))
    for (const Operand &O : Where.Operands)
      Arguments += ", " + O.Text;
  Fix F;
  F.Throws = Chosen.Throws;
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
  F.Edits = {replaceCall(C, Name, Arguments)};
  return F;
}

Fix Rewriter::houseCheck(const Call &C, const Surroundings &Where, Row Line) {
  const HouseMacro &House = S.config().house(Line);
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
  Fix F{"", "use " + Name, {replaceCall(C, Name, Arguments)}};

  // The macro may be a bare `if`, which would steal an `else`.
  if (C.IsStatement && !File.inDirective(C.Name) &&
      File.is(C.Name - 1, tok::r_paren, tok::raw_identifier)) {
    F.Edits[0].Text = "{ " + F.Edits[0].Text + "; }";
    F.Edits[0].Length = File.endOf(C.Close + 1) - C.At.Offset;
  }

  std::string Path = joinPath(S.home().root(), House.Header);
  if (House.Header.empty() || File.mentions(File.code(), Name))
    return F;
  if (S.home().disk().exists(Path))
    F.Above.Includes = {spell(Path)};
  else if (House.Header.front() == '<' || House.Header.front() == '"')
    F.Above.Includes = {House.Header};
  else
    F.Above.Includes = {'"' + House.Header + '"'};
  return F;
}

/// One level of indentation, as the block around `I` has it.
static StringRef indentStep(const Source &File, unsigned I, StringRef Indent) {
  StringRef Outer =
      leadingBlanks(File.Text, File[File[File[I].Parent].Match].Offset)
          .value_or(Indent);
  return Indent.consume_front(Outer) && !Indent.empty() ? Indent : "  ";
}

Fix Rewriter::explicitThrow(const Call &C, const Surroundings &Where) const {
  std::string Text = "\"" + escapeForLiteral(Where.Function + ": expected " +
                                             File.flatten(C.Condition));
  if (!C.Message.empty()) {
    Text += " (";
    for (unsigned I : C.Message.indices())
      appendLiteral(Text, File.spelling(I).drop_front().drop_back());
    appendLiteral(Text, ")");
  }
  Fix F;
  F.Above.Includes = {"<stdexcept>"};
  StringRef Joint = ", got ";
  for (const Operand &O : Where.Operands) {
    std::string Number =
        O.IsEnum ? "static_cast<long long>(" + O.Text + ")" : O.Text;
    Text += (Joint + escapeForLiteral(O.Text) + " = \" + std::to_string(" +
             Number + ")")
                .str();
    Joint = " + \", ";
    F.Above.Includes = {"<stdexcept>", "<string>"};
  }
  if (F.Above.Includes.size() == 1)
    Text += '"';
  F.Throws = Where.ChecksIndex ? "std::out_of_range" : "std::invalid_argument";
  F.Title = "throw " + F.Throws;

  std::string Test =
      C.Message.empty() ? (before(C) + File.bytes(C.Condition) + after(C)).str()
                        : ("(" + File.bytes(C.Condition) + ")").str();
  std::string Throw = "throw " + F.Throws + "(" + Text + ");";
  unsigned End = File.endOf(C.Close + 1);
  std::string Code = "if (!" + StringRef(Test).ltrim(" \t").str() + ") {";
  StringRef Rest =
      File.Text.substr(End).take_front(4096).split('\n').first.rtrim('\r');
  std::optional<StringRef> Indent = leadingBlanks(File.Text, C.At.Offset);
  if (Indent && (Rest.trim().empty() ||
                 (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\")))) {
    // A trailing comment is about the condition, so it stays on that line.
    StringRef Newline = newlineOf(File.Text);
    Code += (Rest + Newline + *Indent + indentStep(File, C.Name, *Indent) +
             Throw + Newline + *Indent + "}")
                .str();
    End += Rest.size();
  } else {
    Code += " " + Throw + " }";
  }
  F.Edits = {{C.At.Offset, End - C.At.Offset, Code}};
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
