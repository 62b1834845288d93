#include "remedy/Review.h"
#include "remedy/Includes.h"
#include "remedy/Rewriter.h"
#include "tokens/Guards.h"
#include "tokens/Hazards.h"

namespace assert_tidy {
namespace {

class Reviewer {
public:
  Reviewer(const SourceFile &S, const Readings &Seen, const MacroTable &Code,
           const DebugNames &Names)
      : S(S), File(*S.File), Seen(Seen), Code(Code), Names(Names), Write(S),
        Kind(kindOf(File.Path)),
        MayBeC(Kind == FileKind::C ||
               (Kind == FileKind::Header && !usesCxx(File))),
        MayThrowOutright(!isIncluded(Kind) ||
                         File.mentions(File.code(), "throw")),
        IsSycl(File.mentions(File.code(), "sycl")) {
    for (StringRef Name : {"CHECKED_ARG", "CHECKED_ASSERT", "CHECKED_INTERNAL",
                           "CHECKED_THROW", "CHECKED_UNREACHABLE"})
      for (const Definition &D : Code.definitions(Name))
        if (!StringRef(D.File->Path).ends_with("/checked.h"))
          ClashesWith = Name;
  }

  Finding review(const Call &C, const std::optional<Context> &Read) {
    Context Where = contextOf(C, Read);
    Finding F = findingAt(C.At);
    F.Class = Where.Constant == Context::True ? Blame::Constant
              : Where.BlamesCaller            ? Blame::Caller
              : C.AlwaysFails                 ? Blame::Unreachable
                                              : Blame::Internal;
    F.Evidence = Where.Evidence;
    if (!Where.NoThrow.empty() && !Where.IsDevice)
      F.Evidence +=
          (F.Evidence.empty() ? "no throw: " : "; no throw: ") + Where.NoThrow;
    F.Function = Where.Function;
    F.IsPublic = Where.IsPublic;
    F.IsDevice = Where.IsDevice;
    F.InLoop = Where.InLoop;
    F.IsCompiled = Read || (Seen.Parsed && File.inDirective(C.Name) &&
                            !File.isConditional(C.Name));

    std::vector<unsigned> Partners;
    F.Reason = obstacle(C, Where, Read.has_value(), Partners);
    if (!F.Reason.empty())
      return F;
    if (C.Outer)
      F.Needs.push_back(S.Calls[*C.Outer].At.Offset);
    for (unsigned I : Partners) {
      while (I && !S.Config->Macros.contains(File.spelling(I - 1)))
        I = File[I].Parent;
      F.Needs.push_back(File[I - 1].Offset);
    }
    offerRemedies(C, Where, F);
    if (F.Preferred->NeedsRuntime && !ClashesWith.empty()) {
      F.withdraw("the project defines its own " + quote(ClashesWith) +
                 ", which the runtime would redefine");
      return F;
    }
    if (F.Preferred->Kind != Remedy::StaticAssert)
      F.Reason = releaseFallback(File, C);
    if (F.Reason.empty())
      F.Reason = walksContainer(File, C);
    return F;
  }

private:
  /// Whether C++ syntax stands outside `#ifdef __cplusplus`.
  static bool usesCxx(const Source &File) {
    return llvm::any_of(includesOf(File),
                        [&](const Include &I) {
                          return I.isStandardCxx() &&
                                 !File.isConditional(I.Line.Begin);
                        }) ||
           llvm::any_of(File.code().indices(), [&](unsigned I) {
             return (File.is(I, tok::coloncolon) ||
                     isOneOf(File.spelling(I),
                             {"namespace", "template", "class"})) &&
                    !isGuardedBy(File, I, "__cplusplus");
           });
  }

  /// Whether a word before one of the braces around `I` may expand to `Words`.
  bool enclosedBy(unsigned I, std::initializer_list<StringRef> Words) const {
    for (I = File[I].Parent; I; I = File[I].Parent)
      if (File[I].OpensCode) {
        Range Head = File.headOf(I);
        for (unsigned J = Head.Begin; J < Head.End; J = File.skip(J))
          if (File.isWord(J) &&
              Code.reaches(File.spelling(J),
                           [&](StringRef W) { return isOneOf(W, Words); }))
            return true;
      }
    return false;
  }

  /// Whether a constant has another value in another #if arm.
  bool variesByConfiguration(Range Condition) const {
    return llvm::any_of(Condition.indices(), [&](unsigned I) {
      return File.isWord(I) &&
             Code.reaches(File.spelling(I), [&](StringRef Word) {
               return Code.hasAlternatives(Word);
             });
    });
  }

  /// Adds what tokens show, which holds for every way of compiling the file.
  Context contextOf(const Call &C, const std::optional<Context> &Read) const {
    Context Where = Read.value_or(Context());
    if (!Read || (Seen.Partial && File.isConditional(C.Name))) {
      Where = {};
      Where.Resolved = Read ? Read->Resolved : Resolution();
      Where.NoFix = Read ? Read->NoFix : "";
      Where.NoThrow = File.inDirective(C.Name) ? "it is in a macro's body"
                      : Read ? "some configurations may not compile it"
                             : "no configuration compiles it";
      Where.IsCxx = true;
      Where.TwinIsDefined = !Code.definitions(C.Kind.Twin).empty() ||
                            Code.definitions(C.At.Name).empty();
      Where.IsConstexpr = enclosedBy(C.Name, {"constexpr", "consteval"});
      Where.InLoop = enclosedBy(C.Name, {"for", "while", "do"});
    }
    Where.IsDevice |= enclosedBy(C.Name, {"__device__", "__global__"});
    Where.StaticAssertNeedsMessage |= Seen.Partial;
    if (Where.Constant == Context::True && variesByConfiguration(C.Condition))
      Where.Constant = Context::Varies;
    if (MayBeC) {
      Where.IsCxx = false;
      Where.NoThrow =
          Kind == FileKind::C ? "it is C" : "C may include the header";
      if (Kind != FileKind::C)
        Where.Constant = Context::Varies;
    } else if (!S.Config->Exceptions) {
      Where.NoThrow = "the project has turned exceptions off";
    }
    return Where;
  }

  bool canUseTwin(const Call &C, const Context &Where) const {
    return !C.Kind.Twin.empty() && Where.TwinIsDefined &&
           !Code.dropsArguments(C.Kind.Twin) &&
           !(C.Kind.TwinThrows && (Where.IsDevice || !Where.NoThrow.empty()));
  }

  std::string obstacle(const Call &C, const Context &Where, bool InAst,
                       std::vector<unsigned> &Partners) const {
    std::optional<Definition> Macro =
        definitionIn(File, File.directiveOf(C.Name));
    bool IsAlias = Macro && File.is(C.Name + 1, tok::eof);
    if (!C.Close && !IsAlias)
      return "the call is never closed";
    if (std::string Why = whyDropped(File, C, Code, Names); !Why.empty())
      return Why;
    std::string Stale =
        Macro ? Names.findAtUses(*Macro, C.arguments())
              : Names.find(File, C.arguments(), Where.Resolved, &Partners);
    if (Stale.empty() && !(InAst && Seen.WillBeVerified))
      Stale = Names.findFromDebugInclude(File, C.arguments());
    if (!Stale.empty())
      return Stale;
    if (std::string Why = likelyBug(File, C); !Why.empty() && C.IsPlain)
      return Why;
    if (!C.IsPlain && !(IsAlias && C.At.Name == "assert") &&
        !canUseTwin(C, Where))
      return "its arguments are not one condition, and no always-on twin of " +
             quote(C.At.Name) + " can stand here";
    // KOKKOS_ASSERT is a block, and is often written with no semicolon.
    if (!Macro && File.is(C.Close + 1, tok::raw_identifier, tok::r_brace))
      return "no semicolon follows it";
    if (InAst || Macro)
      return Where.NoFix;
    if (Seen.Parsed && !File.isConditional(C.Name) && !C.Outer)
      return "the compiler never sees it: a macro drops it, or the code around "
             "it has an error";
    if (Kind == FileKind::Fragment)
      return "the file may be included where an #include cannot stand";
    return IsSycl ? "it may be SYCL device code, which the runtime does not "
                    "support"
                  : "";
  }

  /// A project's own macro may be a statement, and may not be constexpr or C.
  bool canUseHouse(const Call &C, const Context &Where,
                   const HouseMacro &House) const {
    return !House.Name.empty() && C.IsStatement && !C.OnlyRename &&
           !File.inDirective(C.Name) && !Where.IsConstexpr &&
           llvm::none_of(Code.definitions(House.Name),
                         [&](const Definition &D) {
                           return (D.File == &File &&
                                   File[D.Name].Offset > C.At.Offset) ||
                                  (MayBeC && usesCxx(*D.File));
                         });
  }

  Fix houseCheck(const Call &C, const Context &Where, Remedy R,
                 const HouseMacro &House) {
    Fix F = Write.houseCheck(C, Where, R, House);
    if (R != Remedy::NeverThrow && R != Remedy::Device &&
        (Code.definitions(House.Name).empty() ||
         Code.reaches(House.Name, [](StringRef Word) {
           return Word.contains_insensitive("throw");
         })))
      F.Throws = "whatever " + House.Name + " throws";
    return F;
  }

  Fix write(const Call &C, const Context &Where, Remedy R) {
    Row Line = R == Remedy::Device        ? Row::Device
               : R == Remedy::NeverThrow  ? Row::Assert
               : R == Remedy::Argument    ? Row::Argument
               : R == Remedy::Unreachable ? Row::Unreachable
                                          : Row::Internal;
    if (const HouseMacro &House = S.Config->house(Line);
        canUseHouse(C, Where, House))
      return houseCheck(C, Where, R, House);
    if (const HouseMacro &House = S.Config->house(Row::Internal);
        R == Remedy::Unreachable && canUseHouse(C, Where, House))
      return houseCheck(C, Where, Remedy::Internal, House);
    if (R == Remedy::Argument && MayThrowOutright && Where.CanSpellThrow &&
        Where.InBlock && C.IsStatement && !Where.IsConstexpr && !C.OnlyRename &&
        !hasCommentBesideMessage(C))
      return Write.explicitThrow(C, Where);
    return Write.runtimeCheck(C, Where, R);
  }

  bool hasCommentBesideMessage(const Call &C) const {
    return !C.Message.empty() &&
           llvm::any_of(Range{C.Name, C.Close + 1}.indices(), [&](unsigned I) {
             return !(C.Condition.contains(I) && C.Condition.contains(I + 1)) &&
                    File.Text.slice(File.endOf(I), File[I + 1].Offset)
                        .contains('/');
           });
  }

  void offerRemedies(const Call &C, const Context &Where, Finding &F) {
    bool CanBeStatic =
        C.IsPlain && C.IsStatement && Where.InBlock && !C.OnlyRename;
    if (CanBeStatic && Where.Constant == Context::True) {
      F.Preferred = Write.staticAssert(C, Where);
      return;
    }
    if (canUseTwin(C, Where)) {
      F.Preferred = Write.twin(C);
    } else if (Where.IsDevice || !Where.NoThrow.empty()) {
      F.Preferred =
          write(C, Where, Where.IsDevice ? Remedy::Device : Remedy::NeverThrow);
    } else {
      Remedy Ours = C.AlwaysFails && !C.OnlyRename ? Remedy::Unreachable
                                                   : Remedy::Internal;
      F.Preferred =
          write(C, Where, Where.BlamesCaller ? Remedy::Argument : Ours);
      if (!C.AlwaysFails)
        F.Alternatives.push_back(
            write(C, Where, Where.BlamesCaller ? Ours : Remedy::Argument));
      F.Alternatives.push_back(write(C, Where, Remedy::NeverThrow));
    }
    if (CanBeStatic && Where.Constant == Context::Dependent)
      F.Alternatives.push_back(Write.staticAssert(C, Where));
  }

  const SourceFile &S;
  const Source &File;
  const Readings &Seen;
  const MacroTable &Code;
  const DebugNames &Names;
  Rewriter Write;
  FileKind Kind;
  bool MayBeC, MayThrowOutright, IsSycl;
  StringRef ClashesWith;
};

} // namespace

void Readings::add(const Readings &Other) {
  Contexts.resize(std::max(Contexts.size(), Other.Contexts.size()));
  for (auto [Mine, Theirs] : llvm::zip(Contexts, Other.Contexts))
    if (Theirs)
      merge(Mine, *Theirs);
  llvm::append_range(Cuda, Other.Cuda);
  Parsed |= Other.Parsed;
}

std::vector<Finding> review(const SourceFile &S, const Readings &Seen,
                            const MacroTable &Code, const DebugNames &Names) {
  Reviewer R(S, Seen, Code, Names);
  std::vector<Finding> Findings;
  for (auto [I, C] : llvm::enumerate(S.Calls))
    Findings.push_back(R.review(C, I < Seen.Contexts.size() ? Seen.Contexts[I]
                                                            : std::nullopt));
  llvm::append_range(Findings, reviewCuda(S, Seen.Cuda, Code));
  llvm::stable_sort(Findings, [](const Finding &A, const Finding &B) {
    return A.Offset < B.Offset;
  });
  return Findings;
}

Error checkHouseMacros(const Settings &Config, const MacroTable &Code) {
  for (const HouseMacro &House : Config.House)
    for (const std::string &Name : {House.Name, House.WithMessage})
      if (!Name.empty() && Code.vanishes(Name))
        return failure(quote(Name) + " cannot replace an assert: it itself "
                                     "vanishes under NDEBUG");
  return Error::success();
}

} // namespace assert_tidy
