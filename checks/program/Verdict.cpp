#include "program/Verdict.h"
#include "program/Fallback.h"
#include "program/LaunchErrors.h"

namespace assert_tidy {

static std::vector<Facts> completed(std::vector<Facts> Parsed,
                                    ArrayRef<FileText> Files,
                                    const MacroTable &Macros) {
  Facts Guessed = guessSites(Files, Macros, Parsed);
  Parsed.push_back(std::move(Guessed));
  return Parsed;
}

/// Adds another expansion of the same site. Whatever is safest wins.
static void merge(Surroundings &Into, const Surroundings &Other) {
  // The lesser of two texts, so that the order of merging does not show.
  Into.CanSpellThrow &= Other.CanSpellThrow && Into.Function == Other.Function;
  Into.Function = std::min(Into.Function, Other.Function);
  if (std::tie(Other.BlamesCaller, Other.Evidence) <
      std::tie(Into.BlamesCaller, Into.Evidence))
    Into.Evidence = Other.Evidence;
  Into.IsDevice |= Other.IsDevice;
  Into.IsConstexpr |= Other.IsConstexpr;
  Into.IsBeforeCxx11 |= Other.IsBeforeCxx11;
  Into.HasPlainOperators &= Other.HasPlainOperators;
  Into.NeedsNoCleanUp &= Other.NeedsNoCleanUp;
  Into.IsAboutState &= Other.IsAboutState;
  Into.IsAboutSystem &= Other.IsAboutSystem;
  Into.TestsPointer &= Other.TestsPointer;
  Into.InLoop |= Other.InLoop;
  Into.IsPublic |= Other.IsPublic;
  Into.StaticAssertNeedsMessage |= Other.StaticAssertNeedsMessage;
  Into.IsCxx &= Other.IsCxx;
  Into.InBlock &= Other.InBlock;
  Into.BlamesCaller &= Other.BlamesCaller;
  Into.ChecksIndex &= Other.ChecksIndex;
  Into.Constant = std::min(Into.Constant, Other.Constant);
  Into.MessageJoiner = std::max(Into.MessageJoiner, Other.MessageJoiner);
  llvm::erase_if(Into.Operands, [&](const Operand &O) {
    return !llvm::is_contained(Other.Operands, O);
  });
}

Judge::Judge(std::vector<Facts> Parsed, ArrayRef<FileText> Files,
             const MacroTable &Macros, bool IsWhole, const Digest *Elsewhere)
    : Code(completed(std::move(Parsed), Files, Macros), IsWhole, Elsewhere),
      Changes(Code), State(Code, Changes, findUnseenUses(Files, Macros)),
      Work(Code), Loops(Code), Throws(Code, Files), Returns(Code) {
  for (const Body *B : Code.bodies())
    if (B->IsDevice)
      OnDevice.mark(B->Id);
  Code.spreadToCallees(OnDevice, [&](const Body &, const CallSite &Call) {
    return Call.How != CallSite::Implicit &&
           (Code.symbol(Call.Callee).Name == "lambda" ||
            llvm::any_of(Code.bodiesOf(Call.Callee),
                         std::mem_fn(&Body::IsConstexpr)));
  });
}

Objection Judge::objectionTo(const SiteFacts &Site, const Call &C,
                             std::vector<SiteRef> &Needs) const {
  std::string Here = " " + Code.cite(Site.UsedIn, Site.Line);

  if (Site.IsNested)
    return {reason::NoRuntime, "the file is included inside a namespace, class "
                               "or function, where an #include cannot stand"};
  if (StringRef Why = State.whyGated(Site); !Why.empty())
    return {reason::Dropped,
            "the test around it depends on the build: " + Why.str()};
  if (!Site.VaryingMacro.empty())
    return {reason::DebugState,
            quote(Site.VaryingMacro) +
                " in the condition differs between debug and release builds" +
                Here};
  if (StringRef Why = State.why(Site.Condition); !Why.empty())
    return {reason::DebugState, Why.str()};
  if (StringRef Why = State.whyDoubtful(Site.Condition); !Why.empty())
    return {reason::MaybeDebugState, Why.str()};
  if (llvm::any_of(Code.bodiesOf(Site.Function), std::mem_fn(&Body::HasErrors)))
    return {reason::DoesNotCompile,
            "Clang cannot compile the function around it" + Here};

  Objection OnOthers;
  for (const auto &[Condition, Written] : State.writersFor(Site.Condition))
    if (const SiteFacts *Writer = Code.siteOf(Condition)) {
      Needs.push_back({Code.file(Writer->File).Path, Writer->Offset});
      if (!OnOthers)
        OnOthers = {reason::SideEffect,
                    "it reads " + Written + ", which another assert changes " +
                        Code.cite(Writer->UsedIn, Writer->Line)};
    }
  // What a test does with the library's macro is the test's own business.
  if (Code.file(Site.UsedIn).IsConsumer)
    return OnOthers;
  if (Site.Is == SiteFacts::Off)
    return {reason::OptIn,
            quote(C.At.Name) + " is off in debug builds too" +
                (Site.DefinedAt.empty() ? "" : " (" + Site.DefinedAt + ")") +
                ", so its failure may be harmless; --debug-db names a build "
                "that has it on"};
  if (StringRef Why = Changes.why(Site.Condition); !Why.empty())
    return {reason::SideEffect,
            "it has a side effect, which release builds skip today: " +
                Why.str()};
  if (OnOthers)
    return OnOthers;
  if (Site.Where.Constant == Surroundings::True)
    return {};
  if (std::string Why = whyHandled(Code, Site); !Why.empty())
    return {reason::Handled, Why};
  if (StringRef Why = Work.whyCostly(Site.Condition); !Why.empty())
    return {reason::Costly, "release builds would pay for it: " + Why.str()};
  if (StringRef Why = Work.whyUnknown(Site.Condition); !Why.empty())
    return {reason::Unseen, "its cost and effects are not known: " + Why.str()};
  return {};
}

void Judge::judgeThrow(SymbolId Point, Verdict &V) const {
  StringRef Harm = Throws.whyHarmful(Point), Doubt = Throws.whyUnknown(Point);
  if (!Harm.empty() &&
      (V.NoThrow.empty() || std::exchange(V.MayOfferThrow, false)))
    V.NoThrow = Harm;
  if (!Doubt.empty() && V.NoThrow.empty())
    std::tie(V.NoThrow, V.MayOfferThrow) = std::pair(Doubt, true);
}

Verdict Judge::of(const SourceFile &File, const Call &C) const {
  Verdict V;
  ArrayRef<const SiteFacts *> All = Code.sitesAt(File.path(), C.At.Offset);
  // An expansion that release builds drop is no concern while another remains.
  auto Live = llvm::to_vector(llvm::make_filter_range(
      All, [](const SiteFacts *Site) { return Site->DroppedBy.empty(); }));
  // Nor is one by a user's own definition, which a fix leaves in force.
  if (!llvm::all_of(Live, std::mem_fn(&SiteFacts::IsOverridden)))
    llvm::erase_if(Live, std::mem_fn(&SiteFacts::IsOverridden));
  V.IsCompiled = llvm::any_of(All, std::mem_fn(&SiteFacts::Function));
  if (Live.empty()) {
    StringRef By = All.empty() ? "#if" : StringRef(All.front()->DroppedBy);
    V.Where = All.empty() ? Surroundings() : All.front()->Where;
    V.Against = {reason::Dropped, (By == "#if" ? "an #if" : quote(By)) +
                                      " leaves it out of release builds, so a "
                                      "rewrite would check nothing there"};
    return V;
  }
  V.Where = Live.front()->Where;
  bool InMacro = File.Tokens.inDirective(C.Name);
  if (InMacro || !V.IsCompiled)
    V.NoThrow =
        InMacro ? "it is in a macro's body" : "no configuration compiles it";
  for (const SiteFacts *Site : Live) {
    merge(V.Where, Site->Where);
    V.Where.IsDevice |= OnDevice.has(Site->Function);
    judgeThrow(Site->Condition, V);
    V.Points.push_back(Site->Condition);
    V.IsHot |= Loops.isHot(Site->Condition);
    V.Instructions =
        std::max(V.Instructions, Loops.instructionsOf(Site->Condition));
    if (!Site->Macros.empty() && !llvm::is_contained(V.Macros, Site->Macros))
      V.Macros.push_back(Site->Macros);
    if (Objection Found = objectionTo(*Site, C, V.Needs);
        Found.Code.Leaves > V.Against.Code.Leaves)
      V.Against = std::move(Found);
  }
  // What changes only debug state is missed by nobody.
  V.HasEffect = V.Against.Code.Name == reason::SideEffect.Name &&
                llvm::any_of(Live, [&](const SiteFacts *Site) {
                  return !Changes.why(Site->Condition).empty();
                });
  V.IsProjectsMacro =
      V.IsCompiled && llvm::all_of(Live, [](const SiteFacts *Site) {
        return !Site->Function || Site->IsProjectsMacro;
      });
  V.MayLeave =
      V.Where.NeedsNoCleanUp && llvm::none_of(Live, [&](const SiteFacts *Site) {
        return Throws.isHolding(Site->Condition);
      });
  if (V.Where.BlamesCaller && V.MayLeave && !InMacro)
    V.Refuses = Returns.refusalOf(Live.front()->Function, File.config());
  if (V.Refuses)
    V.NoReturn = Returns.whyUnread(Live.front()->Function);
  if (!V.Against && InMacro && !Code.isWhole() &&
      isIncluded(kindOf(File.path())))
    V.Against = {reason::Unseen, "other files may use the macro that holds it, "
                                 "and only 'assert-tidy fix' reads them"};
  if (V.Where.MessageJoiner == Surroundings::Unknown)
    V.Where.MessageJoiner = Code.named("operator&&").empty()
                                ? Surroundings::BuiltIn
                                : Surroundings::Overloaded;
  return V;
}

std::vector<std::pair<const Flaw *, Verdict>>
Judge::flawsIn(const SourceFile &File) const {
  auto FateOf = [&](const Flaw &F) {
    return F.Unchecked.LeavesError
               ? std::max(F.Unchecked.Later,
                          fateInCallers(Code, F.Function, F.Where.IsPublic))
               : LaunchError::Unread;
  };
  std::vector<const Flaw *> All = Code.flawsIn(File.path());
  llvm::erase_if(All, [&](const Flaw *F) {
    return (F->OnlyOnDevice && !F->Where.IsDevice &&
            !OnDevice.has(F->Function)) ||
           FateOf(*F) == LaunchError::Read;
  });
  // Of several readings of one place, the most cautious comes first.
  llvm::sort(All, [](const Flaw *A, const Flaw *B) {
    return std::tie(A->Offset, B->NoFix) < std::tie(B->Offset, A->NoFix);
  });
  std::vector<std::pair<const Flaw *, Verdict>> Result;
  for (const Flaw *F : All) {
    if (Result.empty() || Result.back().first->Offset != F->Offset) {
      Verdict &V = Result.emplace_back(F, Verdict()).second;
      V.Where = F->Where;
      V.Where.IsDevice |= F->OnlyOnDevice;
      V.IsCompiled = true;
      if (!F->NoFix.empty())
        V.Against = {reason::Shape, F->NoFix};
      else if (FateOf(*F) == LaunchError::SometimesRead)
        V.Against = {reason::Handled, "other paths do read the error, and a "
                                      "check here would take it from them"};
      V.MayLeave = !Throws.isHolding(F->Point);
    }
    judgeThrow(F->Point, Result.back().second);
    Result.back().second.Points.push_back(F->Point);
  }
  return Result;
}

Digest Judge::digest() const {
  Digest D;
  llvm::StringMap<unsigned> Indices = {{"", 0}};
  auto Intern = [&](StringRef Why) {
    auto [Entry, IsNew] = Indices.try_emplace(Why, D.Reasons.size());
    if (IsNew)
      D.Reasons.push_back(Why.str());
    return Entry->second;
  };
  for (const Symbol *S : Code.symbols()) {
    if (S->isLocal() || S->is(Symbol::System) ||
        Code.isUnknown({S->Id, {}, CallSite::Virtual}))
      continue;
    Digest::Entry E = {S->Id, {}, 0};
    auto Note = [&](Digest::Question Q, StringRef Why) {
      E.Answers[Q] = E.Answers[Q] ? E.Answers[Q] : Intern(Why);
    };
    Note(Digest::Throws, Throws.whyHarmful(S->Id));
    Code.forEachCallee({S->Id, {}, CallSite::Virtual}, [&](SymbolId Id) {
      for (StringRef Why : {State.why(Id), State.whyDoubtful(Id)})
        Note(Digest::DebugState, Why);
      for (StringRef Why : {Work.whyCostly(Id), Work.whyUnknown(Id)})
        Note(Digest::Cost, Why);
      Note(Digest::Effects, Changes.why(Id));
      E.Changes |= Changes.changedBy(Id).Any |
                   uint32_t(Changes.changedBy(Id).Whole) << 16;
    });
    D.Entries.push_back(E);
  }
  llvm::sort(D.Entries, [](const Digest::Entry &A, const Digest::Entry &B) {
    return A.Id < B.Id;
  });
  return D;
}

} // namespace assert_tidy
