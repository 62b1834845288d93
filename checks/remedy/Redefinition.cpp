#include "remedy/Redefinition.h"

namespace assert_tidy {

static unsigned startOfLine(const Source &File, unsigned I) {
  return std::max(contentStart(File.Text),
                  lineStart(File.Text, File[I].Offset));
}

/// Past the directive that holds the token, with its line break.
static unsigned endOfLine(const Source &File, unsigned I) {
  size_t End = File.Text.find('\n', File.endOf(File.directiveOf(I).End - 1));
  return std::min(End, File.Text.size() - 1) + 1;
}

static unsigned firstOfChain(const Source &File, unsigned A) {
  while (File.arms()[A].Previous)
    A = File.arms()[A].Previous;
  return A;
}

/// The token of the #endif.
static unsigned endOfChain(const Source &File, unsigned A) {
  for (unsigned Next = A + 1; Next < File.arms().size(); ++Next)
    if (File.arms()[Next].Previous == A)
      A = Next;
  return File.arms()[A].End;
}

std::optional<Redefinition> Redefinition::of(ArrayRef<Definition> All,
                                             const MacroTable &Macros,
                                             const MacroSet &Strippable) {
  Redefinition R;
  R.All.assign(All.begin(), All.end());
  for (const Definition &D : All) {
    const Source &File = *D.File;
    auto Any = [&](llvm::function_ref<bool(StringRef)> Test) {
      return llvm::any_of(D.Body.indices(), [&](unsigned I) {
        return File.isWord(I) && !D.isParameter(I) && Test(File.spelling(I));
      });
    };
    auto IsAssert = [&](StringRef Word) {
      return Word != D.name() && Strippable.contains(Word);
    };
    bool Asserts = Any(
             [&](StringRef Word) { return Macros.reaches(Word, IsAssert); }),
         DoesMore = Any([&](StringRef Word) {
           return !IsAssert(Word) && !isIdleWord(Word);
         });
    // In `assert(!p)`, the argument is no condition.
    bool IsAlias = D.Body.size() == 1 && Asserts,
         Alters =
             Asserts && llvm::any_of(D.Body.indices(), [&](unsigned I) {
               return File.is(I, tok::exclaim, tok::equalequal,
                              tok::exclaimequal, tok::less, tok::greater,
                              tok::lessequal, tok::greaterequal, tok::pipepipe,
                              tok::star, tok::arrow, tok::period);
             });
    if ((!IsAlias &&
         (D.Parameters.size() != 1 || !File.isWord(D.Parameters.Begin))) ||
        Alters || (Asserts && DoesMore))
      return std::nullopt;
    R.LeansOnAssert |= Asserts;
    if (!DoesMore || !Macros.runsArguments(D))
      R.Dropping.push_back(D);
  }
  bool IsUnclosed = !R.Dropping.empty() && R.chain() &&
                    !endOfChain(R.file(), R.guard() ? R.guard() : R.chain());
  return R.Dropping.empty() || IsUnclosed ? std::nullopt : std::optional(R);
}

/// The first arm of the innermost #if that holds all the definitions, or 0.
unsigned Redefinition::chain() const {
  const Source &File = file();
  for (unsigned A = File[All.front().Name].Arm; A; A = File.arms()[A].Outer)
    if (unsigned First = firstOfChain(File, A), End = endOfChain(File, First);
        !End || End > All.back().Name)
      return First;
  return 0;
}

/// The first arm of the #if that lets users define it, or 0.
unsigned Redefinition::guard() const {
  const Source &File = file();
  unsigned A = chain();
  while (A && !File.mentions(File.arms()[A].Directive, name()))
    A = firstOfChain(File, File.arms()[A].Outer);
  return A;
}

std::optional<unsigned> Redefinition::insideGuard() const {
  const Source &File = file();
  if (!guard() || File.arms()[guard()].End < All.back().Name)
    return std::nullopt;
  return endOfLine(File, File.arms()[guard()].Directive.Begin);
}

bool Redefinition::isOnAround(const Source &User, unsigned I) const {
  const Source &File = file();
  if (LeansOnAssert && All.size() == 1)
    return isGuardedBy(User, I, "NDEBUG");
  Range Test = File.arms()[chain()].Directive;
  return All.size() > 1 &&
         llvm::any_of(llvm::drop_begin(Test.indices()), [&](unsigned J) {
           return File.isWord(J) &&
                  !isOneOf(File.spelling(J), {"defined", name()}) &&
                  isGuardedBy(User, I, File.spelling(J));
         });
}

/// It is `#if`, a definition, `#else`, another and `#endif`, neither of which
/// is worth keeping.
bool Redefinition::isEitherOr() const {
  const Source &File = file();
  if (All.size() != 2 || Dropping.size() != 2 || !chain() || chain() == guard())
    return false;
  unsigned First = File.arms()[chain()].Directive.Begin,
           Last = endOfChain(File, chain());
  return File.spelling(File.arms()[chain()].End) == "else" &&
         llvm::count_if(File.directives(),
                        [&](Range Line) {
                          return First <= Line.Begin && Line.Begin <= Last;
                        }) == 5 &&
         llvm::none_of(File.code().indices(), [&](unsigned I) {
           return File[First].Offset < File[I].Offset &&
                  File[I].Offset < File[Last].Offset;
         });
}

std::string Redefinition::newLine(const Definition &D, StringRef Check,
                                  bool KeepsIndent) const {
  const Source &File = file();
  bool IsAlias = D.Parameters.empty();
  unsigned Head = File.endOf(IsAlias ? D.Name : D.Parameters.End);
  StringRef Gap =
      File.Text.slice(Head, D.Body.empty() ? Head : File[D.Body.Begin].Offset);
  return ((KeepsIndent
               ? File.Text.slice(startOfLine(File, D.Name), File[D.Name].Offset)
               : "#define ") +
          File.Text.slice(File[D.Name].Offset, Head) +
          (Gap.empty() || !Gap.trim(" \t").empty() ? " " : Gap) + Check +
          (IsAlias ? "" : ("(" + File.bytes(D.Parameters) + ")").str()) +
          newlineOf(File.Text))
      .str();
}

/// Where the wrapper is the user's, or has a check of its own, both names mean
/// that.
Edit Redefinition::fallback(StringRef DebugName) const {
  const Source &File = file();
  StringRef Newline = newlineOf(File.Text);
  unsigned At = endOfLine(File, endOfChain(File, guard() ? guard() : chain()));
  return {At, 0,
          ((File.Text[At - 1] == '\n' ? "" : Newline) + "#ifndef " + DebugName +
           Newline + "#define " + DebugName + "(x) " + name() + "(x)" +
           Newline + "#endif" + Newline)
              .str()};
}

std::vector<Edit> Redefinition::edits(StringRef Check,
                                      StringRef DebugName) const {
  const Source &File = file();
  std::vector<Edit> Edits;
  auto Put = [&](unsigned First, unsigned Last, std::string Line) {
    unsigned Begin = startOfLine(File, First);
    Edits.push_back({Begin,
                     DebugName.empty() ? endOfLine(File, Last) - Begin : 0,
                     std::move(Line)});
  };
  if (isEitherOr())
    Put(File.arms()[chain()].Directive.Begin, endOfChain(File, chain()),
        newLine(All[All[0].Parameters.empty()], Check, false));
  else
    for (const Definition &D : Dropping)
      Put(D.Name, D.Name, newLine(D, Check, true));
  if (DebugName.empty())
    return Edits;
  for (const Definition &D : Dropping)
    Edits.push_back(
        {File[D.Name].Offset, File[D.Name].Length, DebugName.str()});
  if (guard() || All.size() > Dropping.size())
    Edits.push_back(fallback(DebugName));
  return Edits;
}

} // namespace assert_tidy
