// What a function calls, be it written as a call or not.
#include "facts/BodyReader.h"
#include "facts/SystemFunctions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace assert_tidy {

static bool adopts(const Node *Next, const Decl *Variable) {
  const auto *Declared = dyn_cast<DeclStmt>(Next->S);
  const auto *Owner = Declared && Declared->isSingleDecl()
                          ? dyn_cast<VarDecl>(Declared->getSingleDecl())
                          : nullptr;
  const auto *Made = dyn_cast_or_null<CXXConstructExpr>(
      Owner && Owner->getInit() ? Owner->getInit()->IgnoreImplicit() : nullptr);
  const auto *Reset = dyn_cast<CXXMemberCallExpr>(Next->S);
  const CXXMethodDecl *Taker = Made    ? Made->getConstructor()
                               : Reset ? Reset->getMethodDecl()
                                       : nullptr;
  return Taker && Taker->getParent()->isInStdNamespace() &&
         Taker->getParent()->getName().ends_with("_ptr") &&
         (Made ? Made->getNumArgs() : Reset->getNumArgs()) &&
         variableIn(
             (Made ? Made->getArg(0) : Reset->getArg(0))->IgnoreParenCasts()) ==
             Variable;
}

/// Whether the variable is handed to a smart pointer before the project's code
/// runs again.
static bool isAdoptedAfter(const Tree &Code, const Node &Statement,
                           const Decl *Variable) {
  constexpr int MaxStatements = 4;
  if (!Variable || !Statement.Parent || !isa<CompoundStmt>(Statement.Parent->S))
    return false;
  const Node *Next = Statement.End;
  for (int I = 0; I < MaxStatements && Next != Statement.Parent->End;
       ++I, Next = Next->End) {
    if (adopts(Next, Variable))
      return true;
    if (!isa<DeclStmt, Expr>(Next->S) ||
        llvm::any_of(Next->subtree(), [&](const Node &N) {
          return N.IsMachinery || (Code.callAt(N) && !Code.callAt(N)->IsSystem);
        }))
      break;
  }
  return false;
}

/// Whether the value goes to a plain local variable or to the caller.
bool BodyReader::isLoose(const Node &N) {
  const Node *User = userOf(N);
  while (User && isa<CastExpr>(User->S))
    User = userOf(*User);
  const auto *Assignment = User ? dyn_cast<BinaryOperator>(User->S) : nullptr;
  const auto *Declared = User ? dyn_cast<DeclStmt>(User->S) : nullptr;
  if (User &&
      isAdoptedAfter(
          Code, *User,
          Assignment ? variableIn(Assignment->getLHS()->IgnoreParenCasts())
          : Declared && Declared->isSingleDecl() ? Declared->getSingleDecl()
                                                 : nullptr))
    return false;
  QualType Type = cast<Expr>(N.S)->getType();
  return User && (Type->isPointerType() || Type->isIntegerType()) &&
         (isa<DeclStmt, ReturnStmt>(User->S) ||
          (Assignment && Assignment->getOpcode() == BO_Assign &&
           objectsAt(N).of(Assignment->getLHS()).From == LocalRoot));
}

/// A system template, or the language, may use those of any class in `Type`.
void BodyReader::callSpecialMembers(Body &B, QualType Type, Position At,
                                    Barrier Around, int Depth) {
  constexpr int MaxDepth = 3;
  const RecordDecl *Class = classOf(Type);
  if (Class && !F.Where.isSystem(Class->getLocation()))
    B.Calls.push_back(
        {F.Symbols.specialMembersOf(Class), At, CallSite::Implicit, Around});
  else if (const auto *Instance =
               dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
           Instance && Depth < MaxDepth)
    callSpecialMembers(B, Instance->getTemplateArgs().asArray(), At, Around,
                       Depth + 1);
}

void BodyReader::callSpecialMembers(Body &B,
                                    ArrayRef<TemplateArgument> Arguments,
                                    Position At, Barrier Around, int Depth) {
  for (const TemplateArgument &A : Arguments)
    if (A.getKind() == TemplateArgument::Pack)
      callSpecialMembers(B, A.pack_elements(), At, Around, Depth);
    else if (A.getKind() == TemplateArgument::Type)
      callSpecialMembers(B, A.getAsType(), At, Around, Depth);
}

void BodyReader::callIntoSystem(const Node &N, const CallShape &Call,
                                const CallSite &Site) {
  const FunctionDecl *Callee = Call.callee();
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  Barrier Around = startsThread(Call) ? Barrier::Thread : Site.Behind;
  // What only looks at a container or follows a pointer makes no elements.
  bool OnlyLooks =
      Method && !isa<CXXConstructorDecl>(Method) &&
      !(Call.receiver() && Call.receiver()->IsMutable) &&
      (Method->getNumParams() == 0 || Method->isOverloadedOperator());
  if (OnlyLooks || (Callee->getBuiltinID() && !Method))
    return;
  if (QualType First = isStandardAlgorithm(Call)
                           ? Call.Arguments[0].Value->getType()
                           : F.AST.IntTy;
      First->isPointerType())
    callSpecialMembers(bodyOf(N), First->getPointeeType(), Site.At, Around);
  if (const TemplateArgumentList *Arguments =
          Callee->getTemplateSpecializationArgs())
    callSpecialMembers(bodyOf(N), Arguments->asArray(), Site.At, Around);
  if (const auto *Instance = Method ? dyn_cast<ClassTemplateSpecializationDecl>(
                                          Method->getParent())
                                    : nullptr)
    callSpecialMembers(bodyOf(N), Instance->getTemplateArgs().asArray(),
                       Site.At, Around);
}

void BodyReader::call(const Node &N, const CallShape &Call) {
  Body &B = bodyOf(N);
  Objects Named = objectsAt(N);
  CallSite Site = {0, positionOf(N),
                   Call.IsVirtual || Call.Named.IsGuess ? CallSite::Virtual
                                                        : CallSite::Direct,
                   barrierAt(N), isLoose(N)};
  Site.Left = F.ErrorReads.lookup(&N);
  const Node *User = userOf(N);
  const auto *Member = User ? dyn_cast<MemberExpr>(User->S) : nullptr;
  Site.IsIgnored = isDiscarded(N) || (Member && Member->isArrow()) ||
                   (User && isa<ExplicitCastExpr>(User->S) &&
                    cast<Expr>(User->S)->getType()->isVoidType());
  // A const method may still write a mutable member.
  for (const CallShape::Argument &A : Call.Arguments)
    if (A.IsMutable || (A.As == ThisRoot && Call.callee()))
      if (Object Passed = Named.of(A.Value, A.ByPointer);
          Passed.From != PrivateRoot)
        Site.Arguments.push_back({Passed, A.As});
  if (Call.Named.IsMember && !Call.Named.Base)
    Site.Arguments.push_back({{0, ThisRoot}, ThisRoot});
  const CallShape::Argument *Receiver = Call.receiver();
  Site.IsOnGuard = isa<CXXConstructExpr>(N.S) ||
                   (Receiver && !Receiver->ByPointer &&
                    Named.of(Receiver->Value).From >= LocalRoot &&
                    Receiver->Value->getType().isDestructedType());
  auto Add = [&](SymbolId Callee, CallSite::Dispatch How) {
    if (Callee) {
      B.Calls.push_back(Site);
      std::tie(B.Calls.back().Callee, B.Calls.back().How) =
          std::pair(Callee, How);
    }
  };
  if (Call.Through) {
    SymbolId Variable = Named.of(Call.Through).Name;
    Add(Variable ? Variable : F.Symbols.builtIn("a function pointer", 0),
        CallSite::Indirect);
  } else if (Call.Named.Name &&
             (Call.Callees.empty() ||
              (Call.Named.IsGuess && !Call.IsSystem && !Call.Named.IsMember))) {
    if (const auto *Written = dyn_cast<CallExpr>(N.S);
        Written && Call.Named.Name.isIdentifier() &&
        llvm::none_of(Written->arguments(), llvm::IsaPred<PackExpansionExpr>))
      Site.Count = std::min<unsigned>(Written->getNumArgs(), INT8_MAX);
    // An overload that is declared later may be what is called.
    Add(F.Symbols.named(Call.Named.Name),
        Call.Callees.empty() && Call.Named.Name.isIdentifier()
            ? CallSite::Virtual
            : CallSite::Implicit);
  }
  for (const FunctionDecl *Callee : Call.Callees) {
    SymbolId Id = F.Symbols.calleeOf(Callee, &Call);
    Add(Id, Site.How);
    if (!Call.IsSystem)
      pass(N, Call, Callee, Id);
  }
  if (Call.IsSystem)
    callIntoSystem(N, Call, Site);
  else if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.callee());
           Method && Method->isDefaulted() && !Method->isTrivial())
    callMembersOf(B, Method->getParent(), Site);
}

/// What a constructor or an assignment that the compiler writes may call.
void BodyReader::callMembersOf(Body &B, const CXXRecordDecl *Class,
                               const CallSite &Site) {
  for (const CXXBaseSpecifier &Base : Class->bases())
    callSpecialMembers(B, Base.getType(), Site.At, Site.Behind);
  for (const FieldDecl *Field : Class->fields())
    callSpecialMembers(B, Field->getType(), Site.At, Site.Behind);
}

void BodyReader::pass(const Node &N, const CallShape &Call,
                      const FunctionDecl *Callee, SymbolId Id) {
  // An object that debug code makes may keep a reference, and write later.
  if (N.In == Form::Debug && !isa<CXXConstructorDecl>(Callee))
    return;
  for (const CallShape::Argument &A : Call.Arguments) {
    const Node *Value =
        A.Index < Callee->getNumParams() ? N.child(A.Value) : nullptr;
    if (!Value)
      continue;
    SymbolId Parameter = parameterOf(Id, A.Index);
    if (N.In != Form::Debug) {
      if (noteOf(*Value).Varies)
        write(N, {Parameter, PrivateRoot}, Value, false);
      addFlows(bodyOf(N), Value, Parameter);
    }
    // What debug code does with one guard, it does not do to every guard's
    // mutex.
    if (A.IsMutable &&
        (N.In == Form::Debug || !isa<CXXConstructorDecl>(Callee) ||
         !isMutex(A.Value->getType())))
      addAlias(N, Parameter, Callee->getParamDecl(A.Index)->getType(), Value);
  }
}

/// Whatever runs code without being a call.
void BodyReader::mention(const Node &N, const Expr *E) {
  auto Add = [&](SymbolId Callee, CallSite::Dispatch How,
                 Barrier Own = Barrier::None) -> CallSite & {
    return bodyOf(N).Calls.emplace_back(CallSite{
        Callee, positionOf(N), How, Own == Barrier::None ? barrierAt(N) : Own});
  };
  if (isa<CXXNewExpr>(E) && cast<CXXNewExpr>(E)->getNumPlacementArgs() == 0) {
    Add(F.Symbols.builtIn("new", Symbol::Allocates | Symbol::Opens),
        CallSite::Direct)
        .ResultIsLoose = isLoose(N);
  } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
    Add(F.Symbols.builtIn("delete", Symbol::Acts | Symbol::Frees),
        CallSite::Direct)
        .Arguments = {{objectsAt(N).of(Delete->getArgument(), true), 0}};
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    Add(F.Symbols.idOf(Lambda->getCallOperator()), CallSite::Named,
        barrierOfCallback(Code, N))
        .Left = F.ErrorReads.lookup(&N);
  } else if (isa<CXXUnresolvedConstructExpr>(E)) {
    callSpecialMembers(bodyOf(N), E->getType(), positionOf(N), barrierAt(N));
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(E);
             Binary && E->isTypeDependent()) {
    if (OverloadedOperatorKind Kind =
            BinaryOperator::getOverloadedOperator(Binary->getOpcode()))
      Add(F.Symbols.named(F.AST.DeclarationNames.getCXXOperatorName(Kind)),
          CallSite::Implicit);
  } else if (isa<ArraySubscriptExpr>(E) && E->isTypeDependent()) {
    Add(F.Symbols.named(
            F.AST.DeclarationNames.getCXXOperatorName(OO_Subscript)),
        CallSite::Implicit);
  } else if (isa<DeclRefExpr, OverloadExpr>(E) && !isCallee(N)) {
    for (const NamedDecl *D : referentsOf(E).Found)
      if (SymbolId Id = isa<FunctionDecl>(D) ? F.Symbols.idOf(D) : 0)
        Add(Id, CallSite::Named, barrierOfCallback(Code, N));
  }
}

bool BodyReader::isCallee(const Node &N) {
  const Node *User = userOf(N);
  const auto *Call = User ? dyn_cast<CallExpr>(User->S) : nullptr;
  return Call && Call->getCallee()->IgnoreParenImpCasts() == N.S;
}

} // namespace assert_tidy
