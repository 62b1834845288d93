#include "facts/Objects.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace assert_tidy {

static const Expr *bare(const Expr *E) {
  for (const Expr *Before = nullptr; std::exchange(Before, E) != E;) {
    // In a template, an initialiser's parentheses are a node with no type.
    const auto *List = dyn_cast<ParenListExpr>(E);
    E = (List && List->getNumExprs() == 1 ? List->getExpr(0) : E)
            ->IgnoreImplicit()
            ->IgnoreParenCasts();
  }
  return E;
}

static uint8_t rootOf(const ParmVarDecl *P) {
  return std::min<unsigned>(P->getFunctionScopeIndex(), MaxParameterRoot);
}

/// As the value is of a template that wraps an atomic or a number.
static bool isAllOfItsClass(const ValueDecl *Member) {
  const auto *Field = dyn_cast_or_null<FieldDecl>(Member);
  return Field && Field->getParent()->isDependentContext() &&
         llvm::hasSingleElement(Field->getParent()->fields());
}

Referents Objects::resolved(Referents Named) const {
  const auto *Method = dyn_cast<CXXMethodDecl>(Owner);
  if (Named.IsMember || !Named.Name || !Named.Found.empty() || !Method ||
      !Method->getParent()->hasAnyDependentBases())
    return Named;
  // `Base::value`, where Base depends on a template's parameter.
  if (Decls Found = findMember(Method->getParent(), Named.Name);
      !Found.empty() && isa<FieldDecl>(Found[0]))
    std::tie(Named.Found, Named.IsMember) = std::pair(Found, true);
  return Named;
}

SymbolId Objects::idOf(Referents Named) {
  Named = resolved(std::move(Named));
  return Named.Found.empty() ? Symbols.named(Named.Name)
                             : Symbols.idOf(Named.Found.front());
}

Object Objects::variable(const ValueDecl *D) {
  SymbolId Id = Symbols.idOf(D);
  if (const auto *Binding = dyn_cast<BindingDecl>(D);
      Binding && Binding->getDecomposedDecl())
    D = Binding->getDecomposedDecl();
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (!Variable)
    return {Id, isa<FieldDecl>(D) ? ThisRoot : PrivateRoot, false};
  // What a lambda captures outlives its call.
  if (!Variable->hasLocalStorage() ||
      Variable->getDeclContext() != dyn_cast<DeclContext>(Owner))
    return {Id, SharedRoot};
  if (!Variable->getType()->isReferenceType())
    return {Id, Where.View.Parsed == Form::Debug &&
                        (Where.isOwnDeclaration(D->getLocation()) ||
                         !Where.around(D->getLocation()).Sites.empty()) &&
                        !Where.isOwnDeclaration(Owner->getLocation())
                    ? PrivateRoot
                    : LocalRoot};
  if (const auto *P = dyn_cast<ParmVarDecl>(Variable))
    return {Id, rootOf(P)};
  if (!Variable->getInit() || llvm::is_contained(Following, D))
    return {Id, SharedRoot};
  Following.push_back(D);
  Object Target = designated(Variable->getInit());
  Following.pop_back();
  return Target.Name || Target.From != PrivateRoot ? Target
                                                   : Object{Id, LocalRoot};
}

Object Objects::designated(const Expr *E) {
  E = bare(E);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_Deref ? pointee(Unary->getSubExpr())
           : Unary->isPrefix()            ? designated(Unary->getSubExpr())
                                          : Object();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return Element->getBase()->getType()->isPointerType() ||
                   !E->isTypeDependent()
               ? pointee(Element->getBase())
               : designated(Element->getLHS());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E);
      Choice && E->isGLValue())
    return {designated(Choice->getTrueExpr()).Name, SharedRoot};
  if (isa<CallExpr>(E))
    return E->isGLValue() || E->isTypeDependent() ? result(E, false) : Object();
  Referents Named = resolved(referentsOf(E));
  if (!Named.IsMember) {
    const auto *Value =
        Named.Found.size() == 1 ? dyn_cast<ValueDecl>(Named.Found[0]) : nullptr;
    return Value        ? variable(Value)
           : Named.Name ? Object{idOf(Named), SharedRoot}
                        : Object();
  }
  const auto *Member =
      Named.Found.empty() ? nullptr : dyn_cast<ValueDecl>(Named.Found[0]);
  Object Whole =
      Named.Base ? of(Named.Base, Named.IsArrow) : Object{0, ThisRoot};
  if (Member && (isa<VarDecl>(Member) || Member->getType()->isReferenceType()))
    Whole.From = SharedRoot;
  // The members of a system class, such as a pair, count as the whole.
  SymbolId Id = idOf(Named);
  return Id ? Object{Id, Whole.From,
                     Whole.From == ThisRoot && !Whole.Name &&
                         isAllOfItsClass(Member)}
            : Whole;
}

Object Objects::pointee(const Expr *E) {
  E = bare(E);
  if (isa<CXXThisExpr>(E))
    return {0, ThisRoot};
  if (E->getType().isNull())
    return {};
  if (E->getType()->isArrayType())
    return designated(E);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    if (Unary->getOpcode() != UO_Deref)
      return of(Unary->getSubExpr(), Unary->getOpcode() != UO_AddrOf);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return pointee(Binary->isAdditiveOp() &&
                           !Binary->getRHS()->getType()->isPointerType()
                       ? Binary->getLHS()
                       : Binary->getRHS());
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(E);
      Copy && Copy->getNumArgs() == 1)
    return pointee(Copy->getArg(0));
  if (isa<CallExpr>(E))
    return result(E, true);
  if (isa<CXXNewExpr, CXXNullPtrLiteralExpr, GNUNullExpr, IntegerLiteral,
          CXXDefaultArgExpr>(E))
    return {};
  Object Pointer = designated(E);
  const auto *Reference = dyn_cast<DeclRefExpr>(E);
  const auto *P =
      Reference ? dyn_cast<ParmVarDecl>(Reference->getDecl()) : nullptr;
  // A local pointer is taken to stay within the memory that the function made
  // for it.
  if (const auto *Local = Reference && !P && Pointer.From >= LocalRoot
                              ? dyn_cast<VarDecl>(Reference->getDecl())
                              : nullptr;
      Local && Local->getInit())
    if (const Expr *Init = bare(Local->getInit());
        isa<CXXNewExpr>(Init) ||
        (Init->getType().getTypePtrOrNull() && Init->getType()->isArrayType() &&
         designated(Init).From >= LocalRoot))
      return {pointeeOf(Pointer.Name), Pointer.From};
  return {pointeeOf(Pointer.Name),
          P && P->getType()->isPointerType() && Pointer.From != SharedRoot
              ? rootOf(P)
              : static_cast<uint8_t>(SharedRoot)};
}

/// One body serves every instance of a class template, so its result cannot
/// stand for the elements of them all. As in a system container, they are the
/// receiver's.
static bool handsOutElement(const CallShape &Call) {
  const FunctionDecl *Callee = Call.receiver() ? Call.callee() : nullptr;
  const FunctionDecl *Pattern =
      Callee ? Callee->getInstantiatedFromMemberFunction() : nullptr;
  return Pattern && Pattern->getReturnType()->isDependentType();
}

Object Objects::result(const Expr *E, bool ThroughPointer) {
  CallShape Call(E, false, Where);
  OverloadedOperatorKind Operator = Call.Named.Name.getCXXOverloadedOperator();
  if (!Call.IsSystem && !(Operator && !Call.callee()) &&
      !handsOutElement(Call)) {
    SymbolId Id = Call.callee() ? Symbols.idOf(Call.callee()) : 0;
    const CallShape::Argument *Receiver = Call.receiver();
    // What a temporary's accessor hands out is likely a part of it.
    bool IsPart = Receiver && !ThroughPointer &&
                  of(Receiver->Value, Receiver->ByPointer).From == PrivateRoot;
    return {ThroughPointer ? pointeeOf(Id) : Id,
            IsPart ? PrivateRoot : SharedRoot};
  }
  if (Call.Arguments.empty())
    return {0, SharedRoot};
  // A system function leads into its first argument, or to what that points to.
  const CallShape::Argument &First = Call.Arguments.front();
  bool Dereferences = Operator == OO_Arrow ||
                      (Operator == OO_Star && Call.Arguments.size() == 1) ||
                      (Call.receiver() && Call.name() == "get");
  if (Dereferences && !First.ByPointer)
    return pointee(First.Value);
  Object Inner = of(First.Value, First.ByPointer);
  // An element that is a pointer, as opposed to an iterator or data().
  return ThroughPointer && E->isGLValue()
             ? Object{pointeeOf(Inner.Name), SharedRoot}
             : Inner;
}

} // namespace assert_tidy
