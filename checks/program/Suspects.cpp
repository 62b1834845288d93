#include "program/Suspects.h"
#include "facts/NamedTraits.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

/// Debug code is suspected of whatever it touches nearby. An option is more
/// likely a feature or a platform, so it must also be the only arm that does
/// such a thing.
static std::optional<Suspect::Doubt> doubtOf(const UnseenUse &Use,
                                             const Symbol &S,
                                             const Program &Code,
                                             const ReleaseCode &Release) {
  StringRef Path = Code.file(S.File).Path;
  bool IsNear = llvm::sys::path::stem(Path) == llvm::sys::path::stem(Use.Path),
       IsIdle = !Release.updatesOf(S.Id);
  bool IsExtra = !Use.HasAlternative;
  auto If = [](bool Holds, Suspect::Doubt How) {
    return Holds ? std::optional(How) : std::nullopt;
  };
  if (S.is(Symbol::Constant) && !Use.IsAssigned)
    return std::nullopt;
  if (S.isLocal() || Use.Scope.First)
    return If(
        S.isLocal() && Path == Use.Path && Use.Scope.First <= S.Line &&
            S.Line <= Use.Scope.Last &&
            (Use.IsDebug || (IsExtra && IsIdle &&
                             (Use.IsAssigned || S.Kind == Symbol::Local))),
        Suspect::Changed);
  if (S.Kind == Symbol::Function && Use.IsAssigned)
    return Use.IsDebug
               ? If(IsNear || Code.bodiesOf(S.Id).empty(), Suspect::Defined)
               : If(!IsExtra && IsNear &&
                        llvm::any_of(Code.bodiesOf(S.Id),
                                     [](const Body *B) {
                                       return B->Reads.empty() &&
                                              B->Calls.empty();
                                     }),
                    Suspect::Switched);
  if (S.Kind == Symbol::Function)
    return If((Use.IsDebug || (IsExtra && !Code.isCalled(S.Id))) &&
                  (IsNear || (Code.named(Use.Name).size() == 1 &&
                              // Standard containers have that name too.
                              (Use.IsDebug || !soundsLikeMutator(Use.Name)))),
              Suspect::Called);
  if (Use.IsDebug)
    return If(IsNear || (IsIdle && (S.Kind == Symbol::Global ||
                                    Code.named(Use.Name).size() == 1)),
              Suspect::Changed);
  if (!IsExtra)
    return If(IsNear && IsIdle && Use.IsAssigned, Suspect::Switched);
  return If((IsNear && Use.IsAssigned) ||
                (IsIdle && (IsNear || S.Kind == Symbol::Global)),
            Suspect::Changed);
}

/// A function that the program does not have is taken to change its first
/// argument, as memset does, or its receiver.
static bool mayChangeArgument(const UnseenUse &Use, const Program &Code,
                              const Effects &Changes) {
  bool IsKnown = false;
  for (const Symbol *Callee : Code.named(Use.HandedTo)) {
    if (Code.bodiesOf(Callee->Id).empty())
      continue;
    IsKnown = true;
    if (Changes.changedBy(Callee->Id).Any >> Use.As & 1)
      return true;
  }
  return Use.As == ThisRoot
             ? !IsKnown || Code.named(Use.HandedTo).size() > 1
             : !IsKnown && Use.As == 0 && !isAllCaps(Use.HandedTo) &&
                   !Use.HandedTo.contains("print");
}

SmallVector<Suspect, 2> suspectsOf(const UnseenUse &Use, const Program &Code,
                                   const Effects &Changes,
                                   const ReleaseCode &Release) {
  SmallVector<Suspect, 2> Found;
  if (!Use.IsAssigned && !Use.HandedTo.empty() &&
      !mayChangeArgument(Use, Code, Changes))
    return Found;
  // A condition of which there are only tokens knows it by its name.
  if (Use.IsDebug && Code.symbol(Use.Id).Id &&
      (Use.IsAssigned || Use.Scope.First))
    Found.push_back({Suspect::Changed, Use.Id});
  for (const Symbol *S : Code.named(Use.Name))
    if (std::optional<Suspect::Doubt> How = doubtOf(Use, *S, Code, Release))
      Found.push_back({*How, S->Id});
  return Found;
}

} // namespace assert_tidy
