#include "program/Program.h"
#include "support/Paths.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace assert_tidy {

bool Marks::mark(SymbolId Id, llvm::function_ref<std::string()> Why) {
  if (!Causes.try_emplace(Id, Texts.size()).second)
    return false;
  Texts.push_back(Why());
  Order.push_back(Id);
  return true;
}

bool Marks::inherit(SymbolId Id, SymbolId Source) {
  if (!Causes.try_emplace(Id, Causes.lookup(Source)).second)
    return false;
  Order.push_back(Id);
  return true;
}

StringRef Marks::why(SymbolId Id) const {
  auto Found = Causes.find(Id);
  return Found == Causes.end() ? StringRef() : Texts[Found->second];
}

Program::Program(std::vector<Facts> All, bool IsWhole, const Digest *Elsewhere)
    : Units(std::move(All)), IsWhole(IsWhole), Elsewhere(Elsewhere) {
  renumberFiles();
  mergeSymbols();
  link();
}

/// The files are numbered in the order of their paths.
void Program::renumberFiles() {
  std::map<StringRef, bool> Sorted;
  for (const Facts &Unit : Units)
    for (const Facts::File &File : Unit.Files)
      Sorted[File.Path] |= File.IsConsumer;
  for (auto [Path, IsConsumer] : Sorted) {
    FileIndices[Path] = Files.size();
    Files.push_back({Path.str(), IsConsumer});
  }
  for (Facts &Unit : Units) {
    std::vector<unsigned> New;
    New.reserve(Unit.Files.size());
    for (const Facts::File &File : Unit.Files)
      New.push_back(FileIndices[File.Path]);
    for (Symbol &S : Unit.Symbols)
      S.File = New[S.File];
    for (Body &B : Unit.Bodies)
      B.File = New[B.File];
    for (SiteFacts &Site : Unit.Sites)
      std::tie(Site.File, Site.UsedIn) =
          std::pair(New[Site.File], New[Site.UsedIn]);
    for (Flaw &F : Unit.Flaws)
      F.File = New[F.File];
    for (Results &R : Unit.Conventions)
      R.File = New[R.File];
  }
}

void Program::mergeSymbols() {
  for (Facts &Unit : Units)
    for (Symbol &S : Unit.Symbols) {
      Symbol *&Merged = Entries[S.Id].Named;
      if (!Merged) {
        Symbols.push_back(Merged = &S);
        continue;
      }
      // One unit may include a header only in debug builds, and another always.
      Merged->IsDebugOnly &= S.IsDebugOnly;
      Merged->Traits &= S.Traits;
      if (std::tie(S.File, S.Line, S.Name) <
          std::tie(Merged->File, Merged->Line, Merged->Name))
        std::tie(Merged->File, Merged->Line, Merged->Name) =
            std::tie(S.File, S.Line, S.Name);
    }
  llvm::sort(Symbols, [](const Symbol *A, const Symbol *B) {
    return std::tie(A->File, A->Line, A->Id) <
           std::tie(B->File, B->Line, B->Id);
  });
  Pointers.reserve(Symbols.size());
  for (const Symbol *S : Symbols) {
    Pointers[pointeeOf(S->Id)] = S->Id;
    if (S->Kind != Symbol::AnyNamed && !S->is(Symbol::System))
      ByName[S->Name].push_back(S);
  }
}

void Program::link() {
  for (const Facts &Unit : Units) {
    llvm::append_range(Bodies, llvm::make_pointer_range(Unit.Bodies));
    llvm::append_range(Conventions, llvm::make_pointer_range(Unit.Conventions));
    for (const SiteFacts &Site : Unit.Sites)
      Sites[{Site.File, Site.Offset}].push_back(Entries[Site.Condition].Site =
                                                    &Site);
    for (const Flaw &F : Unit.Flaws)
      Flaws[F.File].push_back(&F);
  }
  for (auto &[Place, Readings] : Sites)
    llvm::stable_sort(Readings, [](const SiteFacts *A, const SiteFacts *B) {
      return std::tie(A->UsedIn, A->UsedAt) < std::tie(B->UsedIn, B->UsedAt);
    });
  llvm::sort(Conventions, [](const Results *A, const Results *B) {
    return std::pair(A->Function, A->Refusals.size()) <
           std::pair(B->Function, B->Refusals.size());
  });
  llvm::stable_sort(Bodies, [](const Body *A, const Body *B) {
    return std::tie(A->File, A->FirstLine, A->Id) <
           std::tie(B->File, B->FirstLine, B->Id);
  });
  for (const Body *B : Bodies) {
    // A header's function may have been read more than once.
    bool IsFirst = bodiesOf(B->Id).empty();
    for (const CallSite &Call : B->Calls) {
      Entry &Callee = Entries[Call.Callee];
      Callee.Callers.emplace_back(B, &Call);
      Callee.Calls += IsFirst;
    }
    Entries[B->Id].Bodies.push_back(B);
    // A test's own subclasses say nothing of what the library's calls do.
    if (Files[B->File].IsConsumer)
      continue;
    SmallVector<SymbolId> Bases(B->Overrides.begin(), B->Overrides.end());
    if (const Symbol &S = symbol(B->Id); S.Kind == Symbol::Function)
      Bases.push_back(anyNamed(S.Name));
    for (SymbolId Base : Bases)
      if (!llvm::is_contained(Entries[B->Id].Overridden, Base)) {
        Entries[B->Id].Overridden.push_back(Base);
        Entries[Base].Overriders.push_back(B->Id);
      }
  }
}

const Program::Entry &Program::entry(SymbolId Id) const {
  static const Entry None;
  auto Found = Entries.find(Id);
  return Found == Entries.end() ? None : Found->second;
}

const Symbol &Program::symbol(SymbolId Id) const {
  static const Symbol None = {0, "", Symbol::AnyNamed};
  const Symbol *Found = entry(Id).Named;
  return Found ? *Found : None;
}

ArrayRef<const Symbol *> Program::named(StringRef Name) const {
  auto Found = ByName.find(Name);
  return Found == ByName.end() ? ArrayRef<const Symbol *>() : Found->second;
}

ArrayRef<const SiteFacts *> Program::sitesAt(StringRef Path,
                                             unsigned Offset) const {
  auto Found = FileIndices.contains(Path)
                   ? Sites.find({FileIndices.lookup(Path), Offset})
                   : Sites.end();
  return Found == Sites.end() ? ArrayRef<const SiteFacts *>() : Found->second;
}

ArrayRef<const Flaw *> Program::flawsIn(StringRef Path) const {
  auto Found = FileIndices.contains(Path) ? Flaws.find(FileIndices.lookup(Path))
                                          : Flaws.end();
  return Found == Flaws.end() ? ArrayRef<const Flaw *>()
                              : ArrayRef(Found->second);
}

std::string Program::cite(unsigned File, unsigned Line) const {
  return "(" + fileAndLine(Files[File].Path, Line) + ")";
}

std::string Program::nameOf(SymbolId Id) const {
  StringRef Name = symbol(Id).Name;
  return Name == "lambda" ? "a lambda"
         : !Name.empty()  ? quote(Name)
         : siteOf(Id)     ? "the condition"
                          : "an initialiser";
}

std::string Program::describe(SymbolId Id) const {
  if (SymbolId Pointer = pointerTo(Id))
    return "what " + nameOf(Pointer) + " points to";
  const Symbol &S = symbol(Id);
  return S.Kind == Symbol::Function ? "the result of " + nameOf(Id)
         : S.Name.empty()           ? "an object"
                                    : quote(S.Name);
}

bool Program::isUnknown(const CallSite &Call) const {
  const Entry &Callee = entry(Call.Callee);
  if (Call.How == CallSite::Indirect)
    return true;
  if (!Callee.Named || !Callee.Named->is(Symbol::Opaque) ||
      !Callee.Bodies.empty())
    return false;
  return (Call.How == CallSite::Direct || Callee.Overriders.empty() ||
          !IsWhole) &&
         !(Elsewhere && Elsewhere->vouchesFor(Call.Callee));
}

bool Program::isCalled(SymbolId Id) const {
  auto HasCaller = [&](SymbolId Callee) {
    return llvm::any_of(entry(Callee).Callers, [&](const auto &Caller) {
      return Caller.first->Id != Id &&
             (Callee == Id || Caller.second->How != CallSite::Direct);
    });
  };
  return HasCaller(Id) || llvm::any_of(entry(Id).Overridden, HasCaller);
}

bool Program::fits(const CallSite &Call, SymbolId Callee) const {
  // A virtual function has the default arguments of its base.
  return Call.Count < 0 || llvm::any_of(
                               bodiesOf(Callee),
                               [&](const Body *B) {
                                 return unsigned(Call.Count) <= B->Most &&
                                        (unsigned(Call.Count) >= B->Fewest ||
                                         !B->Overrides.empty());
                               });
}

void Program::forEachCallee(const CallSite &Call,
                            llvm::function_ref<void(SymbolId)> Visit) const {
  Visit(Call.Callee);
  if (Call.How != CallSite::Direct)
    for (SymbolId Id : entry(Call.Callee).Overriders)
      if (fits(Call, Id))
        Visit(Id);
}

void Program::forEachCaller(
    SymbolId Id,
    llvm::function_ref<void(const Body &, const CallSite &)> Visit) const {
  for (auto [Caller, Call] : entry(Id).Callers)
    Visit(*Caller, *Call);
  for (SymbolId Base : entry(Id).Overridden)
    for (auto [Caller, Call] : entry(Base).Callers)
      if (Call->How != CallSite::Direct && fits(*Call, Id))
        Visit(*Caller, *Call);
}

void Program::spreadToCallers(Marks &M, Edge Follows) const {
  for (size_t I = 0; I < M.all().size(); ++I)
    forEachCaller(M.all()[I], [&, Id = M.all()[I]](const Body &Caller,
                                                   const CallSite &Call) {
      if (Follows(Caller, Call))
        M.inherit(Caller.Id, Id);
    });
}

void Program::spreadToCallees(Marks &M, Edge Follows) const {
  llvm::DenseSet<SymbolId> Dispatched;
  for (size_t I = 0; I < M.all().size(); ++I)
    for (const Body *B : bodiesOf(M.all()[I]))
      for (const CallSite &Call : B->Calls)
        if (Follows(*B, Call) &&
            (Call.How == CallSite::Direct ||
             Dispatched.insert(hashOf(Call.Callee, Call.Count)).second))
          forEachCallee(Call,
                        [&](SymbolId Callee) { M.inherit(Callee, B->Id); });
}

std::vector<const Body *> Program::reach(SymbolId From, Edge Follows) const {
  std::vector<const Body *> Reached = bodiesOf(From);
  llvm::DenseSet<SymbolId> Seen = {From};
  for (size_t I = 0; I < Reached.size(); ++I)
    for (const CallSite &Call : Reached[I]->Calls)
      if (Follows(*Reached[I], Call))
        forEachCallee(Call, [&](SymbolId Callee) {
          if (Seen.insert(Callee).second)
            llvm::append_range(Reached, bodiesOf(Callee));
        });
  return Reached;
}

} // namespace assert_tidy
