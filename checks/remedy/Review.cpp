#include "remedy/Review.h"
#include "remedy/DeadCasts.h"
#include "remedy/Obstacles.h"
#include "remedy/RemedyTable.h"
#include "remedy/StatusChecks.h"
#include "scan/Suppressions.h"
#include "scan/WordSearch.h"
#include "tokens/Enclosing.h"

namespace assert_tidy {
namespace {

/// The definitions that one unit has of a site's macros.
class UnitMacros {
public:
  explicit UnitMacros(StringRef Definitions)
      : Text(Definitions),
        Tokens(llvm::expectedToStdOptional(Source::lex("", Text))
                   .value_or(llvm::cantFail(Source::lex("", "")))),
        Table(std::vector<const Source *>{&Tokens}) {}

  std::string Text;
  Source Tokens;
  MacroTable Table;
};

/// Whether an #if shows that some build of the file has exceptions off, so that
/// only the runtime's macros compile in every build.
bool mayLackExceptions(const Source &File) {
  return llvm::any_of(File.arms(), [&](const Arm &A) {
    return File.bytes(A.Directive).contains_insensitive("exception");
  });
}

class Reviewer {
public:
  Reviewer(const SourceFile &In, const ReviewRequest &Request)
      : In(In), File(In.Tokens), R(Request), Write(In, R.Ships, R.Macros),
        Kind(kindOf(File.Path)), MayBeC(mayBeC(File)),
        MayThrowOutright((!isIncluded(Kind) || usesWord(File.Text, "throw")) &&
                         !mayLackExceptions(File)),
        IsSycl(usesWord(File.Text, "sycl")) {
    for (StringRef Name : {"CHECKED_ARG", "CHECKED_ASSERT", "CHECKED_INTERNAL",
                           "CHECKED_THROW", "CHECKED_UNREACHABLE"})
      for (const Definition &D : R.Macros.definitions(Name))
        if (!isRuntimeCopy(D.File->Text))
          ClashesWith = Name;
  }

  Finding review(Call C) {
    Verdict V = R.Program.of(In, C);
    narrow(V, C);
    if (V.Where.MessageJoiner == Surroundings::Overloaded &&
        !C.Condition.empty() && !File.is(C.Message.Begin - 1, tok::comma))
      std::tie(C.Condition, C.Message) = std::pair(C.arguments(), Range());
    Finding F = findingAt(C.At, V.HasEffect);
    describe(F, V);
    F.Class = V.Where.Constant == Surroundings::True ? Blame::Constant
              : V.Where.BlamesCaller                 ? Blame::Caller
              : V.Where.IsAboutSystem                ? Blame::System
              : C.AlwaysFails                        ? Blame::Unreachable
                                                     : Blame::Internal;
    bool HasTwin = hasTwin(C, V);
    if (Objection Written = obstacleTo(In, C, V.IsCompiled, HasTwin);
        Written && F.Against.Code.Name != reason::Dropped.Name)
      F.Against = std::move(Written);
    else if (!V.IsCompiled && IsSycl)
      F.Against = {
          reason::NoRuntime,
          "it may be SYCL device code, which the runtime does not support"};
    CheckMacros Defined(R.Macros, In.config().Macros);
    if (V.IsProjectsMacro && !C.Kind.IsExtra && Defined.staysOn(C.At.Name))
      F.Against = {reason::AlreadyOn,
                   "the project's own " + quote(C.At.Name) +
                       " is on in every build; list it in IgnoredMacros"};
    if (F.Against.Code.Leaves == Applicability::None ||
        (F.Against && R.OnlySafeFixes))
      return F;
    F.Needs = std::move(V.Needs);
    if (C.Outer)
      F.Needs.push_back({File.Path, In.Calls[*C.Outer].At.Offset});
    F.Alternatives =
        remediesFor({In, C, V.Where, V, framework(), R.Macros, Write,
                     V.NoThrow.empty(), HasTwin, MayBeC, MayThrowOutright},
                    V.MayOfferThrow);
    if (File.mentions(C.Condition, "cudaSuccess") && V.IsCompiled && !HasTwin)
      if (std::optional<Fix> Status = statusChecks().forAssert(C, V)) {
        F.Alternatives.insert(F.Alternatives.begin(), std::move(*Status));
        F.Class = Blame::System;
      }
    for (const Edit &Dead : deadCastsAround(In, C))
      for (Fix &Each : F.Alternatives)
        Each.Edits.push_back(Dead);
    F.Preferred = std::move(F.Alternatives.front());
    F.Alternatives.erase(F.Alternatives.begin());
    checkMacrosOf(F, V);
    checkFrameworkOf(F, V);
    checkSupplyOf(F, V);
    if (!F.Against && !HasTwin && C.At.Name != "assert" &&
        Defined.isOverridable(C.At.Name))
      F.Against = {reason::Overridable,
                   "users may define " + quote(C.At.Name) +
                       " themselves, and a rewrite here would pass theirs by; "
                       "'assert-tidy fix' changes its definition if that "
                       "serves most of its uses"};
    return F;
  }

  Finding reviewDefinition(bool IsDevice) {
    Call Alias;
    Verdict V;
    V.Where.IsDevice = IsDevice;
    V.NoThrow = "it is in a macro's body";
    narrow(V, Alias);
    Finding F;
    describe(F, V);
    F.Preferred = remediesFor({In, Alias, V.Where, V, nullptr, R.Macros, Write,
                               false, false, MayBeC, false},
                              false)
                      .front();
    checkMacrosOf(F, V);
    checkFrameworkOf(F, V);
    checkSupplyOf(F, V);
    return F;
  }

  Finding review(const Flaw &Found, Verdict V) {
    narrowThrows(V);
    Finding F;
    F.Check = rowOf(Found.Check).Name;
    F.Offset = Found.Offset;
    F.Length = Found.Length;
    F.Message = Found.Message;
    describe(F, V);
    for (const Flaw::Cure &Cure : Found.Cures) {

      F.Preferred = {Cure.Remedy, Cure.Title, {Cure.Change}};

      Write.useRuntime(*F.Preferred, Cure.Uses);
    }
    if (Found.Unchecked.Kind != CudaCall::None && Found.NoFix.empty())
      statusChecks().cure(Found, V, F);
    checkSupplyOf(F, V);

    return F;
  }

private:
  static void describe(Finding &F, const Verdict &V) {
    F.Against = V.Against;
    F.Evidence = V.Where.Evidence;
    if (!V.NoThrow.empty() && !V.Where.IsDevice)
      F.Evidence +=
          (F.Evidence.empty() ? "no throw: " : "; no throw: ") + V.NoThrow;
    if (!V.NoReturn.empty())
      F.Evidence += "; no error return: " + V.NoReturn;
    F.Function = V.Where.Function;
    F.IsPublic = V.Where.IsPublic;
    F.IsDevice = V.Where.IsDevice;
    F.InLoop = V.Where.InLoop;
    F.IsHot = V.IsHot || V.Where.InLoop;
    F.Instructions = V.Instructions;
    F.IsCompiled = V.IsCompiled;
    F.Points = V.Points;
  }

  void narrowThrows(Verdict &V) {
    StringRef Why =
        MayBeC && Kind != FileKind::C ? "C may include the header"
        : !In.config().Exceptions     ? "the project has turned exceptions off"
        : R.IsGuessed ? "no compile database says that exceptions are on"
        : V.NoThrow.empty() || V.MayOfferThrow ? R.Ships.whyNoCxxLibrary(In)
                                               : "";
    if (!Why.empty())
      std::tie(V.NoThrow, V.MayOfferThrow) = std::pair(Why, false);
  }

  /// Allows for the ways of compiling the file that no parse has shown.
  void narrow(Verdict &V, const Call &C) {
    Surroundings &Where = V.Where;
    Where.IsDevice |= mayRunOnDevice(File, C.Name, R.Macros);
    if (R.IsShared && File.isConditional(C.Name)) {
      Surroundings Plain;
      std::tie(Plain.IsDevice, Plain.IsConstexpr, Plain.MessageJoiner,
               Plain.IsBeforeCxx11) =
          std::tie(Where.IsDevice, Where.IsConstexpr, Where.MessageJoiner,
                   Where.IsBeforeCxx11);
      Where = Plain;
      V.Refuses.reset();
      std::tie(V.NoThrow, V.MayOfferThrow) =
          std::pair("some configurations may not compile it", false);
    }
    Where.IsCxx &= !MayBeC;
    Where.StaticAssertNeedsMessage |=
        R.IsShared || R.IsGuessed || R.Oldest.Cxx < 2017;
    if (Where.Constant == Surroundings::True &&
        ((MayBeC &&
          (Kind != FileKind::C || R.IsGuessed || R.Oldest.C < 2011)) ||
         variesByConfiguration(C.Condition)))
      Where.Constant = Surroundings::Varies;
    Where.IsBeforeCxx11 |=
        Kind != FileKind::C && R.Oldest.Cxx < 2011 && !Where.IsDevice;
    // There is neither static_assert nor std::to_string.
    if (Where.IsBeforeCxx11)
      std::tie(Where.Constant, Where.Operands) =
          std::pair(Surroundings::Varies, std::vector<Operand>());
    narrowThrows(V);
  }

  /// Whether a constant has another value in another #if arm.
  bool variesByConfiguration(Range Condition) const {
    return llvm::any_of(Condition.indices(), [&](unsigned I) {
      return File.isWord(I) &&
             R.Macros.reaches(File.spelling(I), [&](StringRef Word) {
               return R.Macros.hasAlternatives(Word);
             });
    });
  }

  const MacroTable &tableOf(StringRef Definitions) {
    return ByUnit.try_emplace(Definitions, Definitions).first->second.Table;
  }

  bool hasTwin(const Call &C, const Verdict &V) {
    auto IsTwinIn = [&](const MacroTable &Table) {
      return CheckMacros(Table, In.config().Macros)
          .isTwin(C.At.Name, C.Kind.Twin, C.IsPlain);
    };
    if (C.Kind.Twin.empty() ||
        (C.Kind.TwinThrows && (V.Where.IsDevice || !V.NoThrow.empty())))
      return false;
    // With no definition at all, it is the library's that the name comes from.
    if (V.Macros.empty())
      return IsTwinIn(R.Macros) || (R.Macros.definitions(C.At.Name).empty() &&
                                    R.Macros.definitions(C.Kind.Twin).empty());
    return llvm::all_of(V.Macros, [&](StringRef Definitions) {
      const MacroTable &Table = tableOf(Definitions);
      return IsTwinIn(Table) ||
             (!Table.definitions(C.Kind.Twin).empty() && IsTwinIn(R.Macros));
    });
  }

  void checkMacrosOf(Finding &F, const Verdict &V) {
    if (F.Preferred->Uses != RuntimeLevel::None && !ClashesWith.empty())
      return F.withdraw(reason::NoRuntime,
                        "the project defines its own " + quote(ClashesWith) +
                            ", which the runtime would redefine");
    // The project's own definitions have been checked already.
    StringRef Used = StringRef(F.Preferred->Edits[0].Text)
                         .ltrim("{ ")
                         .split('(')
                         .first.rtrim();
    if (F.Preferred->Uses == RuntimeLevel::None &&
        R.Macros.definitions(Used).empty() &&
        llvm::any_of(V.Macros, [&](StringRef Definitions) {
          return tableOf(Definitions).vanishes(Used, In.config().Macros);
        }))
      F.withdraw(reason::Dropped,
                 quote(Used) + " checks nothing in a release build");
  }

  void checkFrameworkOf(Finding &F, const Verdict &V) {
    if (F.isSafe() && framework() && F.Preferred->Uses != RuntimeLevel::None &&
        (!F.IsDevice || !framework()->Macros.back().empty()))
      F.Against = {reason::NotShipped,
                   ("the file builds on " + framework()->Name +
                    ", none of whose checks can stand here" +
                    (V.NoThrow.empty() ? "" : ": " + V.NoThrow))
                       .str()};
  }

  void checkSupplyOf(Finding &F, const Verdict &V) {
    if (!F.Preferred)
      return;
    RuntimeLevel Uses = F.Preferred->Uses;
    if (Uses != RuntimeLevel::None || F.Preferred->isOwnCheck()) {
      const Supply &From = R.Ships.supplyFor(In);
      if (Uses != RuntimeLevel::None && From.IsFirstRelease &&
          V.Where.IsBeforeCxx11)
        return F.withdraw(reason::NoRuntime,
                          "the project's copy of the runtime needs C++11; "
                          "'assert-tidy init --update-runtime' replaces it");
      if (!F.Against && From.MayNotAbort)
        F.Against = {reason::NotShipped,
                     "an R package must not print or abort; name a macro that "
                     "calls Rf_error as AssertMacro, or define "
                     "CHECKED_FAILURE_HANDLER in src/Makevars"};
      if (!F.Against && Uses != RuntimeLevel::None && Uses > From.Listable)
        F.Against = {reason::NotShipped, "a build rule ships the file in a way "
                                         "that cannot take the runtime along"};
    }
    if (!R.MakesFiles &&
        (Uses != RuntimeLevel::None || !F.Alternatives.empty()))
      F.withholdFixesPast(
          std::min(R.Ships.supplyFor(In).OnDisk, R.Ships.supplyFor(In).Listed));
  }

  const Framework *framework() {
    if (!BuildsOn)
      BuildsOn =
          MayBeC || llvm::any_of(
                        In.config().House,
                        [](const HouseMacro &M) { return !M.Name.empty(); })
              ? nullptr
              : frameworkAmong(R.Ships.closureFor(In).Foreign, File.Text);
    return *BuildsOn;
  }

  StatusChecks statusChecks() {
    return {In, R.Macros, R.Ships, Write, framework()};
  }

  const SourceFile &In;
  const Source &File;
  const ReviewRequest &R;
  Rewriter Write;
  FileKind Kind;
  bool MayBeC, MayThrowOutright, IsSycl;
  StringRef ClashesWith;

  std::optional<const Framework *> BuildsOn;
  llvm::StringMap<UnitMacros> ByUnit;
};

} // namespace

std::vector<Finding> review(const SourceFile &File,
                            const ReviewRequest &Request) {
  std::vector<Finding> Findings;
  auto Flaws = Request.Program.flawsIn(File);
  if (Flaws.empty() && !File.hasFindings())
    return Findings;
  Reviewer R(File, Request);
  for (const Call &C : File.Calls)
    if (!C.IsSuppressed)
      Findings.push_back(R.review(C));
  for (const CheckRow &Check :
       Flaws.empty() ? ArrayRef<CheckRow>() : AllChecks) {
    Suppressions Comments(File.Tokens.Text, Check.Name);
    Baseline::Allowance Accepted =
        File.Rules->Accepted->allowanceFor(File.home().relative(File.path()));
    for (auto &[Found, V] : Flaws)
      if (Found->Check == Check.Id && !Comments.covers(Found->Offset) &&
          !Accepted.takes(
              Baseline::keyOf(File.Tokens.Text, Found->Offset, Check.Name)))
        Findings.push_back(R.review(*Found, std::move(V)));
  }
  llvm::stable_sort(Findings, [](const Finding &A, const Finding &B) {
    return A.Offset < B.Offset;
  });
  return Findings;
}

std::optional<Fix> checkForWrapper(const SourceFile &File,
                                   const ReviewRequest &Request,
                                   bool IsDevice) {
  Finding F = Reviewer(File, Request).reviewDefinition(IsDevice);
  return F.isSafe() ? F.Preferred : std::nullopt;
}

Error checkHouseMacros(const Settings &Config, const MacroTable &Macros) {
  for (const HouseMacro &House : Config.House)
    for (const std::string &Name : {House.Name, House.WithMessage})
      if (!Name.empty() && Macros.vanishes(Name, Config.Macros))
        return failure(quote(Name) +
                       " cannot replace an assert: it itself vanishes under "
                       "NDEBUG; name an always-on macro in .clang-tidy");
  return Error::success();
}

} // namespace assert_tidy
