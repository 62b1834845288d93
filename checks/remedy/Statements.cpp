// The remedies that put a test and a statement in the site's place.
#include "remedy/Negation.h"
#include "remedy/Rewriter.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {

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

/// One level of indentation, as the block around `I` has it.
static StringRef indentStep(const Source &File, unsigned I, StringRef Indent) {
  StringRef Outer =
      leadingBlanks(File.Text, File[File[File[I].Parent].Match].Offset)
          .value_or(Indent);
  return Indent.consume_front(Outer) && !Indent.empty() ? Indent : "  ";
}

/// The inside of a literal that says what is wrong.
std::string Rewriter::complaint(const Call &C,
                                const Surroundings &Where) const {
  std::string Text = escapeForLiteral(
      Where.Function + ": " +
      (C.AlwaysFails
           ? (Where.IsAboutState ? "must not be called" : "unexpected value")
       : Where.TestsPointer ? File.flatten(C.Condition) + " must not be null"
                            : "expected " + File.flatten(C.Condition)));
  if (!C.Message.empty()) {
    Text += " (";
    for (unsigned I : C.Message.indices())
      appendLiteral(Text, File.spelling(I).drop_front().drop_back());
    appendLiteral(Text, ")");
  }
  return Text;
}

/// In parentheses, the test that holds where the condition does not.
std::string Rewriter::failureOf(const Call &C,
                                const Surroundings &Where) const {
  // A comment may stand beside the condition.
  if (C.Message.empty() &&
      File.bytes({C.Name, C.Close + 1}).count('/') !=
          File.bytes(File.withoutParens(C.Condition)).count('/'))
    return ("(!" + before(C).ltrim(" \t") + File.bytes(C.Condition) + after(C) +
            ")")
        .str();
  return "(" + negationOf(File, C.Condition, Where.HasPlainOperators, Macros) +
         ")";
}

/// Runs the statements if the condition is false, as `Test` says with its
/// parentheses.
Edit Rewriter::guard(const Call &C, StringRef Test,
                     ArrayRef<std::string> Statements, bool HasBraces) const {
  unsigned End = File.endOf(C.Close + 1);
  if (C.AlwaysFails)
    return {C.At.Offset, End - C.At.Offset, llvm::join(Statements, "; ") + ";"};
  HasBraces |= Statements.size() > 1;
  std::string Code = ("if " + Test + (HasBraces ? " {" : "")).str(),
              Inner = " ", Outer = " ";
  StringRef Rest =
                File.Text.substr(End).take_front(4096).split('\n').first.rtrim(
                    '\r'),
            Comment = Rest.trim();
  std::optional<StringRef> Indent = leadingBlanks(File.Text, C.At.Offset);
  if (Indent && (Comment.empty() ||
                 (Comment.starts_with("//") && !Rest.ends_with("\\")) ||
                 (Comment.starts_with("/*") &&
                  Comment.find("*/") + 2 == Comment.size()))) {
    // A trailing comment is about the condition, so it stays on that line.
    Code += Rest;
    End += Rest.size();
    Outer = (newlineOf(File.Text) + *Indent).str();
    Inner = Outer + indentStep(File, C.Name, *Indent).str();
  }
  for (const std::string &Statement : Statements)
    Code += Inner + Statement + ";";
  return {C.At.Offset, End - C.At.Offset,
          Code + (HasBraces ? Outer + "}" : "")};
}

Fix Rewriter::explicitThrow(const Call &C, const Surroundings &Where) const {
  std::string Text = "\"" + complaint(C, Where);
  Fix F;
  F.Above.Includes = {"<stdexcept>"};
  StringRef Joint = ", got ";
  for (const Operand &O : Where.Operands) {
    std::string Number = O.Type == Operand::Enumerator
                             ? "static_cast<long long>(" + O.Text + ")"
                             : O.Text;
    Text += (Joint + escapeForLiteral(O.Text) + " = \" + std::to_string(" +
             Number + ")")
                .str();
    Joint = " + \", ";
    F.Above.Includes.insert("<string>");
  }
  if (Where.Operands.empty())
    Text += '"';
  F.Throws = Where.IsAboutSystem  ? "std::runtime_error"
             : Where.IsAboutState ? "std::logic_error"
             : Where.ChecksIndex  ? "std::out_of_range"
                                  : "std::invalid_argument";
  F.Title = "throw " + F.Throws;
  F.Edits = {guard(C, failureOf(C, Where),
                   {"throw " + F.Throws + "(" + Text + ")"}, true)};
  return F;
}

Fix Rewriter::errorReturn(const Call &C, const Surroundings &Where,
                          const Refusal &How) const {
  auto [Before, After] = StringRef(How.Statement).split("%s");
  Fix F{"",
        How.IsGuard ? ("use " + Before.drop_back()).str()
                    : (Before + (After.empty() ? "" : "...") + After).str(),
        {}};
  F.ReturnsError = true;
  if (How.IsGuard) {
    F.Edits = {{C.At.Offset, File.endOf(C.Close) - C.At.Offset,
                (Before + joined(C) + After).str()}};
    return F;
  }
  std::vector<std::string> Statements = {
      After.empty()
          ? How.Statement
          : (Before + "\"" + complaint(C, Where) + "\"" + After).str()};
  if (How.SetsErrno)
    Statements.insert(Statements.begin(), "errno = EINVAL");
  // With nowhere else to go, the message becomes a comment.
  std::string Test = failureOf(C, Where);
  if (StringRef Message = File.bytes(C.Message);
      After.empty() && C.Message.size() == 1 && !Message.contains("*/") &&
      !C.AlwaysFails)
    Test += (" /* " + Message.drop_front().drop_back() + " */").str();
  F.Edits = {guard(C, Test, Statements, How.HasBraces)};
  if (StringRef(How.Statement).contains("EINVAL") &&
      !File.mentions(File.code(), "EINVAL") &&
      !File.mentions(File.code(), "errno"))
    F.Above.Includes = {"<errno.h>"};
  return F;
}

Fix Rewriter::abortWith(const Call &C, const Surroundings &Where,
                        StringRef Function) const {
  return {
      "",
      ("call " + Function).str(),
      {guard(C, failureOf(C, Where),
             {(Function + "(\"" + complaint(C, Where) + "\")").str()}, true)}};
}

} // namespace assert_tidy
