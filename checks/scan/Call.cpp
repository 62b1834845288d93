#include "scan/Call.h"

namespace assert_tidy {

bool isPlainString(const Source &File, Range R) {
  return !R.empty() && llvm::all_of(R.indices(), [&](unsigned I) {
    StringRef Literal = File.spelling(I);
    return File.is(I, tok::string_literal) && Literal.starts_with("\"") &&
           Literal.ends_with("\"");
  });
}

static void splitMessage(const Source &File, Call &C) {
  Range All = C.Condition = C.arguments();
  SmallVector<Range> Parts = File.split(All, tok::comma);
  // The preprocessor splits arguments inside braces and square brackets too.
  size_t Commas = llvm::count_if(All.indices(), [&](unsigned I) {
    unsigned Parent = File[I].Parent;
    while (File.is(I, tok::comma) &&
           File.is(Parent, tok::l_brace, tok::l_square))
      Parent = File[Parent].Parent;
    return File.is(I, tok::comma) && Parent == C.Name + 1;
  });
  if (Commas) {
    C.IsPlain = Commas == 1 && Parts.size() == 2 && C.At.Name != "assert" &&
                isPlainString(File, Parts[1]);
    if (C.IsPlain)
      std::tie(C.Condition, C.Message) = std::pair(Parts[0], Parts[1]);
    return;
  }

  C.IsPlain = !All.empty();
  if (File.is(All.Begin, tok::exclaim) &&
      isPlainString(File, {All.Begin + 1, All.End})) {
    C.Condition = {};
    C.Message = {All.Begin + 1, All.End};
    return;
  }
  // `a || b && "text"` equals `a || b`, but ?: and = would change their
  // meaning.
  Parts = File.split(All, tok::ampamp);
  if (Parts.size() < 2 || File.split(All, tok::question).size() > 1 ||
      File.split(All, tok::equal).size() > 1)
    return;
  if (isPlainString(File, Parts.back()) && !Parts.front().empty()) {
    C.Message = Parts.back();
    C.Condition.End = C.Message.Begin - 1;
  } else if (isPlainString(File, Parts.front()) && !Parts.back().empty()) {
    C.Message = Parts.front();
    C.Condition.Begin = C.Message.End + 1;
  }
}

static bool holdsDirective(const Source &File, const Call &C) {
  ArrayRef<Range> Lines = File.directives();
  const Range *Next = llvm::partition_point(
      Lines, [&](Range R) { return File[R.Begin].Offset < C.At.Offset; });
  return Next != Lines.end() && File[Next->Begin].Offset < File[C.Close].Offset;
}

std::vector<Call> parseCalls(const Source &File, std::vector<Site> Sites,
                             const MacroSet &Macros) {
  std::vector<Call> Calls;
  SmallVector<unsigned> Open;
  for (Site &S : Sites) {
    Call C;
    C.Kind = Macros.describe(S.Name);
    C.Name = File.tokenAt(S.Offset);
    C.At = std::move(S);
    if (C.Name && File.is(C.Name + 1, tok::l_paren))
      C.Close = File[C.Name + 1].Match;
    if (C.Close) {
      splitMessage(File, C);
      C.IsPlain &= C.Kind.Takes == Macro::Condition &&
                   !File.is(C.Close + 1, tok::lessless);
      C.AlwaysFails =
          C.IsPlain && (C.Condition.empty() ||
                        isOneOf(File.bytes(File.withoutParens(C.Condition)),
                                {"0", "false", "FALSE", "NULL", "nullptr"}));
      C.IsStatement =
          startsStatement(File, C.Name) && File.is(C.Close + 1, tok::semi);
      C.OnlyRename = holdsDirective(File, C);
    }
    while (!Open.empty() && File[Calls[Open.back()].Close].Offset < C.At.Offset)
      Open.pop_back();
    if (!Open.empty()) {
      C.Outer = Open.back();
      Calls[Open.back()].OnlyRename = true;
    }
    if (C.Close)
      Open.push_back(Calls.size());
    Calls.push_back(std::move(C));
  }
  return Calls;
}

} // namespace assert_tidy
