#include "program/Taints.h"
#include "facts/NamedTraits.h"
#include "program/Suspects.h"
#include "support/Paths.h"

namespace assert_tidy {

Taints::Taints(const Program &Code, const Effects &Changes,
               ArrayRef<UnseenUse> Unseen)
    : Code(Code), Changes(Changes), Release(Code, Changes),
      Debugging(Code, Changes, Release), Doubting(Code, Changes, Release) {
  std::vector<const Body *> Live;
  for (const Body *B : Code.bodies()) {
    for (const Flow &F : B->Flows)
      if (F.IsAlias)
        Targets[F.To].push_back(F.From);
    // A debug build runs the initialisers that only it has. Of a condition that
    // nothing compiled, no function is known.
    if (const SiteFacts *Site = Code.siteOf(B->Id);
        Site ? !Site->Function : Release.has(B->Id) || !Code.symbol(B->Id).Id)
      Live.push_back(B);
  }

  seedDeclarations();
  for (const UnseenUse &Use : Unseen)
    seed(Use);
  do {
    Grew = false;
    for (const Body *B : Live)
      B->IsCondition ? visitCondition(*B) : visit(*B);
  } while (Grew);
}

void Taints::seedDeclarations() {
  for (const Symbol *S : Code.symbols()) {
    auto DefinedIn = [&, Bodies = Code.bodiesOf(S->Id)](Form F) {
      auto Found =
          llvm::find_if(Bodies, [&](const Body *B) { return B->In == F; });
      return Found == Bodies.end() ? nullptr : *Found;
    };
    auto Seed = [&](bool IsStrong, const Twine &Why) {
      add(S->Id, make(S->Id, Taint::DebugCode, IsStrong, Why));
    };
    if (const Body *B = DefinedIn(Form::Debug); B && !DefinedIn(Form::Both))
      Seed(true, quote(S->Name) +
                     (DefinedIn(Form::Release)
                          ? " has another definition in debug code "
                          : " is defined only in debug code ") +
                     Code.cite(B->File, B->FirstLine));
    else if (S->IsDebugOnly)
      Seed(true, quote(S->Name) + " is declared only in debug code " +
                     Code.cite(S->File, S->Line));
    else if (StringRef Why = Code.elsewhere() ? Code.elsewhere()->why(
                                                    S->Id, Digest::DebugState)
                                              : "";
             !Why.empty())
      Seed(false, Why);
  }
}

void Taints::seed(const UnseenUse &Use) {
  for (auto [How, Id] : suspectsOf(Use, Code, Changes, Release)) {
    Culprit Who = {
        Taint::UnseenText,
        (Use.IsDebug ? "debug code (" : "code under a build option (") +
            fileAndLine(Use.Path, Use.Line) + ")"};
    if (How == Suspect::Changed)
      change(Id, Who);
    else if (How == Suspect::Called)
      for (const Body *B : Code.bodiesOf(Id))
        Doubting.ofBody(*B, [&](SymbolId Changed, bool OfSome) {
          change(Changed, Who, OfSome);
        });
    else if (Taint T =
                 make(Id, Who.By, true,
                      quote(Use.Name) + " may be defined by " + Who.Place);
             How == Suspect::Defined)
      add(Id, T);
    else
      Switches.try_emplace(Id, T);
  }
}

/// For each gate, from 1, what makes it or one around it differ.
SmallVector<std::optional<Taint>, 16> Taints::gatesOf(const Body &B) {
  SmallVector<std::optional<Taint>, 16> Gates(B.Gates.size() + 1);
  auto IsStrong = [&](SymbolId Id) { return of(Id) && of(Id)->IsStrong; };
  for (auto [I, G] : llvm::enumerate(B.Gates)) {
    std::optional<Taint> &Own = Gates[I + 1] = Gates[G.At.Gate];
    if (G.At.In == Form::Debug || Own)
      continue;
    // What follows `if (debugging && bad) return;` runs in both builds.
    if (auto Found = llvm::find_if(G.Reads, IsStrong);
        Found != G.Reads.end() &&
        (!G.IsEarlyExit || llvm::all_of(G.Reads, IsStrong))) {
      Own = *of(*Found);
    } else if (G.Varies && (!G.IsEarlyExit || G.Reads.empty())) {
      SymbolId Id = hashOf(B.Id, G.At.Line);
      if (!of(Id))
        add(Id, make(Id, Taint::DebugCode, true,
                     "a macro in it differs between debug and release builds " +
                         Code.cite(B.File, G.At.Line)));
      Own = *of(Id);
    } else if (auto Switch = G.Reads.size() == 1 ? Switches.find(G.Reads[0])
                                                 : Switches.end();
               Switch != Switches.end()) {
      Own = Switch->second;
    }
  }
  return Gates;
}

void Taints::visitCondition(const Body &B) {
  if (!Done.insert(&B).second || Changes.why(B.Id).empty())
    return;
  Culprit Who = {Taint::Asserts,
                 "another assert " + Code.cite(B.File, B.FirstLine), B.Id};
  Footprint(Code, Changes, Release).ofBody(B, [&](SymbolId Id, bool OfSome) {
    change(Id, Who, OfSome);
  });
}

void Taints::visit(const Body &B) {
  SmallVector<std::optional<Taint>, 16> Gates = gatesOf(B);
  // After `#ifdef NDEBUG return; #endif`, the rest is debug code.
  unsigned ReleaseEnd = AllLines.Last;
  if (ArrayRef<const Body *> Forms = Code.bodiesOf(B.Id);
      Forms.size() > 1 && B.In == Form::Both)
    for (const Body *Twin : Forms)
      for (const Write &W : Twin->Writes)
        if (W.At.In == Form::Release && W.Target.Name == B.Id && !W.At.Gate &&
            Twin->File == B.File)
          ReleaseEnd = W.At.Line;

  auto Blame = [&](const void *Event, Position At,
                   bool IsWrite) -> std::optional<Culprit> {
    const std::optional<Taint> &Gate = Gates[At.Gate];
    bool IsRelease = IsWrite && At.In == Form::Release && B.In == Form::Both;
    bool IsOwn = At.In == Form::Debug || At.Line > ReleaseEnd || IsRelease;
    if (!(IsOwn || Gate) || !Done.insert(Event).second)
      return std::nullopt;
    std::string Here = Code.cite(B.File, At.Line);
    if (IsOwn)
      return Culprit{
          Taint::DebugCode,
          (IsRelease ? "code that only release builds have " : "debug code ") +
              Here};
    return Culprit{
        Gate->By == Taint::UnseenText ? Taint::UnseenText : Taint::DebugCode,
        "code " + Here + " that depends on the build: " + why(*Gate).str()};
  };
  for (const Write &W : B.Writes)
    if (std::optional<Culprit> Who =
            W.Target.From == PrivateRoot && !W.Target.IsWhole
                ? std::nullopt
                : Blame(&W, W.At, true))
      change(W.Target.Name, *Who);
  for (const CallSite &Call : B.Calls)
    if (Call.How == CallSite::Condition) {
      if (Gates[Call.At.Gate])
        Gated.try_emplace(Call.Callee, *Gates[Call.At.Gate]);
      for (const Body *Condition : Code.bodiesOf(Call.Callee))
        visitCondition(*Condition);
    } else if (std::optional<Culprit> Who = Blame(&Call, Call.At, false)) {
      (Who->By == Taint::DebugCode ? Debugging : Doubting)
          .ofCall(Call,
                  [&](SymbolId Id, bool OfSome) { change(Id, *Who, OfSome); });
    }
  for (const Flow &F : B.Flows)
    flow(F);
}

/// Marks the symbol, and all that it is another name for.
void Taints::change(SymbolId Start, const Culprit &Who, bool OfSome) {
  OfSome &= Release.updatesOf(Start) != 0;
  llvm::SmallDenseSet<SymbolId> Seen;
  for (SmallVector<SymbolId> Pending = {Start}; !Pending.empty();) {
    SymbolId Id = Pending.pop_back_val();
    if (!Id || !Seen.insert(Id).second)
      continue;
    const Taint *Old = of(Id);
    bool IsKnown =
        Old && Old->Origin == Id &&
        std::pair(!Old->IsOfSome, Old->By) >= std::pair(!OfSome, Who.By);
    if (IsKnown &&
        (!Who.Condition || llvm::is_contained(Writers[Id], Who.Condition)))
      continue;
    if (Who.Condition && !llvm::is_contained(Writers[Id], Who.Condition))
      Writers[Id].push_back(Who.Condition);
    const Symbol &S = Code.symbol(Id);
    if (!IsKnown) {
      bool IsIdle =
               !Release.updatesOf(Id) && S.Id && S.Kind != Symbol::Parameter,
           IsSure = Who.By != Taint::UnseenText;
      Taint T = make(Id, Who.By, IsIdle && IsSure,
                     Code.describe(Id) +
                         (IsSure ? " is changed by " : " may be changed by ") +
                         Who.Place);
      T.IsOfSome = OfSome;
      // A guard's pointer leads to another mutex for each of its callers.
      T.IsPassedIn = Code.symbol(Code.pointerTo(Id)).is(Symbol::IsLock);
      add(Id, T);
      if (IsIdle && !IsSure && !S.isLocal())
        Switches.try_emplace(Id, *of(Id));
    }
    if (auto Found = Targets.find(Id); Found != Targets.end())
      llvm::append_range(Pending, Found->second);
  }
}

/// A weak taint goes only to locals and through getters. Passed to a parameter
/// or stored among other values, a strong one becomes weak.
void Taints::flow(const Flow &F) {
  const Taint *From = of(F.From);
  SymbolId Holder = Code.pointerTo(F.From);
  // Whether a lock is held is no part of what is computed with it.
  if (!From || (F.IsRemote && !From->IsStrong) ||
      Code.symbol(Holder ? Holder : F.From).is(Symbol::IsLock))
    return;
  Taint T = *From;
  SymbolId Pointer = Code.pointerTo(F.To);
  const Symbol &To = Code.symbol(Pointer ? Pointer : F.To);
  bool IsOnlySource = Release.updatesOf(F.To) <= 1;
  bool Reaches =
      To.Kind == Symbol::Function
          ? IsOnlySource && (T.IsStrong || !Code.symbol(F.From).isLocal())
          : T.IsStrong || To.Kind == Symbol::Local;
  T.IsStrong &=
      IsOnlySource && To.Id && To.Kind != Symbol::Parameter && !F.IsRemote;
  T.IsPassedIn |= To.Kind == Symbol::Parameter;

  if (Reaches && !((T.IsPassedIn || T.IsOfSome) && To.Kind == Symbol::Function))
    add(F.To, T);
}

Taint Taints::make(SymbolId Id, Taint::Cause By, bool IsStrong,
                   const Twine &Why) {
  Texts.push_back(Why.str());
  return {By, IsStrong, static_cast<unsigned>(Texts.size() - 1), Id};
}

void Taints::add(SymbolId Id, Taint T) {
  auto [Entry, IsNew] = Tainted.try_emplace(Id, T);
  Taint &Old = Entry->second;
  if (!IsNew && std::tuple(!T.IsOfSome, T.By, T.IsStrong) <=
                    std::tuple(!Old.IsOfSome, Old.By, Old.IsStrong))
    return;
  Old = T;
  Grew = true;
  // Where only a name is known, it may mean this. A name such as size() is
  // every container's.
  if (const Symbol &S = Code.symbol(Id);
      S.Kind != Symbol::AnyNamed && !S.isLocal() && !S.is(Symbol::System) &&
      (T.IsStrong || S.Kind != Symbol::Function || traitsOfName(S.Name)) &&
      !Code.file(S.File).IsConsumer && Code.symbol(anyNamed(S.Name)).Id)
    add(anyNamed(S.Name), {T.By, false, T.Why, T.Origin});
}

const Taint *Taints::of(SymbolId Id) const {
  auto Found = Tainted.find(Id);
  return Found == Tainted.end() ? nullptr : &Found->second;
}

const Taint *Taints::gateAround(SymbolId Condition) const {
  auto Found = Gated.find(Condition);
  return Found == Gated.end() ? nullptr : &Found->second;
}

ArrayRef<SymbolId> Taints::writersOf(SymbolId Id) const {
  auto Found = Writers.find(Id);
  return Found == Writers.end() ? ArrayRef<SymbolId>() : Found->second;
}

} // namespace assert_tidy
