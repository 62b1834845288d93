#include "fix/Conversion.h"
#include "remedy/Includes.h"
#include "clang/AST/Stmt.h"

namespace assert_tidy {
namespace {

/// Why each of some fixes must go.
using Verdicts = llvm::DenseMap<const Finding *, std::string>;
using Drafts = llvm::DenseMap<const SourceFile *, Draft>;

/// The files with edits that the pass includes.
std::vector<const FileState *> editedIn(const Conversion &C, const Pass &P) {
  std::vector<const FileState *> Edited;
  for (const SourceFile *S : P.Includes)
    if (auto State = C.States.find(S);
        State != C.States.end() && !State->second.Edited.Edits.empty())
      Edited.push_back(&State->second);
  return Edited;
}

class PassVerifier {
public:
  PassVerifier(const Conversion &C, const Pass &P, ArrayRef<NewFile> Runtime)
      : C(C), P(P), Runtime(Runtime), Edited(editedIn(C, P)) {}

  Verdicts run() {
    Verdicts Dead;
    auto FindDead = [&](const ParsedUnit &Parsed) { Dead = findDead(Parsed); };
    Preamble = canUsePreamble() ? P.Preamble : "";
    std::vector<CompileError> Errors = compile(nullptr, FindDead);
    // The unit may select libc's features itself, ahead of its includes.
    if (!Errors.empty() && !std::exchange(Preamble, "").empty())
      Errors = compile(nullptr, FindDead);
    if (Errors.empty())
      return Dead;

    Verdicts Broken;
    for (const CompileError &E : Errors)
      for (const Place &At : E.Places)
        if (const Finding *F = fixAt(At)) {
          Broken.try_emplace(F, reasonFor(E));
          break;
        }
    if (!Broken.empty())
      return Broken;
    // The errors are elsewhere. They were there before, or some fix causes
    // them.
    for (const CompileError &E : errorsWith({}))
      Known.insert(E.Message);
    if (const CompileError *E = firstNew(Errors)) {
      std::vector<const Finding *> All;
      for (const FileState *State : Edited)
        for (const Draft::Span &S : State->Edited.Spans)
          All.push_back(S.Fixed);
      bisect(All, *E, Broken);
    }
    return Broken.empty() ? Dead : Broken;
  }

private:
  static std::string reasonFor(const CompileError &E) {
    return "the fix does not compile under NDEBUG: " + E.Message;
  }

  /// The precompiled header would supply what a debug-only #include does not.
  bool canUsePreamble() const {
    return llvm::none_of(Edited, [&](const FileState *State) {
      const Source &File = State->File->Tokens;
      return llvm::any_of(includesOf(File), [&](const Include &I) {
        return I.isAngled() && C.Files.macros().inDebugArm(File, I.Line.Begin);
      });
    });
  }

  /// With the conversion's own drafts, unless `Instead` is given.
  std::vector<CompileError>
  compile(const Drafts *Instead,
          llvm::function_ref<void(const ParsedUnit &)> Visit) const {
    auto DraftOf = [&](const SourceFile &S) -> const Draft * {
      if (!Instead)
        return draftOf(&S);
      auto Found = Instead->find(&S);
      return Found == Instead->end() ? nullptr : &Found->second;
    };
    bool AllBodies =
        P.Instantiates || P.MayWaitForDevice || P.Command->isCuda();
    return parse(C.Files,
                 {P.Command, true, P.HostSide, Preamble,
                  AllBodies ? nullptr : &C.Bodies, false, DraftOf, Runtime},
                 Visit);
  }

  std::vector<CompileError> errorsWith(ArrayRef<const Finding *> Fixes) const {
    llvm::DenseSet<const Finding *> Chosen(Fixes.begin(), Fixes.end());
    Drafts Texts;
    for (const FileState *State : Edited)
      Texts[&*State->File->Target] =
          Draft::of(*State->File, State->Findings,
                    [&](const Finding &F) { return Chosen.contains(&F); });
    return compile(&Texts, [](const ParsedUnit &) {});
  }

  const CompileError *firstNew(ArrayRef<CompileError> Errors) const {
    const CompileError *E = llvm::find_if(Errors, [&](const CompileError &E) {
      return !Known.contains(E.Message);
    });
    return E == Errors.end() ? nullptr : E;
  }

  /// `Fixes` together cause `Error`.
  void bisect(ArrayRef<const Finding *> Fixes, const CompileError &Error,
              Verdicts &Broken) const {
    size_t Before = Broken.size();
    if (Fixes.size() > 1)
      for (ArrayRef Half : {Fixes.take_front(Fixes.size() / 2),
                            Fixes.drop_front(Fixes.size() / 2)})
        if (std::vector<CompileError> Errors = errorsWith(Half);
            const CompileError *E = firstNew(Errors))
          bisect(Half, *E, Broken);
    if (Broken.size() == Before)
      for (const Finding *F : Fixes)
        Broken[F] = reasonFor(Error);
  }

  const Draft *draftOf(const SourceFile *S) const {
    auto State = C.States.find(S);
    return State == C.States.end() ? nullptr : &State->second.Edited;
  }

  const Finding *fixAt(Place At) const {
    const Draft *D = draftOf(At.In);
    const Draft::Span *S = D ? D->spanAt(At.Offset) : nullptr;
    return S ? S->Fixed : nullptr;
  }

  /// For a place within a fix.
  bool isAmongArguments(Place At) const {
    const Draft &D = *draftOf(At.In);
    return D.Text.find('(', D.spanAt(At.Offset)->Begin) < At.Offset;
  }

  /// The checks that ran in the debug form, and do not in the release form.
  Verdicts findDead(const ParsedUnit &Parsed) const {
    llvm::DenseSet<const Finding *> Alive;
    for (const Place &At : Parsed.Expansions)
      if (const Finding *F = fixAt(At);
          F && At.In->File->inDirective(At.In->File->tokenAt(F->Offset)))
        Alive.insert(F);
    Bodies Code(Parsed.AST, Parsed.Subjects);
    for (const Node &N : Code.nodes()) {
      Place At = N.End == &N + 1 ? Code.placeOf(N.S->getBeginLoc()) : Place();
      const Finding *F = At.In ? fixAt(At) : nullptr;
      // An empty macro leaves nodes too, so one of its arguments must be seen.
      if (F && !Alive.contains(F) &&
          (F->Preferred->Kind == Remedy::Unreachable || isAmongArguments(At)) &&
          !Code.isRuledOut(N).value_or(false))
        Alive.insert(F);
    }
    Verdicts Dead;
    for (const FileState *State : Edited)
      for (const Draft::Span &S : State->Edited.Spans)
        if (!Alive.contains(S.Fixed) &&
            S.Fixed->Preferred->Kind != Remedy::StaticAssert &&
            P.Alive.contains({&*State->File->Target, S.Fixed->Offset}))
          Dead[S.Fixed] = "the check would not run under NDEBUG, so a rewrite "
                          "would check nothing";
    return Dead;
  }

  const Conversion &C;
  const Pass &P;
  ArrayRef<NewFile> Runtime;
  StringRef Preamble;
  std::vector<const FileState *> Edited;
  /// The errors of the release build before any fix.
  llvm::StringSet<> Known;
};

} // namespace

void verify(Conversion &C) {
  std::vector<NewFile> Runtime;
  for (const auto &[Folder, Home] : C.missingRuntimes())
    llvm::append_range(Runtime, runtimeFiles(Folder, *Home));

  auto All = llvm::make_pointer_range(std::as_const(C.Passes));
  std::vector<const Pass *> Pending(All.begin(), All.end());
  // One error can hide another, so a unit is done only when it objects to none.
  while (true) {
    llvm::erase_if(Pending,
                   [&](const Pass *P) { return editedIn(C, *P).empty(); });
    if (Pending.empty())
      return;
    std::vector<Verdicts> Results(Pending.size());
    C.Pool.run("Verifying", Pending.size(), [&](size_t I) {
      Results[I] = PassVerifier(C, *Pending[I], Runtime).run();
    });

    Verdicts Merged;
    std::vector<const Pass *> Again;
    for (auto [P, Result] : llvm::zip(Pending, Results)) {
      Merged.insert(Result.begin(), Result.end());
      if (!Result.empty())
        Again.push_back(P);
    }
    for (auto &[S, State] : C.States) {
      bool Changed = false;
      for (Finding &F : State.Findings)
        if (auto Verdict = Merged.find(&F); Verdict != Merged.end()) {
          F.withdraw(Verdict->second);
          Changed = true;
        }
      if (Changed)
        C.redraft(State);
    }
    Pending = std::move(Again);
  }
}

} // namespace assert_tidy
