#include "remedy/Negation.h"

namespace assert_tidy {
namespace {

/// A name with what may follow it, such as `a->b[i].c()`.
bool isPostfix(const Source &File, Range R) {
  for (unsigned I = R.Begin; I < R.End; I = File.skip(I))
    if (!File.is(I, tok::raw_identifier, tok::period, tok::arrow,
                 tok::coloncolon, tok::l_paren, tok::l_square) ||
        isOneOf(File.spelling(I), {"and", "or", "not"}) ||
        (I != R.Begin && File.isWord(I) && File.is(I - 1, tok::r_paren)))
      return false;
  return true;
}

/// Its expansion could bind otherwise than it looks.
bool isLooseMacro(StringRef Name, const MacroTable &Macros) {
  return llvm::any_of(Macros.definitions(Name), [](const Definition &D) {
    return D.Body.size() > 1 && !isPostfix(*D.File, D.Body);
  });
}

std::string negated(const Source &File, Range R) {
  std::string Whole = File.withoutParens(R).Begin == R.Begin
                          ? ("!(" + File.bytes(R) + ")").str()
                          : ("!" + File.bytes(R)).str();
  SmallVector<unsigned> Comparisons;
  for (unsigned I = R.Begin; I < R.End; I = File.skip(I)) {
    if (isAssignment(File[I].Kind) || File.is(I, tok::question, tok::comma) ||
        isOneOf(File.spelling(I), {"and", "or", "not"}))
      return Whole;
    if (File.is(I, tok::equalequal, tok::exclaimequal, tok::less,
                tok::lessequal, tok::greater, tok::greaterequal, tok::amp,
                tok::pipe, tok::caret))
      Comparisons.push_back(I);
  }
  for (auto [Joint, Other] :
       {std::pair(tok::pipepipe, "&&"), {tok::ampamp, "||"}}) {
    SmallVector<Range> Parts = File.split(R, Joint);
    if (Parts.size() < 2)
      continue;
    // Mixed operators read better as they were.
    if (Joint == tok::pipepipe && File.split(R, tok::ampamp).size() > 1)
      return Whole;
    std::string Text = negated(File, Parts[0]);
    for (Range Part : llvm::drop_begin(Parts))
      Text += (File.Text.slice(File.endOf(Part.Begin - 2),
                               File[Part.Begin - 1].Offset) +
               Other +
               File.Text.slice(File.endOf(Part.Begin - 1),
                               File[Part.Begin].Offset) +
               negated(File, Part))
                  .str();
    return Text;
  }
  if (isPostfix(File, R))
    return ("!" + File.bytes(R)).str();
  if (File.is(R.Begin, tok::exclaim) && isPostfix(File, {R.Begin + 1, R.End}))
    return File.bytes({R.Begin + 1, R.End}).str();
  constexpr std::pair<StringRef, StringRef> Opposites[] = {
      {"==", "!="}, {"!=", "=="}, {"<", ">="},
      {">=", "<"},  {">", "<="},  {"<=", ">"}};
  for (auto [Operator, Opposite] : Opposites)
    if (Comparisons.size() == 1 && File.spelling(Comparisons[0]) == Operator)
      return (File.Text.slice(File[R.Begin].Offset,
                              File[Comparisons[0]].Offset) +
              Opposite +
              File.Text.slice(File.endOf(Comparisons[0]),
                              File.endOf(R.End - 1)))
          .str();
  return Whole;
}

} // namespace

std::string negationOf(const Source &File, Range Condition, bool IsPlain,
                       const MacroTable &Macros) {
  Condition = File.withoutParens(Condition);
  bool IsAsItLooks = llvm::none_of(Condition.indices(), [&](unsigned I) {
    return File.isWord(I) && isLooseMacro(File.spelling(I), Macros);
  });
  if (IsAsItLooks && (IsPlain || isPostfix(File, Condition)))
    return negated(File, Condition);
  return ("!(" + File.bytes(Condition) + ")").str();
}

} // namespace assert_tidy
