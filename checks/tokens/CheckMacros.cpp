#include "tokens/CheckMacros.h"

namespace assert_tidy {

bool CheckMacros::throws(StringRef Name) const {
  return Code.reaches(Name, [](StringRef Word) { return Word == "throw"; });
}

bool CheckMacros::stops(StringRef Name) const {
  return throws(Name) || Code.reaches(Name, [](StringRef Word) {
    return Word.ends_with_insensitive("abort") ||
           isOneOf(Word, {"terminate", "__builtin_trap", "exit", "_Exit",
                          "__assert_fail"});
  });
}

bool CheckMacros::takesCondition(StringRef Name, int Depth) const {
  constexpr int MaxDepth = 4;
  if (Strippable.contains(Name) && Depth)
    return Strippable.describe(Name).Takes == Macro::Condition;
  return Depth < MaxDepth &&
         llvm::any_of(
             Code.definitions(Name),
             [&](const Definition &D) {
               const Source &File = *D.File;
               StringRef First = File.is(D.Parameters.Begin, tok::ellipsis)
                                     ? "__VA_ARGS__"
                                     : File.spelling(D.Parameters.Begin);
               return !D.Parameters.empty() &&
                      llvm::any_of(D.Body.indices(), [&](unsigned I) {
                        return File.spelling(I) == First &&
                               isTested(File, I, Depth);
                      });
             });
}

bool CheckMacros::staysOn(StringRef Name) const {
  return Code.definitions(Name).size() == 1 && !Code.dropsArguments(Name) &&
         !Code.reaches(Name,
                       [&](StringRef Word) {
                         return Word != Name && Strippable.contains(Word);
                       }) &&
         (stops(Name) || takesCondition(Name));
}

bool CheckMacros::isOverridable(StringRef Name) const {
  return llvm::any_of(Code.definitions(Name), [&](const Definition &D) {
    return isGuardedBy(*D.File, D.Name, Name);
  });
}

bool CheckMacros::isTested(const Source &File, unsigned I, int Depth) const {
  Range Use = {I, I + 1};
  bool IsNegated = false;
  // Out through parentheses, negations and branch hints.
  while (true) {
    bool IsWrapped = File.is(Use.Begin - 1, tok::l_paren) &&
                     File.is(Use.End, tok::r_paren, tok::comma);
    StringRef Callee = IsWrapped && File.isWord(Use.Begin - 2)
                           ? File.spelling(Use.Begin - 2)
                           : "";
    bool IsHint =
        !Callee.empty() &&
        Code.reaches(
            Callee,
            [](StringRef Word) { return Word == "__builtin_expect"; }) &&
        !stops(Callee) &&
        llvm::all_of(Code.definitions(Callee), [](const Definition &D) {
          return D.Parameters.size() == 1 && !D.File->mentions(D.Body, "#");
        });
    if (File.is(Use.Begin - 1, tok::exclaim)) {
      --Use.Begin;
      IsNegated = !IsNegated;
    } else if (IsWrapped &&
               (IsHint || (Callee.empty() && File.is(Use.End, tok::r_paren)))) {
      Use = {Use.Begin - 1 - IsHint, File.skip(Use.Begin - 1)};
    } else {
      break;
    }
  }
  if (IsNegated || File.is(Use.End, tok::pipepipe, tok::question))
    return true;
  // `if (c) {} else fail()`.
  if (File.spelling(Use.Begin - 2) == "if")
    return File.is(Use.End, tok::r_paren) &&
           (File.is(Use.End + 1, tok::semi) ||
            (File.is(Use.End + 1, tok::l_brace) &&
             File.inside(Use.End + 1).empty()));
  return File.is(Use.Begin - 1, tok::l_paren) &&
         File.is(Use.End, tok::r_paren, tok::comma, tok::ampamp) &&
         takesCondition(File.spelling(Use.Begin - 2), Depth + 1);
}

/// The macros that are handed just the parameters of `Name`, in their order.
llvm::StringSet<> CheckMacros::callsOf(StringRef Name) const {
  llvm::StringSet<> Found;
  for (SmallVector<StringRef> Pending = {Name}; !Pending.empty();)
    for (const Definition &D : Code.definitions(Pending.pop_back_val()))
      for (unsigned I : D.Body.indices()) {
        const Source &File = *D.File;
        SmallVector<Range> Parameters = File.split(D.Parameters, tok::comma),
                           Arguments =
                               File.split(File.inside(I + 1), tok::comma);
        bool IsAlias = D.Parameters.empty() && D.Body.size() == 1;
        bool Forwards =
            File.is(I + 1, tok::l_paren) &&
            llvm::equal(
                Parameters, Arguments, [&](Range Parameter, Range Argument) {
                  StringRef Passed = File.bytes(File.withoutParens(Argument));
                  return Passed == File.bytes(Parameter) ||
                         (Passed == "__VA_ARGS__" &&
                          File.bytes(Parameter) == "...");
                });
        if (File.isWord(I) && (IsAlias || Forwards) &&
            Found.insert(File.spelling(I)).second)
          Pending.push_back(File.spelling(I));
      }
  return Found;
}

bool CheckMacros::isTwin(StringRef Name, StringRef Twin,
                         bool HasOneCondition) const {
  ArrayRef<Definition> Theirs = Code.definitions(Twin);
  if (Theirs.empty() || Code.vanishes(Twin, Strippable) ||
      llvm::all_of(Theirs,
                   [&](const Definition &D) { return Code.inDebugArm(D); }))
    return false;
  if (callsOf(Name).contains(Twin) || (HasOneCondition && takesCondition(Twin)))
    return true;
  // Or the two are written alike, as `DCHECK_OP(==, a, b)` and `CHECK_OP(==, a,
  // b)` are.
  auto Shape = [](const Definition &D) {
    std::string Text;
    for (unsigned I : D.Body.indices())
      Text +=
          !D.File->isWord(I) || D.isParameter(I) ? D.File->spelling(I) : "_";
    return Text;
  };
  return !HasOneCondition &&
         llvm::any_of(Code.definitions(Name), [&](const Definition &Ours) {
           return !Ours.Body.empty() &&
                  llvm::any_of(Theirs, [&](const Definition &D) {
                    return Shape(D) == Shape(Ours);
                  });
         });
}

} // namespace assert_tidy
