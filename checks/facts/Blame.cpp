#include "facts/Blame.h"
#include "remedy/Includes.h"
#include "tokens/NameUse.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;

namespace assert_tidy {
namespace {

bool soundsInternal(StringRef Name) {
  return llvm::any_of(ArrayRef<StringRef>{"detail", "details", "internal",
                                          "impl", "priv", "private"},
                      [&](StringRef Word) {
                        return Name.rtrim('_').ends_with_insensitive(Word);
                      });
}

std::string whyScopeIsPrivate(const NamedDecl *F) {
  if (F->isInAnonymousNamespace())
    return "it is in an unnamed namespace";
  for (const Decl *D = F; !isa<TranslationUnitDecl>(D);
       D = cast<Decl>(D->getDeclContext())) {
    const Decl *Access =
        D->getDescribedTemplate() ? D->getDescribedTemplate() : D;
    if (Access->getAccessUnsafe() == AS_private ||
        Access->getAccessUnsafe() == AS_protected)
      return "it is not a public member";
    if (const auto *Visibility = D->getAttr<VisibilityAttr>();
        Visibility && Visibility->getVisibility() == VisibilityAttr::Hidden)
      return "its visibility is hidden";
    if (D != F && isa<FunctionDecl>(D))
      return "it belongs to a local class";
    if (const auto *Named = dyn_cast<NamedDecl>(D);
        Named && Named->getIdentifier() && soundsInternal(Named->getName()))
      return "the name " + quote(Named->getName()) + " marks it as internal";
  }
  return "";
}

/// Whether a branch around the site has tested the name, so that the assert
/// more likely restates that test than adds to the contract.
bool isTestedAround(const Source &File, unsigned I, StringRef Name) {
  for (I = File[I].Parent; I; I = File[I].Parent) {
    unsigned Body = File.spelling(I - 1) == "else" ? File[I - 2].Match : I;
    unsigned Open = File[Body - 1].Match;
    if (File.is(Body - 1, tok::r_paren) && File.spelling(Open - 1) == "if" &&
        File.mentions(File.inside(Open), Name) &&
        File.split(File.inside(Open), tok::equal).size() == 1 &&
        File.inside(Open).size() > 2)
      return true;
  }
  return false;
}

/// The initialiser of a local that only casts, or looks inside, something else.
Range viewedBy(const Source &File, unsigned Name) {
  if (!File.is(Name + 1, tok::equal))
    return {};
  Range Init = {Name + 2, Name + 2};
  for (bool InAngles = false; !File.is(Init.End, tok::semi, tok::r_paren);
       Init.End = File.skip(Init.End)) {
    unsigned I = Init.End;
    InAngles = File.is(I, tok::less)
                   ? File.spelling(I - 1).ends_with("_cast")
                   : InAngles && !File.is(I - 1, tok::greater);
    bool CallsFunction = File.is(I + 1, tok::l_paren) && File.isWord(I) &&
                         !File.is(I - 1, tok::period, tok::arrow);
    if (File.is(I, tok::eof) || CallsFunction ||
        !(InAngles || (I == Init.Begin && File.is(I, tok::star, tok::amp)) ||
          File.is(I, tok::raw_identifier, tok::l_paren, tok::period, tok::arrow,
                  tok::coloncolon)))
      return {};
  }
  return Init;
}

bool checksIndex(const Source &File, Range Condition, StringRef Parameter) {
  bool SoundsLikeIndex =
      isOneOf(Parameter, {"i", "j", "pos", "position", "offset", "row", "col",
                          "column", "slot"}) ||
      Parameter.ends_with_insensitive("idx") ||
      Parameter.ends_with_insensitive("index") || Parameter.ends_with("_no");
  for (Range Test : File.split(Condition, tok::ampamp)) {
    SmallVector<Range> Sides = File.split(File.withoutParens(Test), tok::less);
    if (Sides.size() != 2 || !File.mentions(Sides[0], Parameter))
      continue;
    StringRef Bound = File.bytes(Sides[1]);
    if (SoundsLikeIndex || Bound.contains_insensitive("size") ||
        Bound.contains_insensitive("length"))
      return true;
  }
  return false;
}

} // namespace

static bool hasProjectHeaders(const SourceFile &S) {
  return llvm::any_of(includesOf(*S.File), [&](const Include &I) {
    return !I.name().contains("checked/checked") &&
           (!I.isAngled() ||
            llvm::sys::fs::exists(joinPath(S.Home->root(), I.name())) ||
            llvm::sys::fs::exists(
                joinPath(S.Home->root(), "include/" + I.name())));
  });
}

std::string BlameFinder::findWhyPrivate(const FunctionDecl *F,
                                        const SourceFile &S) {
  // Users reach an override through its base, wherever its class is declared.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
    for (const CXXMethodDecl *Base : Method->overridden_methods())
      if (whyScopeIsPrivate(F).empty() && whyPrivate(Base, S).empty())
        return "";
  if (F->isMain())
    return "it is main";
  if (std::string Why = whyScopeIsPrivate(F->getFirstDecl()); !Why.empty())
    return Why;
  bool InHeader = false;
  for (const FunctionDecl *D : F->redecls()) {
    StringRef Path = Code.pathOf(D->getLocation());
    InHeader |= isIncluded(kindOf(Path));
    if (isIncluded(kindOf(Path)) && S.Home->isPublicHeader(Path, *S.Config))
      return "";
  }
  if (!F->isExternallyVisible())
    return "it has internal linkage";
  if (InHeader)
    return "its header is not public";
  // A file that stands alone has no interface but its external names.
  return hasProjectHeaders(S) ? "no header declares it" : "";
}

const std::string &BlameFinder::whyPrivate(const FunctionDecl *F,
                                           const SourceFile &S) {
  if (!Privacy.contains(F)) {
    std::string Why = findWhyPrivate(F, S);
    Privacy[F] = std::move(Why);
  }
  return Privacy[F];
}

const BlameFinder::Uses &BlameFinder::usesIn(const SourceFile &S,
                                             unsigned Body) {
  auto [Entry, IsNew] = UsesByBody.try_emplace({&S, Body});
  const Source &File = *S.File;
  if (IsNew && Body)
    for (unsigned I = Body; I < File[Body].Match; ++I) {
      if (!File.isWord(I) || isQualified(File, I))
        continue;
      if (S.Config->Macros.contains(File.spelling(I))) {
        I = File.skip(I + 1) - 1;
        continue;
      }
      Entry->second.FirstRead.try_emplace(File.spelling(I), I);
      // Writing through a pointer leaves the pointer as the caller passed it.
      if (isUpdated(File, I) &&
          !File.is(I + 1, tok::l_square, tok::arrow, tok::period))
        Entry->second.FirstUpdate.try_emplace(File.spelling(I), I);
    }
  return Entry->second;
}

/// Sets `Parameter` to the first one that the tokens are about.
std::string BlameFinder::whyNotArguments(const SourceFile &S, Range Tokens,
                                         const Node &At, StringRef &Parameter,
                                         int Depth) {
  constexpr int MaxDepth = 3;
  const Source &File = *S.File;
  for (auto [I, Variable] : Names.mentionedIn(File, Tokens, At)) {
    if (isa<FieldDecl>(Variable) || isConstant(Variable))
      continue;
    const Uses &U = usesIn(S, File.functionOf(I));
    StringRef Name = Variable->getName();
    if (unsigned Update = U.FirstUpdate.lookup(Name);
        Update && (Update < I || isInLoop(At)))
      return "the function changes " + quote(Name);
    if (isa<ParmVarDecl>(Variable)) {
      QualType Target = Variable->getType()->getPointeeType();
      bool LooksInside = Variable->getType()->isReferenceType() ||
                         File.is(I - 1, tok::star) ||
                         File.is(I + 1, tok::arrow, tok::l_square);
      if (unsigned Read = U.FirstRead.lookup(Name);
          Read && Read < I && !Target.isNull() && !Target.isConstQualified() &&
          LooksInside)
        return "the function may have written through " + quote(Name);
      Parameter = Parameter.empty() ? Name : Parameter;
      continue;
    }
    Place Declared = Code.placeOf(Variable->getLocation());
    Range Init = Declared.In == &S
                     ? viewedBy(File, File.tokenAt(Declared.Offset))
                     : Range();
    StringRef Origin;
    if (Depth == MaxDepth ||
        !whyNotArguments(S, Init, At, Origin, Depth + 1).empty())
      return "the condition is about the local " + quote(Name);
    Parameter = Parameter.empty() ? Origin : Parameter;
  }
  return Parameter.empty() ? "the condition is about no parameter" : "";
}

void BlameFinder::assign(const SourceFile &S, const Call &C, const Node &At,
                         Context &Where) {
  const FunctionDecl *F = At.function();
  if (!F || F != At.root().Owner) {
    Where.Evidence = F ? "it is in a lambda" : "it is outside any function";
    return;
  }
  Where.Evidence = whyPrivate(F, S);
  Where.IsPublic = Where.Evidence.empty();
  if (!Where.IsPublic)
    return;
  StringRef Parameter;
  Where.Evidence = whyNotArguments(S, C.Condition, At, Parameter, 0);
  if (Where.Evidence.empty() && isTestedAround(*S.File, C.Name, Parameter))
    Where.Evidence =
        "the branch around it has already tested " + quote(Parameter);
  if (!Where.Evidence.empty())
    return;
  Where.BlamesCaller = true;
  Where.ChecksIndex = checksIndex(*S.File, C.Condition, Parameter);
  Where.Evidence = "a public function checks its parameter " + quote(Parameter);
}

} // namespace assert_tidy
