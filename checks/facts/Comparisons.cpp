#include "facts/Comparisons.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace assert_tidy {

static const VarDecl *variableOf(const Expr *E) {
  const auto *Reference = dyn_cast<DeclRefExpr>(E->IgnoreParenCasts());
  return Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
}

static bool isCall(const Expr *E) {
  return E &&
         isa<CallExpr>(E->IgnoreUnlessSpelledInSource()->IgnoreParenCasts());
}

/// The object, if `E` calls the method of that name with no argument.
static const Expr *receiverOf(const Expr *E, StringRef Method) {
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call || Call->getNumArgs())
    return nullptr;
  Referents Named = referentsOf(Call->getCallee());
  bool Converts =
      Named.Name.getNameKind() == DeclarationName::CXXConversionFunctionName;
  if (!Named.IsMember || !(Converts ? Method == "get"
                                    : Named.Name.isIdentifier() &&
                                          Named.Name.getAsString() == Method))
    return nullptr;
  return Named.Base ? Named.Base : Call->getCallee();
}

std::optional<int64_t> constantOf(const Expr *E, const ASTContext &AST) {
  E = E->IgnoreParenCasts();
  if (const auto *Conversion = dyn_cast<CXXConstructExpr>(E->IgnoreImplicit());
      Conversion && Conversion->getNumArgs() == 1)
    E = Conversion->getArg(0)->IgnoreParenCasts();
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr>(E))
    return 0;
  Expr::EvalResult Result;
  if (E->isValueDependent() || E->containsErrors() ||
      !E->getType()->isIntegralOrEnumerationType() ||
      !E->EvaluateAsInt(Result, AST))
    return std::nullopt;
  // There must be room for the values on either side.
  constexpr int64_t Limit = std::numeric_limits<int64_t>::max() - 1;
  return std::clamp(Result.Val.getInt().tryExtValue().value_or(Limit), -Limit,
                    Limit);
}

Comparisons::Comparisons(const Tree &Code) : AST(Code.Owner->getASTContext()) {
  for (const Node &N : Code.nodes()) {
    for (const Tree::Change &C : Code.changesAt(N))
      if (!C.ThroughPointer)
        Changed.insert(variableOf(C.Target));
    const auto *Assignment = dyn_cast<BinaryOperator>(N.S);
    const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(N.S);
    if (Assignment && Assignment->getOpcode() == BO_Assign &&
        isCall(Assignment->getRHS()))
      GivenResult.insert(variableOf(Assignment->getLHS()));
    else if (Overloaded && Overloaded->getOperator() == OO_Equal &&
             isCall(Overloaded->getArg(1)))
      GivenResult.insert(variableOf(Overloaded->getArg(0)));
  }
}

bool Comparisons::holdsResult(const Expr *E) const {
  const VarDecl *V = variableOf(E);
  return V && V->isLocalVarDecl() && !V->getType()->isReferenceType() &&
         (GivenResult.contains(V) || isCall(V->getInit()));
}

const Expr *Comparisons::plain(const Expr *E) const {
  constexpr int MaxSteps = 32;
  for (int Step = 0; Step < MaxSteps; ++Step) {
    const Expr *Before = E;
    E = E->IgnoreImplicit()->IgnoreParenCasts();
    const auto *Call = dyn_cast<CallExpr>(E);
    const auto *Copy = dyn_cast<CXXConstructExpr>(E);
    const VarDecl *V = variableOf(E);
    if (const Expr *Owner = receiverOf(E, "get"))
      E = Owner;
    else if (Call && Call->getNumArgs() &&
             (Call->isCallToStdMove() ||
              (Call->getDirectCallee() && Call->getBuiltinCallee() &&
               Call->getDirectCallee()->getName().starts_with(
                   "__builtin_expect"))))
      E = Call->getArg(0);
    else if (Copy && Copy->getNumArgs() == 1)
      E = Copy->getArg(0);
    else if (V && V->isLocalVarDecl() && V->getInit() && !Changed.contains(V)) {
      const Expr *Init = V->getInit()->IgnoreParenCasts();
      const VarDecl *Other = variableOf(Init);
      if (Other ? !Changed.contains(Other)
                : isa<BinaryOperator, UnaryOperator>(Init) &&
                      Init->isKnownToHaveBooleanValue())
        E = Init;
    }
    if (E == Before)
      break;
  }
  return E;
}

uint64_t Comparisons::keyOf(const Expr *E, int Depth) const {
  constexpr int MaxDepth = 16;
  E = plain(E);
  if (const Expr *Container = receiverOf(E, "size") ? receiverOf(E, "size")
                                                    : receiverOf(E, "empty"))
    return hashOf(
        isa<OverloadExpr>(Container) ? 0 : keyOf(Container, Depth + 1), "size");
  Referents Named = referentsOf(E);
  uint64_t Key = hashOf(E->getStmtClass(), Named.Name.getAsOpaqueInteger());
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    Key = hashOf(
        reinterpret_cast<uintptr_t>(Reference->getDecl()->getCanonicalDecl()));
  else if (const auto *Member = dyn_cast<MemberExpr>(E);
           Member && Member->hasExplicitTemplateArgs())
    Key = hashOf(reinterpret_cast<uintptr_t>(Member->getMemberDecl()));
  else if (const auto *Number = dyn_cast<IntegerLiteral>(E))
    Key = hashOf(Key, Number->getValue().getLimitedValue());
  else if (const auto *Real = dyn_cast<FloatingLiteral>(E))
    Key = hashOf(Key,
                 llvm::bit_cast<uint64_t>(Real->getValueAsApproximateDouble()));
  else if (const auto *Text = dyn_cast<StringLiteral>(E))
    Key = hashOf(Key, Text->getBytes());
  else if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    Key = hashOf(Key, Binary->getOpcode());
  else if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    Key = hashOf(Key, Unary->getOpcode());
  for (const Stmt *Child : E->children())
    if (isa_and_nonnull<Expr>(Child) && Depth < MaxDepth)
      Key = hashOf(Key, keyOf(cast<Expr>(Child), Depth + 1));
  return Key;
}

static bool isUnsigned(const Expr *Term) {
  return !Term->getType()->isSignedIntegerOrEnumerationType() &&
         !Term->getType()->isEnumeralType() && !Term->isTypeDependent();
}

Comparison Comparisons::between(const Expr *Left, BinaryOperatorKind Operator,
                                const Expr *Right) const {
  // Between two integers there is no other, but that is not so for reals.
  bool IsReal = Left->getType()->isRealFloatingType() ||
                Right->getType()->isRealFloatingType();
  bool RightIsBound = !IsReal && constantOf(Right, AST);
  bool Bound = RightIsBound || (!IsReal && constantOf(Left, AST));
  if (!RightIsBound && (Bound || keyOf(Left) > keyOf(Right))) {
    std::swap(Left, Right);
    Operator = BinaryOperator::reverseComparisonOp(Operator);
  }
  Comparison C = {plain(Left),
                  Bound ? nullptr : plain(Right),
                  Bound ? keyOf(Left) : hashOf(keyOf(Left), keyOf(Right)),
                  {}};
  int64_t Value = Bound ? constantOf(Right, AST).value_or(0) : 0;
  if (Operator != BO_LT && Operator != BO_LE)
    C.Values.Low = Value + (Operator == BO_GT);
  if (Operator != BO_GT && Operator != BO_GE)
    C.Values.High = Value - (Operator == BO_LT);
  C.IsNegated = Operator == BO_NE;
  C.IsUnsigned = Bound && isUnsigned(C.Term);
  // `ok == true` and `v.empty() == false` are tests of a test.
  if (Bound && BinaryOperator::isEqualityOp(Operator) &&
      C.Term->isKnownToHaveBooleanValue() && (Value == 0 || Value == 1)) {
    bool Flips = C.IsNegated == (Value == 1);
    C = of(C.Term);
    C.IsNegated ^= Flips;
  }
  return C;
}

Comparison Comparisons::of(const Expr *Test) const {
  Test = plain(Test);
  const auto *Unary = dyn_cast<UnaryOperator>(Test);
  const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(Test);
  if ((Unary && Unary->getOpcode() == UO_LNot) ||
      (Overloaded && Overloaded->getOperator() == OO_Exclaim)) {
    Comparison C = of(Unary ? Unary->getSubExpr() : Overloaded->getArg(0));
    C.IsNegated ^= true;
    return C;
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(Test);
      Binary && (Binary->isRelationalOp() || Binary->isEqualityOp()))
    return between(Binary->getLHS(), Binary->getOpcode(), Binary->getRHS());
  if (Overloaded && Overloaded->isComparisonOp() &&
      Overloaded->getOperator() != OO_Spaceship &&
      Overloaded->getNumArgs() == 2)
    return between(
        Overloaded->getArg(0),
        BinaryOperator::getOverloadedOpcode(Overloaded->getOperator()),
        Overloaded->getArg(1));
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(Test);
      Rewritten && Rewritten->getOperator() != BO_Cmp)
    return between(Rewritten->getLHS(), Rewritten->getOperator(),
                   Rewritten->getRHS());
  bool AsksIfEmpty = receiverOf(Test, "empty");
  return {Test,   nullptr,      keyOf(Test),
          {0, 0}, !AsksIfEmpty, AsksIfEmpty || isUnsigned(Test)};
}

SmallVector<const Expr *, 4>
Comparisons::split(const Expr *Test, BinaryOperatorKind Operator) const {
  SmallVector<const Expr *, 4> Parts;
  for (SmallVector<const Expr *> Pending = {Test}; !Pending.empty();) {
    const Expr *E = plain(Pending.pop_back_val());
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    const auto *Dependent = dyn_cast<CXXOperatorCallExpr>(E);
    if (Binary && Binary->getOpcode() == Operator)
      Pending.append({Binary->getRHS(), Binary->getLHS()});
    else if (Dependent && E->isTypeDependent() &&
             Dependent->getOperator() ==
                 BinaryOperator::getOverloadedOperator(Operator))
      Pending.append({Dependent->getArg(1), Dependent->getArg(0)});
    else
      Parts.push_back(E);
  }
  return Parts;
}

} // namespace assert_tidy
