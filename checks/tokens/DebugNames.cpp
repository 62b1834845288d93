#include "tokens/DebugNames.h"
#include "remedy/Includes.h"
#include "support/Text.h"
#include "tokens/NameUse.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

DebugNames::DebugNames(const MacroTable &Code) : Code(Code) {
  for (const Source *File : Code.files())
    Regions[File] = regionsOf(*File);
  markFunctionsOnlyDebugCodeCalls();
  for (const Source *File : Code.files())
    collect(*File);
  if (Names.empty())
    return;
  WordFilter Known(Names);
  for (const Source *File : Code.files())
    weighReleaseCode(*File, Known);
  for (const Source *File : Code.files())
    collectReaders(*File, Known);
}

std::vector<DebugNames::Region>
DebugNames::regionsOf(const Source &File) const {
  std::vector<Region> Result(File.size());
  const llvm::BitVector &DebugArms = Code.debugArms(File);
  for (unsigned I = 1; I < File.size(); ++I) {
    if (DebugArms[File[I].Arm])
      Result[I] = DebugOnly;
    if (!File.is(I, tok::l_paren) || !File.isWord(I - 1))
      continue;
    StringRef Callee = File.spelling(I - 1);
    Region R = Code.strippable().contains(Callee) ? Asserted
               : Code.dropsArguments(Callee)      ? DebugOnly
                                                  : Release;
    if (R > Result[I])
      for (unsigned Inner : File.inside(I).indices())
        Result[Inner] = R;
  }
  return Result;
}

template <typename Visitor>
void DebugNames::eachWord(const Source &File, Region R, Visitor Visit) const {
  const std::vector<Region> &Marks = Regions.find(&File)->second;
  for (auto Mark = Marks.begin();
       (Mark = std::find(Mark + 1, Marks.end(), R)) != Marks.end();)
    if (unsigned I = Mark - Marks.begin(); File.isWord(I))
      Visit(I);
}

template <typename Visitor>
void DebugNames::eachWord(const Source &File, Region R, const WordFilter &Only,
                          Visitor Visit) const {
  eachWord(File, R, [&](unsigned I) {
    if (Only.mayContain(File.spelling(I)))
      Visit(I);
  });
}

void DebugNames::markFunctionsOnlyDebugCodeCalls() {
  llvm::StringSet<> Called;
  for (const Source *File : Code.files())
    eachWord(*File, DebugOnly, [&](unsigned I) {
      if (File->is(I + 1, tok::l_paren) && File->functionOf(I))
        Called.insert(File->spelling(I));
    });
  if (Called.empty())
    return;
  WordFilter Candidates(Called);
  std::vector<std::pair<const Source *, unsigned>> Declarations;
  for (const Source *File : Code.files())
    for (Region R : {Release, Asserted})
      eachWord(*File, R, Candidates, [&](unsigned I) {
        if (!Called.contains(File->spelling(I)))
          return;
        if (File->functionOf(I) || File->inDirective(I))
          Called.erase(File->spelling(I));
        else
          Declarations.emplace_back(File, I);
      });
  for (auto [File, I] : Declarations)
    if (Called.contains(File->spelling(I)))
      for (unsigned Inner : File->inside(bodyOf(*File, I)).indices())
        Regions[File][Inner] = DebugOnly;
}

void DebugNames::collect(const Source &File) {
  auto RecordUpdate = [&](unsigned I) {
    if (!isUpdated(File, I) && !isHandedOver(File, I))
      return;
    unsigned Function = File.functionOf(I);
    StringRef Word = File.spelling(I);
    bool Local = !isQualified(File, I) && isLocal(File, Function, Word);
    Names[Word].Facts.push_back({&File, I, Local ? Function : 0, Updated});
  };
  eachWord(File, Asserted, RecordUpdate);
  eachWord(File, DebugOnly, [&](unsigned I) {
    if (File.inDirective(I)) {
      if (File.spelling(I - 1) == "define" &&
          !Code.strippable().contains(File.spelling(I)))
        Names[File.spelling(I)].Facts.push_back({&File, I, 0, Declared});
      else if (std::optional<Definition> D =
                   definitionIn(File, File.directiveOf(I));
               D && !D->isParameter(I))
        RecordUpdate(I);
      return;
    }
    if (!isDeclared(File, I))
      return RecordUpdate(I);
    unsigned Scope = File[I].Parent;
    if (!File.functionOf(I) && File.is(Scope, tok::l_paren) &&
        !Code.dropsArguments(File.spelling(Scope - 1))) {
      Scope = bodyOf(File, Scope - 1); // A parameter.
      if (!Scope)
        return;
    }
    while (Scope && !File[Scope].OpensCode)
      Scope = File[Scope].Parent;
    // A local of a function that only debug code calls is always there.
    if (Code.inDebugArm(File, I) || File.is(File[I].Parent, tok::l_paren))
      Names[File.spelling(I)].Facts.push_back({&File, I, Scope, Declared});
  });
}

void DebugNames::weighReleaseCode(const Source &File, const WordFilter &Known) {
  eachWord(File, Release, Known, [&](unsigned I) {
    auto Found = Names.find(File.spelling(I));
    if (Found == Names.end())
      return;
    Name &N = Found->second;
    N.UpdatedInRelease =
        N.UpdatedInRelease || isUpdated(File, I) || isHandedOver(File, I);
    N.DefinedInRelease =
        N.DefinedInRelease || File.spelling(I - 1) == "define" ||
        (!File.functionOf(I) && !File.is(File[I].Parent, tok::l_paren) &&
         isDeclared(File, I) && !isForward(File, I));
  });
}

// In `bool busy() { return readers > 0; }`, busy is as stale as readers.
void DebugNames::collectReaders(const Source &File, const WordFilter &Known) {
  eachWord(File, Release, Known, [&](unsigned I) {
    auto Found = Names.find(File.spelling(I));
    if (Found == Names.end() || Found->second.UpdatedInRelease)
      return;
    unsigned Body = File.functionOf(I);
    if (!Body || !File.mentions(File.headOf(I), "return"))
      return;
    const Fact *F = factFor(File.spelling(I), !isQualified(File, I),
                            {File, {I, I + 1}, {}});
    if (unsigned Reader = functionName(File, Body);
        Reader && F && F->Kind != Declared && !F->Scope)
      Names[File.spelling(Reader)].Facts.push_back(
          {&File, Reader, 0, ReadsUpdated});
  });
}

bool DebugNames::isLocal(const Source &File, unsigned Function,
                         StringRef Word) const {
  if (!Function)
    return false;
  auto [Entry, IsNew] = Locals.try_emplace({&File, Function});
  if (IsNew)
    for (unsigned I :
         Range{File.headOf(Function).Begin, File[Function].Match}.indices())
      if ((I > Function || File.is(File[I].Parent, tok::l_paren)) &&
          isDeclared(File, I))
        Entry->second.insert(File.spelling(I));
  return Entry->second.contains(Word);
}

bool DebugNames::applies(const Fact &F, const Name &N, bool MayBeLocal,
                         bool IsLocal, const Use &At) const {
  if (F.File == &At.File && At.Place.contains(F.Token))
    return false;
  if (F.Scope)
    return MayBeLocal && F.File == &At.File &&
           At.File.inside(F.Scope).contains(At.Place.Begin) &&
           (F.Kind == Updated || F.Token < At.Place.Begin);
  // Two classes may each have a member of this name.
  bool IsOtherField = false;
  for (const Resolution::Field &Field : At.Resolved.Fields)
    if (F.Kind == Declared && Field.Name == F.File->spelling(F.Token)) {
      if (Field.File == F.File->Path &&
          Field.Offset == (*F.File)[F.Token].Offset)
        return true;
      IsOtherField = true;
    }
  if (IsOtherField)
    return false;
  // From afar a name counts only if release code has no other so spelt.
  bool Unique = !(F.Kind == Updated ? N.UpdatedInRelease : N.DefinedInRelease);
  return !IsLocal &&
         (Unique || llvm::is_contained(At.Resolved.Files, F.File->Path) ||
          llvm::sys::path::stem(F.File->Path) ==
              llvm::sys::path::stem(At.File.Path));
}

const DebugNames::Fact *DebugNames::factFor(StringRef Word, bool MayBeLocal,
                                            const Use &At) const {
  constexpr size_t MaxPartners = 16;
  auto Found = Names.find(Word);
  if (Found == Names.end())
    return nullptr;
  bool IsLocal =
      MayBeLocal && isLocal(At.File, At.File.functionOf(At.Place.Begin), Word);
  // One in the same file explains the most.
  const Fact *Distant = nullptr;
  for (const Fact &F : Found->second.Facts) {
    if (!applies(F, Found->second, MayBeLocal, IsLocal, At))
      continue;
    if (F.File != &At.File)
      Distant = Distant ? Distant : &F;
    else if (At.Partners && At.Partners->size() < MaxPartners &&
             Regions.find(F.File)->second[F.Token] == Asserted)
      At.Partners->push_back(F.Token);
    else
      return &F;
  }
  return Distant;
}

std::string DebugNames::findAt(const Source &Written, Range Tokens,
                               const Use &At) const {
  if (Names.empty())
    return "";
  std::optional<Definition> Macro =
      definitionIn(Written, Written.directiveOf(Tokens.Begin));
  const Fact *F = nullptr;
  for (unsigned I : Tokens.indices())
    if (Written.isWord(I) && !(Macro && Macro->isParameter(I)) &&
        Code.reaches(Written.spelling(I), [&](StringRef Word) {
          F = factFor(Word, !isQualified(Written, I), At);
          return F != nullptr;
        }))
      break;
  if (!F)
    return "";
  constexpr StringRef Clauses[] = {"is declared or defined only in debug code",
                                   "is updated in debug code",
                                   "reads what only debug code updates"};
  return (quote(F->File->spelling(F->Token)) + " " + Clauses[F->Kind] + " (" +
          llvm::sys::path::filename(F->File->Path) + ":" +
          Twine(LineCounter(F->File->Text).seek((*F->File)[F->Token].Offset)) +
          ")")
      .str();
}

std::string DebugNames::find(const Source &File, Range Tokens,
                             const Resolution &Resolved,
                             std::vector<unsigned> *Partners) const {
  return findAt(File, Tokens, {File, Tokens, Resolved, Partners});
}

std::string DebugNames::findFromDebugInclude(const Source &File,
                                             Range Tokens) const {
  auto [Entry, IsNew] = ReleaseWords.try_emplace(&File);
  std::optional<llvm::StringSet<>> &Words = Entry->second;
  if (IsNew && llvm::any_of(includesOf(File), [&](const Include &I) {
        return Code.inDebugArm(File, I.Line.Begin) &&
               !I.name().contains("assert");
      })) {
    Words.emplace();
    eachWord(File, Release,
             [&](unsigned I) { Words->insert(File.spelling(I)); });
  }
  for (unsigned I : Tokens.indices())
    if (Words && File.isWord(I) && !File.is(I - 1, tok::period, tok::arrow) &&
        File.spelling(I) != "sizeof" &&
        (File.is(I + 1, tok::l_paren) || File.is(I - 1, tok::coloncolon) ||
         isAllCaps(File.spelling(I))) &&
        File.spelling(I) != "NULL" && !Words->contains(File.spelling(I)))
      return quote(File.spelling(I)) +
             " may come from a header that only debug builds include";
  return "";
}

std::string DebugNames::findAtUses(const Definition &Macro,
                                   Range Tokens) const {
  if (Names.empty())
    return "";
  if (!MacroUses) {
    MacroUses.emplace();
    WordFilter Defined(Code.macros());
    for (const Source *File : Code.files())
      eachWord(*File, Release, Defined, [&](unsigned I) {
        if (!Code.definitions(File->spelling(I)).empty())
          (*MacroUses)[File->spelling(I)].emplace_back(File, I);
      });
  }
  llvm::StringSet<> Seen = {Macro.name()};
  for (SmallVector<StringRef> Pending = {Macro.name()}; !Pending.empty();)
    for (auto [File, I] : (*MacroUses)[Pending.pop_back_val()]) {
      if (std::optional<Definition> Outer =
              definitionIn(*File, File->directiveOf(I));
          Outer && Seen.insert(Outer->name()).second)
        Pending.push_back(Outer->name());
      Range Place = {I,
                     File->is(I + 1, tok::l_paren) ? File->skip(I + 1) : I + 1};
      std::string Why = findAt(*Macro.File, Tokens, {*File, Place, {}});
      if (Why.empty() && File->spelling(I - 1) != "define")
        Why = find(*File, {Place.Begin + 1, Place.End});
      if (!Why.empty())
        return Why;
    }
  return "";
}

} // namespace assert_tidy
