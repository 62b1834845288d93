#include "fix/Conversion.h"
#include "facts/Survey.h"

namespace assert_tidy {

void Conversion::redraft(FileState &State) const {
  auto Applied = [&](const Finding &F) { return isApplied(F); };
  withdrawOrphans(State.Findings, Applied);
  State.Edited = Draft::of(*State.File, State.Findings, Applied);
}

std::map<std::string, const Project *> Conversion::missingRuntimes() const {
  std::map<std::string, const Project *> Result;
  for (const auto &[S, State] : States)
    if (llvm::any_of(State.Findings,
                     [&](const Finding &F) {
                       return isApplied(F) && F.Preferred->NeedsRuntime;
                     }) &&
        !hasRuntime(S->RuntimeDir))
      Result[S->RuntimeDir] = S->Home;
  return Result;
}

static std::vector<CompileError> readPass(const Conversion &C, Pass &P,
                                          Survey &Seen) {
  const Unit &U = *P.Command;
  const LoadedFile *Main = C.Files.find(U.File);
  // The CUDA checks read every function, and a throw depends on its callers.
  bool IsCuda = U.isCuda() || P.MayWaitForDevice;
  bool MayThrow = U.isCxx() &&
                  !llvm::is_contained(U.Flags, "-fno-exceptions") && Main &&
                  Main->Target && Main->Target->Config->Exceptions;
  std::vector<CompileError> Errors =
      parse(C.Files,
            {&U, false, P.HostSide, P.Preamble, IsCuda ? nullptr : &C.Bodies,
             MayThrow},
            [&](const ParsedUnit &Parsed) {
              Seen = survey(Parsed.AST, Parsed.PP, Parsed.Subjects,
                            /*Partial=*/false);
              P.Includes.clear();
              P.Alive.clear();
              for (const auto &[S, Read] : Seen) {
                P.Includes.push_back(S);
                for (auto [Site, Where] : llvm::zip(S->Calls, Read.Contexts)) {
                  if (Where && !Where->IsDead)
                    P.Alive.insert({S, Site.At.Offset});
                  if (Where && Where->IsDependent)
                    P.WithDependentSites.insert(S);
                }
              }
              for (const Place &At : Parsed.Expansions)
                if (const Call *Site = callAt(*At.In, At.Offset);
                    Site && At.In->File->inDirective(Site->Name)) {
                  P.Alive.insert({At.In, At.Offset});
                  if (U.isCxx())
                    P.WithDependentSites.insert(At.In);
                }
            });
  // A throw in device code is an error, but one that is there to be fixed.
  llvm::erase_if(Errors, [&](const CompileError &E) {
    return llvm::any_of(E.Places, [&](const Place &At) {
      return Seen.contains(At.In) &&
             llvm::any_of(Seen[At.In].Cuda, [&](const CudaSite &Site) {
               return Site.Kind == CudaSite::Throw &&
                      Site.Offset <= At.Offset && At.Offset <= Site.Last;
             });
    });
  });
  return Errors;
}

/// Parsing every body is slow, so only the largest few includers of a file do.
static void chooseInstantiatingPasses(std::vector<Pass> &Passes) {
  constexpr unsigned PassesPerFile = 3;
  llvm::DenseMap<const SourceFile *, unsigned> Covered;
  for (Pass &P : Passes) {
    P.Instantiates =
        llvm::any_of(P.WithDependentSites, [&](const SourceFile *S) {
          return Covered[S] < PassesPerFile;
        });
    for (const SourceFile *S : P.WithDependentSites)
      Covered[S] += P.Instantiates;
  }
}

void readSites(Conversion &C, ArrayRef<PlannedUnit> Units, Preambles &Shared,
               Workspace &Space) {
  for (const PlannedUnit &U : Units) {
    C.Passes.push_back({U.Command, /*HostSide=*/false, U.MayWaitForDevice});
    if (U.HasTwoSides)
      C.Passes.push_back({U.Command, /*HostSide=*/true, true});
  }
  std::mutex Lock;
  Survey All;
  llvm::DenseSet<const SourceFile *> InBrokenUnit;
  C.Pool.run("Reading  ", C.Passes.size(), [&](size_t I) {
    Pass &P = C.Passes[I];
    Survey Seen;
    P.Preamble = Shared.pathFor(*P.Command, P.HostSide);
    std::vector<CompileError> Errors = readPass(C, P, Seen);
    // Headers that the unit does not include may clash with its names.
    if (!Errors.empty() && !std::exchange(P.Preamble, "").empty())
      Errors = readPass(C, P, Seen);
    std::lock_guard Guard(Lock);
    if (Errors.empty()) {
      for (const auto &[S, Read] : Seen)
        All[S].add(Read);
      return;
    }
    Space.fail(relativePath(P.Command->File, Space.workingDir()) +
               " does not compile: " + Errors.front().Location + ": " +
               Errors.front().Message);
    InBrokenUnit.insert(P.Includes.begin(), P.Includes.end());
    if (const LoadedFile *Main = C.Files.find(P.Command->File);
        Main && Main->Target)
      InBrokenUnit.insert(&*Main->Target);
    P.Includes.clear();
  });

  chooseInstantiatingPasses(C.Passes);

  for (const LoadedFile *File : C.Files.targets()) {
    const SourceFile *S = &*File->Target;
    Readings Seen = All.lookup(S);
    Seen.WillBeVerified = true;
    FileState State = {File, C.Files.review(*File, Seen)};
    if (State.Findings.empty())
      continue;
    if (InBrokenUnit.contains(S) &&
        !(Seen.Parsed && isIncluded(kindOf(S->File->Path))))
      for (Finding &F : State.Findings)
        F.withdraw("its file does not compile, so no fix can be verified");
    C.States.insert({S, std::move(State)});
  }
  for (auto &[S, State] : C.States)
    C.redraft(State);
}

} // namespace assert_tidy
