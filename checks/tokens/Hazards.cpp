#include "tokens/Hazards.h"
#include "tokens/NameUse.h"

namespace assert_tidy {
namespace {

/// The condition of the `if` whose body starts at `Body`, or nothing.
Range guardOf(const Source &File, unsigned Body) {
  unsigned Open = File[Body - 1].Match;
  if (File.is(Body - 1, tok::r_paren) &&
      isOneOf(File.spelling(Open - 1), {"if", "constexpr"}))
    return File.inside(Open);
  return {};
}

/// A test with its sense left out, so that `p`, `!p` and `NULL == p` are one,
/// and so are `a < b` and `b <= a`.
struct Test {
  std::string Subject;
  bool Sense;
};

Test normalise(const Source &File, Range R) {
  auto Operand = [&](Range Part) {
    std::string Text = File.flatten(File.withoutParens(Part));
    llvm::erase(Text, ' ');
    return isOneOf(Text, {"NULL", "nullptr", "false"}) ? "0" : Text;
  };
  R = File.withoutParens(R);
  for (tok::TokenKind Op : {tok::equalequal, tok::exclaimequal, tok::lessequal,
                            tok::greaterequal, tok::less, tok::greater}) {
    SmallVector<Range> Sides = File.split(R, Op);
    if (Sides.size() != 2)
      continue;
    std::string Left = Operand(Sides[0]), Right = Operand(Sides[1]);
    if (Op == tok::equalequal || Op == tok::exclaimequal)
      return {std::min(Left, Right) + "==" + std::max(Left, Right),
              Op == tok::equalequal};
    if (Op == tok::greater || Op == tok::lessequal)
      std::swap(Left, Right);
    return {Left + "<" + Right, Op == tok::less || Op == tok::greater};
  }
  bool Negated = false;
  for (; !R.empty() && File.is(R.Begin, tok::exclaim); ++R.Begin)
    Negated = !Negated;
  // UNLIKELY(x) is x.
  if (File.spelling(R.Begin).contains_insensitive("likely") &&
      File.skip(R.Begin + 1) == R.End)
    ++R.Begin;
  if (File.withoutParens(R).Begin != R.Begin) {
    Test Inner = normalise(File, R);
    return {Inner.Subject, Inner.Sense != Negated};
  }
  std::string Value = Operand(R), Zero = "0";
  return {std::min(Value, Zero) + "==" + std::max(Value, Zero), Negated};
}

/// Whether `Guard` holds when some part of `Condition` fails.
bool catchesFailure(const Source &File, Range Guard, Range Condition) {
  if (Guard.empty() || Condition.empty())
    return false;
  SmallVector<Range> Parts =
      File.split(File.withoutParens(Condition), tok::ampamp);
  Parts.push_back(Condition);
  for (Range Cause : File.split(File.withoutParens(Guard), tok::pipepipe))
    for (Range Part : Parts) {
      Test A = normalise(File, Cause), B = normalise(File, Part);
      if (A.Subject == B.Subject && A.Sense != B.Sense)
        return true;
    }
  return false;
}

/// Whether the statement at `I` ends the process, or does nothing.
bool isDeadEnd(const Source &File, unsigned I) {
  I += File.is(I, tok::l_brace);
  while (File.is(I + 1, tok::coloncolon))
    I += 2;
  StringRef Word = File.spelling(I);
  return File.is(I, tok::r_brace, tok::semi, tok::eof) ||
         isOneOf(Word, {"break", "case", "default", "exit", "_exit", "_Exit",
                        "terminate", "__builtin_trap", "__trap"}) ||
         (File.is(I + 1, tok::l_paren) &&
          (Word.ends_with_insensitive("abort") ||
           Word.contains_insensitive("unreachable") ||
           Word.contains_insensitive("fatal")));
}

bool hasLoop(const Source &File, Range R) {
  return llvm::any_of(R.indices(), [&](unsigned I) {
    return File.spelling(I) == "for" ||
           (File.spelling(I) == "while" &&
            !isOneOf(File.spelling(I + 2), {"0", "false"}));
  });
}

} // namespace

std::string whyDropped(const Source &File, const Call &C,
                       const MacroTable &Code, const DebugNames &Names) {
  if (Code.inDebugArm(File, C.Name))
    return "an #if leaves it out of release builds, so a rewrite would check "
           "nothing there";
  if (std::optional<Definition> D =
          definitionIn(File, File.directiveOf(C.Name));
      D && Code.strippable().contains(D->name()))
    return "it defines " + quote(D->name()) + ", whose uses are reported too";
  for (unsigned I = C.Name; I; I = File[I].Parent) {
    if (StringRef Callee = File.spelling(I - 1);
        File.is(I, tok::l_paren) && Code.dropsArguments(Callee))
      return quote(Callee) + " drops it from release builds, so a rewrite "
                             "would check nothing there";
    if (std::string Why = Names.find(File, guardOf(File, I)); !Why.empty())
      return "the test around it depends on the build: " + Why;
  }
  return "";
}

std::string likelyBug(const Source &File, const Call &C) {
  Range Inner = File.withoutParens(C.Condition);
  if (!Inner.empty() && llvm::all_of(Inner.indices(), [&](unsigned I) {
        return tok::isStringLiteral(File[I].Kind);
      }))
    return "likely a bug: a string is always true; was '!' or 'false &&' "
           "meant?";
  if (File.split(C.Condition, tok::equal).size() > 1)
    return "likely a bug: the condition assigns; was '==' meant?";
  return "";
}

std::string releaseFallback(const Source &File, const Call &C) {
  if (!C.IsStatement || !C.IsPlain ||
      File.is(C.Name - 1, tok::r_paren, tok::raw_identifier))
    return "";
  unsigned Next = C.Close + 2;
  if (C.AlwaysFails ||
      catchesFailure(File, guardOf(File, File[C.Name].Parent), C.Condition))
    return isDeadEnd(File, Next)
               ? ""
               : "release builds go on to the code after it, and callers may "
                 "rely on that";
  // Asserts often come in a run, with the tests after all of them.
  constexpr int MaxStatements = 8;
  for (int N = 0; N < MaxStatements && File.is(Next + 1, tok::l_paren); ++N) {
    unsigned After = File.skip(Next + 1);
    if (File.spelling(Next) == "if") {
      if (catchesFailure(File, File.inside(Next + 1), C.Condition) &&
          !isDeadEnd(File, After))
        return "release builds test the same condition just below and handle "
               "its failure";
      if (!File.is(After, tok::l_brace))
        while (!File.is(After, tok::semi, tok::eof))
          After = File.skip(After);
    } else if (!File.spelling(Next).contains_insensitive("assert") &&
               !File.spelling(Next).contains("CHECK")) {
      break;
    }
    Next = File.skip(After);
  }
  return "";
}

std::string walksContainer(const Source &File, const Call &C) {
  if (hasLoop(File, C.arguments()))
    return "the condition holds a loop, which release builds would pay for";
  for (unsigned I : C.arguments().indices()) {
    if (!File.is(I + 1, tok::l_paren) ||
        File.is(I - 1, tok::period, tok::arrow))
      continue;
    StringRef Callee = File.spelling(I);
    if (isOneOf(Callee, {"all_of", "any_of", "none_of", "is_sorted", "is_heap",
                         "is_partitioned", "is_permutation", "is_sorted_until",
                         "adjacent_find", "find_if", "find_if_not", "count_if",
                         "accumulate", "reduce", "max_element", "min_element",
                         "mismatch", "includes", "is_contained"}) ||
        (isOneOf(Callee, {"find", "count", "equal", "search"}) &&
         File.split(File.inside(I + 1), tok::comma).size() > 1))
      return quote(Callee) + " walks a container, which release builds would "
                             "pay for";
  }
  return "";
}

} // namespace assert_tidy
