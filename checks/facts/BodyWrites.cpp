// What a function writes, and where the values come from.
#include "facts/BodyReader.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace assert_tidy {

/// 0 for `0`, `false`, `nullptr` and whatever is no constant.
static unsigned hashOfConstant(const Stmt *S) {
  if (const auto *Number = dyn_cast<IntegerLiteral>(S))
    return Number->getValue().getLimitedValue();
  if (const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(S))
    return Truth->getValue();
  if (const auto *Real = dyn_cast<FloatingLiteral>(S))
    return hashOf(
        llvm::bit_cast<uint64_t>(Real->getValueAsApproximateDouble()));
  if (const auto *Text = dyn_cast<StringLiteral>(S))
    return hashOf(Text->getBytes());
  const auto *Reference = dyn_cast<DeclRefExpr>(S);
  return Reference && isa<EnumConstantDecl>(Reference->getDecl())
             ? hashOf(Reference->getDecl()->getName())
             : 0;
}

void BodyReader::addFlows(Body &B, const Node *Value, SymbolId To) {
  if (!Value || Value->In == Form::Debug)
    return;
  const Node *Remote = Value;
  size_t Limit = B.Flows.size() + MaxValues;
  for (const Node *N = Value; N < Value->End && B.Flows.size() < Limit; ++N) {
    const CallShape *Call = Code.callAt(*N);
    bool IsQuery = Call && (Call->IsSystem || isa<CXXConstructExpr>(N->S) ||
                            (Call->Arguments.size() == 1 && Call->receiver() &&
                             !Call->receiver()->IsMutable));
    for (SymbolId From : ownValuesOf(*N))
      B.Flows.push_back({From, To, false,
                         (N < Remote || (Call && !IsQuery)) && !isCallee(*N)});
    if (Call && !IsQuery)
      Remote = std::max(Remote, N->End);
  }
}

/// Makes `Name`, if it is a pointer or a reference, lead to the value's object.
void BodyReader::addAlias(const Node &At, SymbolId Name, QualType Type,
                          const Node *Value) {
  bool IsPointer = Type->isPointerType();
  if (!Value || !Name || !(IsPointer || Type->isReferenceType()))
    return;
  if (SymbolId Target = objectsAt(At).of(cast<Expr>(Value->S), IsPointer).Name)
    bodyOf(At).Flows.push_back(
        {Target, IsPointer ? pointeeOf(Name) : Name, true});
}

/// `Value` is null if the new value is not written out.
void BodyReader::write(const Node &At, Object Target, const Node *Value,
                       bool Replaces) {
  Write W = {Target, positionOf(At), 0, Replaces && valuesOf(Value).empty()};
  bool Varies = Value && noteOf(*Value).Varies;
  if (Varies)
    W.At.In = F.Where.View.Parsed;
  if (Varies || (Value && W.IsReset))
    for (const Node &Part : Value->subtree())
      W.ValueHash += hashOfConstant(Part.S);
  bodyOf(At).Writes.push_back(W);
}

void BodyReader::assign(const Node &At, Object Target, QualType Type,
                        const Node *Value, bool Replaces) {
  if (Target.Name || Target.From != PrivateRoot)
    write(At, Target, Value, Replaces);
  if (Target.Name)
    addFlows(bodyOf(At), Value, Target.Name);
  addAlias(At, Target.Name, Type, Value);
}

void BodyReader::change(const Node &N, const Tree::Change &C,
                        const CallShape *Call) {
  const auto *Binary = dyn_cast<BinaryOperator>(N.S);
  const Node *Value = Binary ? N.child(Binary->getRHS())
                      : Call && Call->Arguments.back().Value != C.Target
                          ? N.child(Call->Arguments.back().Value)
                          : nullptr;
  bool Replaces =
      Binary
          ? Binary->getOpcode() == BO_Assign
          : Call && (Call->Named.Name.getCXXOverloadedOperator() == OO_Equal ||
                     isOneOf(Call->name(), {"clear", "store"}));
  assign(N, objectsAt(N).of(C.Target, C.ThroughPointer),
         Binary ? C.Target->getType() : F.AST.IntTy, Value, Replaces);
}

void BodyReader::declare(const Node &N, const VarDecl *V) {
  const Node *Value = N.child(V->getInit());
  SymbolId Id = F.Symbols.idOf(V);
  if (Value)
    assign(N, {Id, N.Condition ? PrivateRoot : LocalRoot}, V->getType(), Value,
           true);
  if (const auto *Class =
          dyn_cast_or_null<CXXRecordDecl>(classOf(V->getType()));
      Class && !V->getType()->isReferenceType() &&
      Class->hasUserDeclaredDestructor() && Class->getDestructor())
    if (SymbolId Destructor =
            F.Symbols.calleeOf(Class->getDestructor(), nullptr))
      bodyOf(N).Calls.push_back({Destructor, positionOf(N), CallSite::Direct,
                                 barrierAt(N), false, true});
}

void BodyReader::initialiseOwner(const Node &Root) {
  const ValueDecl *Target =
      isa<FunctionDecl>(Code.Owner) ? nullptr : Code.Owner;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Code.Owner))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      if (Init->getInit() == Root.S && Init->isWritten())
        Target = Init->getAnyMember();
  if (Target)
    assign(Root,
           {F.Symbols.idOf(Target),
            isa<FieldDecl>(Target) ? ThisRoot : LocalRoot, false},
           Target->getType(), &Root, true);
}

void BodyReader::giveResult(const Node &N, const Node *Value) {
  Body &B = bodyOf(N);
  if (!Value && N.In != Form::Release)
    return;
  write(N, {B.Id, LocalRoot}, Value, true);
  addFlows(B, Value, B.Id);
  addAlias(N, B.Id, N.function()->getReturnType(), Value);
}

} // namespace assert_tidy
