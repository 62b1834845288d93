#include "program/Fallback.h"
#include "llvm/ADT/DenseSet.h"

namespace assert_tidy {

static llvm::DenseSet<SymbolId> readsOf(ArrayRef<const Body *> Bodies) {
  llvm::DenseSet<SymbolId> Reads;
  for (const Body *B : Bodies)
    for (const Read &R : B->Reads)
      Reads.insert(R.Name);
  return Reads;
}

/// Whether a call on the way changes what the condition read, so that the later
/// test is of something else.
static bool isOutdated(const Program &Code, const SiteFacts &Site,
                       const Recovery &Found) {
  if (Found.After.empty())
    return false;
  llvm::DenseSet<SymbolId> Reads =
      readsOf(Code.reach(Site.Condition, runsInRelease));
  return llvm::any_of(Found.After, [&](SymbolId Function) {
    bool Changes = false;
    Code.forEachCallee({Function, {}, CallSite::Virtual}, [&](SymbolId Callee) {
      // What it does to objects that it was not handed is another matter.
      auto OnItsArguments = [](const Body &B, const CallSite &Call) {
        return runsInRelease(B, Call) &&
               llvm::any_of(Call.Arguments, [](const CallSite::Argument &A) {
                 return A.Passed.From <= SharedRoot;
               });
      };
      Changes =
          Changes ||
          llvm::any_of(Code.reach(Callee, OnItsArguments), [&](const Body *B) {
            return llvm::any_of(B->Writes, [&](const Write &W) {
              return W.Target.From <= SharedRoot &&
                     Reads.contains(W.Target.Name);
            });
          });
    });
    return Changes;
  });
}

static std::string whyOwnFailureIsHandled(const Program &Code,
                                          const SiteFacts &Site) {
  constexpr StringRef Manners[] = {
      "release builds go on past the failure, and callers may rely on that",
      "release builds test the same condition and handle its failure",
      "release builds return the failure to the caller",
      "release builds clamp the value",
      "release builds throw an exception of their own",
      "it follows a pointer that release builds go on to test for null",
      "no compiler saw the condition, and release builds may go on past it",
      "no compiler saw the condition, and release builds may handle it"};
  for (const Recovery &Found : Site.Recoveries)
    if (!isOutdated(Code, Site, Found))
      return (Manners[Found.How] + " " + Code.cite(Site.UsedIn, Found.Line))
          .str();

  for (const ParameterValues &Passed : Site.HandsOn)
    for (const Body *Callee : Code.bodiesOf(Passed.Function))
      for (const ParameterValues &Refused : Callee->Refuses)
        if (Refused.Index == Passed.Index && Refused.Low <= Passed.High &&
            Passed.Low <= Refused.High)
          return "release builds pass the value to " + Code.nameOf(Callee->Id) +
                 ", which handles the failure " +
                 Code.cite(Callee->File, Refused.Line);

  // The debug form, in which the condition was read, lacks these tests.
  for (const Body *Around : Code.bodiesOf(Site.Function))
    for (const Gate &Test : Around->Gates)
      if (Site.Is == SiteFacts::On && Test.At.In == Form::Release &&
          Test.At.Line >= Site.Line)
        for (SymbolId Id : Test.Reads)
          if (readsOf(Code.bodiesOf(Site.Condition)).contains(Id))
            return "release builds have a test of their own for " +
                   Code.nameOf(Id) + " " +
                   Code.cite(Around->File, Test.At.Line);
  return "";
}

std::string whyHandled(const Program &Code, const SiteFacts &Site) {
  if (std::string Why = whyOwnFailureIsHandled(Code, Site);
      !Why.empty() || !Site.MayCrash)
    return Why;
  // An earlier assert may be what makes this condition safe to run.
  llvm::DenseSet<SymbolId> Reads = readsOf(Code.bodiesOf(Site.Condition));
  for (const Body *Around : Code.bodiesOf(Site.Function))
    for (const CallSite &Call : Around->Calls) {
      const SiteFacts *Earlier =
          Call.How == CallSite::Condition ? Code.siteOf(Call.Callee) : nullptr;
      if (!Earlier || Earlier->UsedAt >= Site.UsedAt)
        continue;
      auto IsLater = [&](const auto &Found) { return Found.Line >= Site.Line; };
      if ((llvm::any_of(Earlier->Recoveries, IsLater) ||
           llvm::any_of(Earlier->HandsOn, IsLater)) &&
          llvm::any_of(readsOf(Code.bodiesOf(Call.Callee)),
                       [&](SymbolId Id) {
                         return Reads.contains(Id) &&
                                Code.symbol(Id).Kind != Symbol::Function;
                       }) &&
          !whyOwnFailureIsHandled(Code, *Earlier).empty())
        return "it may crash where an earlier assert fails " +
               Code.cite(Earlier->UsedIn, Earlier->Line) +
               ", and release builds handle that";
    }
  return "";
}

} // namespace assert_tidy
