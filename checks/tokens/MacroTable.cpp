#include "tokens/MacroTable.h"
#include "llvm/ADT/DenseSet.h"

namespace assert_tidy {

bool Definition::isParameter(unsigned I) const {
  return File->isWord(I) && (File->spelling(I) == "__VA_ARGS__" ||
                             File->mentions(Parameters, File->spelling(I)));
}

std::optional<Definition> definitionIn(const Source &File, Range Line) {
  unsigned Name = Line.Begin + 1, Open = Name + 1;
  if (File.spelling(Line.Begin) != "define" || !File.isWord(Name))
    return std::nullopt;
  if (File.is(Open, tok::l_paren) && File[Open].Offset == File.endOf(Name))
    return Definition{
        &File, Name, File.inside(Open), {File.skip(Open), Line.End}};
  return Definition{&File, Name, {}, {Open, Line.End}};
}

bool isIdleWord(StringRef Word) {
  return isOneOf(Word, {"void", "do", "while", "false", "static_cast",
                        "__builtin_assume", "__assume"});
}

MacroTable::MacroTable(ArrayRef<const Source *> Sources)
    : Files(Sources.vec()) {
  for (const Source *File : Files)
    for (Range Line : File->directives())
      if (std::optional<Definition> D = definitionIn(*File, Line))
        Macros[D->name()].push_back(*D);
  findDebugArms();
  findWrappers();
}

ArrayRef<Definition> MacroTable::definitions(StringRef Name) const {
  auto Found = Macros.find(Name);
  return Found == Macros.end() ? ArrayRef<Definition>() : Found->second;
}

LineSet MacroTable::debugLines(const Source &File) const {
  LineSet Lines;
  const llvm::BitVector &IsDebug = debugArms(File);
  for (unsigned A : IsDebug.set_bits())
    if (const Arm &Each = File.arms()[A]; !IsDebug[Each.Outer])
      Lines.push_back({File.lineOf(Each.Directive.End - 1) + 1,
                       Each.End ? File.lineOf(Each.End) : AllLines.Last});
  return Lines;
}

// A macro that only debug arms turn on makes further debug arms.
void MacroTable::findDebugArms() {
  constexpr int MaxRounds = 4;
  Switches Off;
  DebugArms.reserve(Files.size());
  std::vector<const Source *> Open = Files;
  for (int Round = 0; Round < MaxRounds; ++Round) {
    llvm::erase_if(Open, [&](const Source *File) {
      DebugArms[File] = debugOnlyArms(*File, Off);
      return !File->hasConditionals();
    });
    size_t Known = Off.size();
    for (const auto &[Name, All] : Macros) {
      bool InDebug = false, InRelease = false, OnInRelease = false;
      if (llvm::none_of(All, [&](const Definition &D) {
            return debugArms(*D.File).any();
          }))
        continue;
      for (const Definition &D : All) {
        (inDebugArm(D) ? InDebug : InRelease) = true;
        OnInRelease |= !inDebugArm(D) &&
                       !isOneOf(D.File->bytes(D.Body), {"0", "(0)", "false"});
      }
      if (InDebug && !OnInRelease && Name != "NDEBUG")
        Off.try_emplace(Name, InRelease);
    }
    if (Off.size() == Known)
      break;
  }
}

bool MacroTable::runsArguments(const Definition &D) const {
  const Source &File = *D.File;
  for (unsigned I = D.Body.Begin; I < D.Body.End; ++I) {
    StringRef Word = File.spelling(I);
    if (D.isParameter(I) && !File.is(I - 1, tok::hash))
      return true;
    // while (false) x, true || x, false && x and true ? (void)0 : x.
    bool False = isOneOf(Word, {"false", "0"});
    if ((False && File.is(I + 1, tok::ampamp)) ||
        (isOneOf(Word, {"true", "1"}) &&
         File.is(I + 1, tok::pipepipe, tok::question)) ||
        (False && File.is(I + 1, tok::r_paren) &&
         isOneOf(File.spelling(I - 2), {"if", "while"})))
      return false;
    if (File.is(I + 1, tok::l_paren) &&
        (isOneOf(Word, {"sizeof", "decltype"}) || dropsArguments(Word)))
      I = File.skip(I + 1) - 1;
  }
  return false;
}

void MacroTable::findWrappers() {
  constexpr int MaxRounds = 8;
  size_t Known = -1;
  for (int Round = 0; Round < MaxRounds && Known != Wrappers.size(); ++Round) {
    Known = Wrappers.size();
    for (const auto &[Name, All] : Macros) {
      bool Switched = false, Runs = false;
      for (const Definition &D : All) {
        if (D.Parameters.empty())
          continue;
        Switched |= inDebugArm(D) ||
                    (Known && llvm::any_of(D.Body.indices(), [&](unsigned I) {
                       return dropsArguments(D.File->spelling(I));
                     }));
        Runs |= !inDebugArm(D) && runsArguments(D);
      }
      if (Switched && !Runs)
        Wrappers.insert(Name);
    }
  }
}

bool MacroTable::reaches(StringRef Word,
                         llvm::function_ref<bool(StringRef)> Test) const {
  llvm::SmallDenseSet<const Definition *, 16> Seen;
  for (SmallVector<StringRef> Pending = {Word}; !Pending.empty();) {
    Word = Pending.pop_back_val();
    if (Test(Word))
      return true;
    ArrayRef<Definition> All = definitions(Word);
    if (All.empty() || !Seen.insert(All.data()).second)
      continue;
    for (const Definition &D : All)
      for (unsigned I : D.Body.indices())
        if (D.File->isWord(I) && !D.isParameter(I))
          Pending.push_back(D.File->spelling(I));
  }
  return false;
}

llvm::StringSet<>
MacroTable::reaching(llvm::function_ref<bool(StringRef)> Test) const {
  SmallVector<StringRef> Pending;
  llvm::StringMap<SmallVector<StringRef, 2>> Users;
  for (const auto &[Name, All] : Macros)
    for (const Definition &D : All)
      for (unsigned I : D.Body.indices()) {
        StringRef Word = D.File->spelling(I);
        bool Passes = D.File->isWord(I) && Test(Word);
        if ((Passes || (D.File->isWord(I) && Macros.contains(Word))) &&
            !D.isParameter(I))
          Passes ? Pending.push_back(Name) : Users[Word].push_back(Name);
      }
  llvm::StringSet<> Found;
  while (!Pending.empty())
    if (StringRef Name = Pending.pop_back_val(); Found.insert(Name).second)
      llvm::append_range(Pending, Users[Name]);
  return Found;
}

bool MacroTable::vanishes(StringRef Name, const MacroSet &Strippable) const {
  // VERIFY(x) may still run x in a release build, and test nothing.
  auto OnlyEvaluates = [&](const Definition &D) {
    return !inDebugArm(D) && llvm::all_of(D.Body.indices(), [&](unsigned I) {
      return !D.File->isWord(I) || D.isParameter(I) ||
             isIdleWord(D.File->spelling(I));
    });
  };
  return llvm::any_of(definitions(Name), OnlyEvaluates) ||
         reaches(Name, [&](StringRef Word) {
           return Strippable.contains(Word) ||
                  (dropsArguments(Word) &&
                   (Word == Name || dropsArguments(Name)));
         });
}

bool MacroTable::hasAlternatives(StringRef Name) const {
  if (!Alternatives) {
    Alternatives.emplace();
    for (const Source *File : Files) {
      llvm::StringMap<unsigned> FirstArm;
      for (unsigned I = 1; I < File->size(); ++I)
        if (File->isConditional(I) &&
            (File->spelling(I - 1) == "define" ||
             (File->is(I + 1, tok::equal) && !File->functionOf(I))) &&
            FirstArm.try_emplace(File->spelling(I), (*File)[I].Arm)
                    .first->second != (*File)[I].Arm)
          Alternatives->insert(File->spelling(I));
    }
  }
  return Alternatives->contains(Name);
}

} // namespace assert_tidy
