#include "facts/Blame.h"
#include "facts/Operands.h"
#include "facts/Visibility.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace assert_tidy {
namespace {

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

/// The variable that an expression looks inside, or null.
const ValueDecl *rootOf(const Expr *E) {
  while (E) {
    E = E->IgnoreImplicit()->IgnoreParenCasts();
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    const auto *Call = dyn_cast<CallExpr>(E);
    const auto *Sum = dyn_cast<BinaryOperator>(E);
    if (const ValueDecl *Viewed = variableIn(E))
      return Viewed;
    if (Unary &&
        (Unary->getOpcode() == UO_Deref || Unary->getOpcode() == UO_AddrOf))
      E = Unary->getSubExpr();
    else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      E = Element->getBase();
    else if (Sum && Sum->isAdditiveOp() && Sum->getType()->isPointerType())
      E = Sum->getLHS();
    else
      E = referentsOf(Call ? Call->getCallee() : E).Base;
  }
  return nullptr;
}

/// A parameter through which raw data comes in: bytes, text or a stream.
const ValueDecl *inputIn(const Expr *E) {
  const ValueDecl *Root = rootOf(E);
  QualType Target = isa_and_nonnull<ParmVarDecl>(Root)
                        ? Root->getType()->getPointeeType()
                        : QualType();
  const RecordDecl *Class =
      Target.isNull() ? nullptr : Target->getAsRecordDecl();
  return !Target.isNull() &&
                 (Class
                      ? isOneOf(Class->getName(), {"_IO_FILE", "basic_istream"})
                      : Target.isConstQualified() &&
                            (Target->isCharType() || Target->isVoidType()))
             ? Root
             : nullptr;
}

/// The input that a call reads, or null.
const ValueDecl *inputOf(const Stmt *S) {
  const auto *Call = dyn_cast<CallExpr>(S);
  if (!Call)
    return nullptr;
  const Expr *Receiver =
      referentsOf(Call->getCallee()->IgnoreParenImpCasts()).Base;
  const ValueDecl *Found = Receiver ? inputIn(Receiver) : nullptr;
  for (const Expr *Argument : Call->arguments())
    Found = Found ? Found : inputIn(Argument);
  return Found;
}

/// What a local only casts, looks inside or decodes, or null.
const ValueDecl *viewedBy(const ValueDecl *Local) {
  const auto *Variable = dyn_cast<VarDecl>(Local);
  const Expr *Init = Variable ? Variable->getInit() : nullptr;
  const ValueDecl *Viewed = rootOf(Init);
  return Viewed || !Init ? Viewed
                         : inputOf(Init->IgnoreImplicit()->IgnoreParenCasts());
}

/// Whether it is a call that can fail through no fault of the program.
bool asksTheSystem(const Expr *E, Locations &Where) {
  E = E->IgnoreImplicit()->IgnoreParenCasts();
  const auto *Call = dyn_cast<CallExpr>(E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return isa<CXXNewExpr>(E) ||
         (Callee && Callee->isExternC() &&
          Where.isSystem(Callee->getLocation()) &&
          !Callee->hasAttr<PureAttr>() && !Callee->hasAttr<ConstAttr>() &&
          (Callee->getName().ends_with("dup") ||
           !(Callee->getName().starts_with("str") ||
             Callee->getName().starts_with("mem") ||
             Callee->getName().ends_with("printf"))));
}

/// The test of the switch whose `default:` leads straight to the site, or null.
const Expr *switchedOn(const Node &Site) {
  const Node *N = Site.Parent;
  while (N && isa<CompoundStmt>(N->S) && N->Parent &&
         isa<DefaultStmt>(N->Parent->S))
    N = N->Parent;
  if (!N || !isa<DefaultStmt>(N->S))
    return nullptr;
  while (N && !isa<SwitchStmt>(N->S))
    N = N->Parent;
  return N ? cast<SwitchStmt>(N->S)->getCond() : nullptr;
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

/// Whether `p->name` is a pointer to a type that the library keeps to itself,
/// so that no caller can have set it.
bool isOpaqueMember(const ValueDecl *Variable, StringRef Name,
                    const SourceFile &In, Locations &Where) {
  const RecordDecl *Class =
      classOf(Variable->getType(), Variable->getType()->isPointerType());
  const FieldDecl *Field = Class ? findField(Class, Name) : nullptr;
  const RecordDecl *Pointee = Field && Field->getType()->isPointerType()
                                  ? classOf(Field->getType(), true)
                                  : nullptr;
  if (!Pointee || Where.isSystem(Pointee->getLocation()))
    return false;
  auto IsPublic = [&](const RecordDecl *Record) {
    const KnownFile *File =
        Record->getDefinition()
            ? Where.placeOf(Record->getDefinition()->getLocation()).File
            : nullptr;
    return File && isIncluded(kindOf(File->Path)) &&
           In.home().isPublicHeader(File->Path, In.config());
  };
  return IsPublic(Class) && !IsPublic(Pointee);
}

} // namespace

BlameFinder::BlameFinder(FunctionReading &Function, const Variables &Names)
    : F(Function), Names(Names) {
  for (const Node &N : F.Code.nodes()) {
    if (N.Condition || N.IsMachinery)
      continue;
    // Writing through a pointer leaves the pointer as the caller passed it.
    for (const Tree::Change &C : F.Code.changesAt(N)) {
      const ValueDecl *Whole =
                          C.ThroughPointer
                              ? nullptr
                              : variableIn(C.Target->IgnoreParenImpCasts()),
                      *Root = rootOf(C.Target);
      (Whole ? FirstChange : FirstWriteThrough).try_emplace(Root, &N);
      if (!FirstEffect && !(Whole && isa<VarDecl>(Whole)))
        FirstEffect = &N;
      if (const ValueDecl *Input =
              Root && !isa<ParmVarDecl>(Root) ? inputOf(N.S) : nullptr)
        FilledFrom.try_emplace(Root, Input);
    }
  }
}

/// Whether the statement before the site got one of its variables from the
/// system.
bool BlameFinder::followsSystemCall(ArrayRef<Mention> Mentions,
                                    const Node &At) {
  auto [Entry, IsNew] = Statements.try_emplace(At.Parent);
  std::vector<const Node *> &Siblings = Entry->second;
  for (const Node *N = At.Parent + 1; IsNew && N < At.Parent->End; N = N->End)
    if (!N->IsMachinery)
      Siblings.push_back(N);
  auto Next = llvm::lower_bound(Siblings, &At);
  const Node *Before = Next == Siblings.begin() ? nullptr : Next[-1];
  auto IsTested = [&](const ValueDecl *V) {
    return V && llvm::any_of(Mentions,
                             [&](const Mention &M) { return M.Variable == V; });
  };
  if (const auto *Declaration =
          Before ? dyn_cast<DeclStmt>(Before->S) : nullptr)
    return llvm::any_of(Declaration->decls(), [&](const Decl *D) {
      const auto *V = dyn_cast<VarDecl>(D);
      return IsTested(V) && V->getInit() &&
             asksTheSystem(V->getInit(), F.Where);
    });
  const auto *Assignment =
      Before ? dyn_cast<BinaryOperator>(Before->S) : nullptr;
  const auto *Member =
      Assignment ? dyn_cast<MemberExpr>(Assignment->getLHS()) : nullptr;
  return Assignment && Assignment->getOpcode() == BO_Assign &&
         asksTheSystem(Assignment->getRHS(), F.Where) &&
         (IsTested(rootOf(Assignment->getLHS())) ||
          (Member && IsTested(Member->getMemberDecl())));
}

/// A method opens by testing what its caller can see of the object, or a flag
/// that calls set.
bool BlameFinder::testsState(const Source &File, const Call &C,
                             ArrayRef<Mention> Mentions, const Node &At) const {
  const auto *Method = dyn_cast<CXXMethodDecl>(At.function());
  if (!Method || isa<CXXConstructorDecl, CXXDestructorDecl>(Method) ||
      !At.Parent || At.Parent->Parent || hasActedBefore(At))
    return false;
  // It is there for an interface's sake, and must never be called.
  if (C.AlwaysFails)
    return &At == At.Parent + 1;
  for (const Node *N = At.Parent + 1; N < &At; N = N->End)
    if (!N->IsMachinery && !isa<DeclStmt, NullStmt>(N->S))
      return false;
  auto IsVisible = [](const Mention &M) {
    return M.Variable->getAccess() == AS_public ||
           M.Variable->getType()->isBooleanType();
  };
  return (!Mentions.empty() && llvm::all_of(Mentions, IsVisible)) ||
         llvm::any_of(C.Condition.indices(), [&](unsigned I) {
           if (!File.isWord(I) || !File.is(I + 1, tok::l_paren))
             return false;
           return isQualified(File, I) && File.spelling(I - 2) != "this"
                      ? File.spelling(I) == "empty" &&
                            File.is(C.Condition.Begin, tok::exclaim)
                      : llvm::any_of(
                            findMember(Method->getParent(),
                                       &F.AST.Idents.get(File.spelling(I))),
                            [](const NamedDecl *D) {
                              return D->getAccess() == AS_public;
                            });
         });
}

std::string BlameFinder::whyNotArgument(const ValueDecl *&Variable,
                                        bool LooksInside,
                                        const Node &At) const {
  constexpr int MaxViews = 3;
  StringRef Name = Variable->getName();
  for (int Views = 0; Variable && Views <= MaxViews;
       ++Views, LooksInside = true) {
    if (const ValueDecl *Input = FilledFrom.lookup(Variable)) {
      Variable = Input;
      return "";
    }
    if (const Node *Change = FirstChange.lookup(Variable);
        Change && (Change < &At || isInLoop(At)))
      return Views ? "the condition is about the local " + quote(Name)
                   : "the function changes " + quote(Name);
    if (!isa<ParmVarDecl>(Variable)) {
      Variable = viewedBy(Variable);
      continue;
    }
    QualType Target = Variable->getType()->getPointeeType();
    const Node *Use = FirstWriteThrough.lookup(Variable);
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
  const Source &File = In.Tokens;
  std::vector<Mention> Mentions = Names.mentionedIn(File, C.Condition, At);
  if (At.Parent && followsSystemCall(Mentions, At)) {
    Where.IsAboutSystem = true;
    Where.Evidence = "it tests what the system has just returned";
    return;
  }
  if (const Expr *Test = C.AlwaysFails ? switchedOn(At) : nullptr) {
    Range Tokens = File.inside(
        File.tokenAt(F.Where.placeOf(Test->getBeginLoc()).Offset) - 1);
    if (F.Where.placeOf(Test->getBeginLoc()).text() == &In &&
        File.spelling(Tokens.Begin - 2) == "switch") {
      Mentions = Names.mentionedIn(File, Tokens, At);
      Where.Operands = safeOperands(File, Tokens, Mentions, /*EvenAlone=*/true);
    }
  }
  if (!Privacy)
    Privacy = whyPrivate(At.function(), In, F.Where);
  Where.Evidence = *Privacy;
  Where.IsPublic = Privacy->empty();
  if (!Where.IsPublic)
    return;
  const ValueDecl *Parameter = nullptr;
  for (auto [I, Variable] : Mentions) {
    if (isa<FieldDecl>(Variable) && hasActedBefore(At)) {
      Where.Evidence =
          "the function may have changed " + quote(Variable->getName());
      return;
    }
    if (isa<FieldDecl>(Variable) || isConstant(Variable))
      continue;
    if (File.is(I + 1, tok::arrow) && !File.is(I + 3, tok::arrow) &&
        isOpaqueMember(Variable, File.spelling(I + 2), In, F.Where)) {
      Where.Evidence =
          "only the library can set " + quote(File.spelling(I + 2));
      return;
    }
    Where.Evidence = whyNotArgument(
        Variable,
        File.is(I - 1, tok::star) || File.is(I + 1, tok::arrow, tok::l_square),
        At);
    if (!Where.Evidence.empty())
      return;
    Parameter = Parameter ? Parameter : Variable;
  }
  if (!Parameter) {
    Where.BlamesCaller = Where.IsAboutState = testsState(File, C, Mentions, At);
    Where.Evidence =
        Where.IsAboutState
            ? "a public method opens by checking the object's state"
            : "the condition is about no parameter";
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
