#include "facts/Blame.h"
#include "facts/Visibility.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace assert_tidy {
namespace {

const ValueDecl *variableIn(const Stmt *S) {
  const auto *Reference = dyn_cast<DeclRefExpr>(S);
  return Reference ? Reference->getDecl() : nullptr;
}

/// Whether a branch around the site has compared the variable, so that the
/// assert more likely restates that test than adds to the contract.
bool isTestedAround(const Node &Site, const ValueDecl *Variable) {
  for (const Node *N = &Site; N->Parent; N = N->Parent) {
    const Node *Test = isa<IfStmt>(N->Parent->S) && isa<CompoundStmt>(N->S)
                           ? gateOf(*N).first
                           : nullptr;
    if (Test &&
        isa<BinaryOperator, CallExpr>(
            cast<Expr>(Test->S)->IgnoreParenImpCasts()) &&
        llvm::any_of(Test->subtree(), [&](const Node &Part) {
          return variableIn(Part.S) == Variable;
        }))
      return true;
  }
  return false;
}

/// What a local only casts or looks inside, or null.
const ValueDecl *viewedBy(const ValueDecl *Local) {
  const auto *Variable = dyn_cast<VarDecl>(Local);
  for (const Expr *E = Variable ? Variable->getInit() : nullptr; E;) {
    E = E->IgnoreImplicit()->IgnoreParenCasts();
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    const auto *Call = dyn_cast<CallExpr>(E);
    if (const ValueDecl *Viewed = variableIn(E))
      return Viewed;
    if (Unary &&
        (Unary->getOpcode() == UO_Deref || Unary->getOpcode() == UO_AddrOf))
      E = Unary->getSubExpr();
    else
      E = referentsOf(Call ? Call->getCallee() : E).Base;
  }
  return nullptr;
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

BlameFinder::BlameFinder(FunctionReading &Function, const Variables &Names)
    : F(Function), Names(Names) {
  for (const Node &N : F.Code.nodes()) {
    if (N.Condition || N.IsMachinery)
      continue;
    if (const ValueDecl *Variable = variableIn(N.S))
      FirstUse.try_emplace(Variable, &N);
    // Writing through a pointer leaves the pointer as the caller passed it.
    for (const Tree::Change &C : F.Code.changesAt(N))
      if (!C.ThroughPointer)
        FirstChange.try_emplace(variableIn(C.Target->IgnoreParenImpCasts()),
                                &N);
  }
}

std::string BlameFinder::whyNotArgument(const ValueDecl *&Variable,
                                        bool LooksInside,
                                        const Node &At) const {
  constexpr int MaxViews = 3;
  StringRef Name = Variable->getName();
  for (int Views = 0; Variable && Views <= MaxViews;
       ++Views, LooksInside = true) {
    if (const Node *Change = FirstChange.lookup(Variable);
        Change && (Change < &At || isInLoop(At)))
      return Views ? "the condition is about the local " + quote(Name)
                   : "the function changes " + quote(Name);
    if (!isa<ParmVarDecl>(Variable)) {
      Variable = viewedBy(Variable);
      continue;
    }
    QualType Target = Variable->getType()->getPointeeType();
    const Node *Use = FirstUse.lookup(Variable);
    return !Views && Use && Use < &At && !Target.isNull() &&
                   !Target.isConstQualified() &&
                   (LooksInside || Variable->getType()->isReferenceType())
               ? "the function may have written through " + quote(Name)
               : "";
  }
  return "the condition is about the local " + quote(Name);
}

void BlameFinder::assign(const SourceFile &In, const Call &C, const Node &At,
                         Surroundings &Where) {
  if (!At.function() || At.Owner != F.Code.Owner) {
    Where.Evidence =
        At.function() ? "it is in a lambda" : "it is outside any function";
    return;
  }
  if (!Privacy)
    Privacy = whyPrivate(At.function(), In, F.Where);
  Where.Evidence = *Privacy;
  Where.IsPublic = Privacy->empty();
  if (!Where.IsPublic)
    return;
  const Source &File = In.Tokens;
  const ValueDecl *Parameter = nullptr;
  for (auto [I, Variable] : Names.mentionedIn(File, C.Condition, At)) {
    if (isa<FieldDecl>(Variable) || isConstant(Variable))
      continue;
    Where.Evidence = whyNotArgument(
        Variable,
        File.is(I - 1, tok::star) || File.is(I + 1, tok::arrow, tok::l_square),
        At);
    if (!Where.Evidence.empty())
      return;
    Parameter = Parameter ? Parameter : Variable;
  }
  if (!Parameter) {
    Where.Evidence = "the condition is about no parameter";
  } else if (isTestedAround(At, Parameter)) {
    Where.Evidence = "the branch around it has already tested " +
                     quote(Parameter->getName());
  } else {
    Where.BlamesCaller = true;
    Where.ChecksIndex = checksIndex(File, C.Condition, Parameter->getName());
    Where.Evidence =
        "a public function checks its parameter " + quote(Parameter->getName());
  }
}

} // namespace assert_tidy
