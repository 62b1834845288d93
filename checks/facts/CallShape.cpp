#include "facts/CallShape.h"
#include "facts/Locations.h"
#include "facts/SystemFunctions.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace assert_tidy {

std::pair<unsigned, unsigned> arityOf(const FunctionDecl *F) {
  bool IsOpen =
      F->isVariadic() ||
      llvm::any_of(F->parameters(), std::mem_fn(&ParmVarDecl::isParameterPack));
  return {F->getMinRequiredArguments(), IsOpen ? ~0U : F->getNumParams()};
}

static bool canTake(const FunctionDecl *F, unsigned Count) {
  auto [Fewest, Most] = arityOf(F);
  return Fewest <= Count && Count <= Most;
}

static CallShape::Argument describe(const Expr *Value, unsigned Index,
                                    const FunctionDecl *Callee) {
  CallShape::Argument A = {
      Value, static_cast<uint8_t>(std::min<unsigned>(Index, MaxParameterRoot)),
      Index};
  bool IsDeclared = Callee && Index < Callee->getNumParams();
  QualType Type =
      IsDeclared ? Callee->getParamDecl(Index)->getType() : Value->getType();
  A.ByReference = IsDeclared ? Type->isReferenceType()
                             : Value->isGLValue() && !Type->isScalarType();
  A.ByPointer =
      !A.ByReference && Type->isPointerType() && !Type->isFunctionPointerType();
  if (A.ByPointer || A.ByReference)
    A.IsMutable =
        !(A.ByPointer ? Type->getPointeeType() : Type.getNonReferenceType())
             .isConstQualified();
  return A;
}

CallShape::CallShape(const Expr *E, bool IsDiscarded, Locations &Where) {
  ArrayRef<const Expr *> Values;
  const Expr *Receiver = nullptr;
  bool IsArrow = false;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    Callees = {Construct->getConstructor()};
    Values = ArrayRef(Construct->getArgs(), Construct->getNumArgs());
  } else {
    const auto *Call = cast<CallExpr>(E);
    Named = referentsOf(Call->getCallee());
    Values = ArrayRef(Call->getArgs(), Call->getNumArgs());
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
    // The operators in sight say little of what a dependent operand will get.
    if (Operator && Named.IsGuess)
      Named.Found.clear();
    for (const NamedDecl *D : Named.Found)
      if (const auto *F = dyn_cast<FunctionDecl>(D);
          F && (!Named.IsGuess || canTake(F, Values.size())))
        Callees.push_back(F);
    if (Callees.empty() && (!Named.Name || !Named.Found.empty()) &&
        !isa<CXXPseudoDestructorExpr>(Call->getCallee()->IgnoreParenImpCasts()))
      Through = Call->getCallee();
    Receiver = Through ? nullptr : Named.Base;
    IsArrow = Named.IsArrow;
    if (Operator) {
      Assigns = Operator->isAssignmentOp() ||
                Operator->getOperator() == OO_PlusPlus ||
                Operator->getOperator() == OO_MinusMinus;
      if (isa_and_nonnull<CXXMethodDecl>(callee())) {
        Receiver = Values.front();
        Values = Values.drop_front();
      }
    }
  }

  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(callee());
  const auto *Member =
      isa<CXXMemberCallExpr>(E) && Receiver
          ? dyn_cast<MemberExpr>(cast<CallExpr>(E)->getCallee()->IgnoreParens())
          : nullptr;
  IsVirtual =
      Method && Method->isVirtual() && !(Member && Member->hasQualifier());
  IsSystem = callee() && llvm::all_of(Callees, [&](const FunctionDecl *F) {
               return isSystemFunction(F, Where);
             });
  if (Receiver && !(Method && Method->isStatic())) {
    QualType Type = Receiver->getType();
    Type = IsArrow && Type->isPointerType() ? Type->getPointeeType()
           : IsArrow                        ? Type.getUnqualifiedType()
                                            : Type;
    Arguments.push_back(
        {Receiver, ThisRoot, ~0U, IsArrow, !IsArrow,
         Method ? !Method->isConst() : !Type.isConstQualified()});
  }
  for (auto [Index, Value] : llvm::enumerate(Values))
    Arguments.push_back(describe(Value, Index, callee()));
  for (Argument &A : Arguments)
    if (IsSystem)
      refineSystemArgument(*this, A, IsDiscarded);
    else if (!callee() && Named.Name.getCXXOverloadedOperator())
      A.IsMutable = Assigns && &A == Arguments.begin();
}

StringRef CallShape::name() const {
  return Named.Name.isIdentifier() && Named.Name && !Through
             ? Named.Name.getAsIdentifierInfo()->getName()
             : "";
}

const CallShape::Argument *CallShape::receiver() const {
  return !Arguments.empty() && Arguments.front().As == ThisRoot
             ? Arguments.begin()
             : nullptr;
}

} // namespace assert_tidy
