#include "facts/Operands.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Type.h"

using namespace clang;

namespace assert_tidy {
namespace {

bool isNumber(QualType Type) {
  const auto *Builtin = Type->getAs<BuiltinType>();
  return Builtin &&
         ((Builtin->isInteger() && Builtin->getKind() != BuiltinType::Int128 &&
           Builtin->getKind() != BuiltinType::UInt128) ||
          Builtin->getKind() == BuiltinType::Float ||
          Builtin->getKind() == BuiltinType::Double);
}

/// Follows `.b`, and `->b` or `[i]` if `WasRead`, and returns the type reached.
QualType followPath(const Source &File, Range &Path, QualType Type,
                    bool WasRead) {
  for (;; Type = Type.getNonReferenceType()) {
    if (Type.isVolatileQualified())
      return {};
    unsigned Next = Path.End;
    bool Arrow = File.is(Next, tok::arrow);
    if (File.is(Next, tok::l_square)) {
      if (!WasRead || File.inside(Next).size() != 1 ||
          !(Type->isPointerType() || Type->isArrayType()))
        return {};
      Type = Type->isPointerType()
                 ? Type->getPointeeType()
                 : Type->getAsArrayTypeUnsafe()->getElementType();
      Path.End = File.skip(Next);
    } else if (Arrow || File.is(Next, tok::period)) {
      if (Arrow && (!WasRead || !Type->isPointerType()))
        return {};
      QualType Owner = Arrow ? Type->getPointeeType() : Type;
      const RecordDecl *Class = Owner->getAsRecordDecl();
      const FieldDecl *Field =
          Class ? findField(Class, File.spelling(Next + 1)) : nullptr;
      if (!Field || Owner.isVolatileQualified() ||
          (!WasRead && Field->getParent()->isUnion()))
        return {};
      Type = Field->getType();
      Path.End += 2;
    } else {
      return Type;
    }
  }
}

/// In sizeof, in a lambda, or in a macro that may do anything with it.
bool mayBeUnevaluated(const Source &File, unsigned I, Range Condition) {
  for (; Condition.contains(I); I = File[I].Parent)
    if (File.is(I, tok::l_brace) ||
        isOneOf(File.spelling(I - 1),
                {"sizeof", "alignof", "decltype", "offsetof"}) ||
        (File.is(I, tok::l_paren) && isAllCaps(File.spelling(I - 1))))
      return true;
  return false;
}

} // namespace

std::vector<Operand> safeOperands(const Source &File, Range Condition,
                                  ArrayRef<Mention> Mentions) {
  constexpr size_t MaxOperands = 4;
  // Up to the first short circuit, the condition has just read everything.
  unsigned SurelyRead = Condition.End;
  for (unsigned I : llvm::reverse(Condition.indices())) {
    if (isAssignment(File[I].Kind) ||
        File.is(I, tok::plusplus, tok::minusminus))
      return {};
    if (File.is(I, tok::ampamp, tok::pipepipe, tok::question) ||
        isOneOf(File.spelling(I), {"and", "or"}))
      SurelyRead = I;
  }

  std::vector<Operand> Result;
  for (auto [I, Variable] : Mentions) {
    const auto *V = dyn_cast<VarDecl>(Variable);
    bool WasRead = I < SurelyRead;
    bool IsSet = isa<ParmVarDecl>(Variable) || (V && V->hasInit());
    bool AddressOnly =
        File.is(I - 1, tok::amp) && !File.isWord(I - 2) &&
        !File.is(I - 2, tok::r_paren, tok::r_square, tok::numeric_constant);
    if (isa<BindingDecl>(Variable) || isConstant(Variable) || AddressOnly ||
        !(WasRead || IsSet) || mayBeUnevaluated(File, I, Condition))
      continue;
    Range Path = {I, I + 1};
    QualType Type = followPath(
        File, Path, Variable->getType().getNonReferenceType(), WasRead);
    if (Type.isNull() || Type->isDependentType() ||
        !(isNumber(Type) || Type->isEnumeralType()))
      continue;
    Operand O = {File.flatten(Path), Type->isEnumeralType()};
    // In assert(ok), the value is no news.
    if (Condition.size() > Path.size() + 1 && !llvm::is_contained(Result, O) &&
        Result.size() < MaxOperands)
      Result.push_back(std::move(O));
  }
  return Result;
}

} // namespace assert_tidy
