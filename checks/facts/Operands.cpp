#include "facts/Operands.h"
#include "clang/AST/ASTContext.h"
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

/// A call of these costs nothing, and changes nothing.
bool isExtent(const Source &File, unsigned I) {
  return isOneOf(File.spelling(I), {"size", "length", "rows", "cols",
                                    "capacity", "numel", "dim"}) &&
         File.is(I + 1, tok::l_paren) && File.inside(I + 1).empty();
}

/// The type of that call on `Owner`.
QualType extentOf(QualType Owner, StringRef Name) {
  const RecordDecl *Class = Owner->getAsRecordDecl();
  if (Owner->isDependentType())
    return Owner;
  for (const NamedDecl *D :
       Class ? findMember(Class, &Class->getASTContext().Idents.get(Name))
             : Decls())
    if (const auto *Method = dyn_cast<CXXMethodDecl>(D);
        Method && Method->isConst() && !Method->getNumParams() &&
        !Method->isVirtual())
      return Method->getReturnType();
  return {};
}

/// Showing it can do no harm, whatever a template is given: the runtime skips
/// classes. A pointer might be taken for a string.
bool mayBeNumber(QualType Type) {
  std::string Name = StringRef(Type.getAsString()).lower();
  return (Type->getAs<TemplateTypeParmType>() ||
          Type->getAs<DependentNameType>()) &&
         llvm::none_of(
             ArrayRef<StringRef>{"iter", "ptr", "pointer"},
             [&](StringRef Word) { return StringRef(Name).contains(Word); }) &&
         !StringRef(Name).ends_with("it");
}

/// It stands beside `<` or the like, as a pointer to a member cannot.
bool isOrdered(const Source &File, Range Path) {
  return llvm::any_of(ArrayRef{Path.Begin - 1, Path.End}, [&](unsigned I) {
    return File.is(I, tok::less, tok::lessequal, tok::greater,
                   tok::greaterequal);
  });
}

/// Follows `.b`, `.size()`, and `->b` or `[i]` if `WasRead`, and returns the
/// type reached.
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
      if (WasRead && isExtent(File, Next + 1)) {
        Path.End += 4;
        return extentOf(Owner, File.spelling(Next + 1));
      }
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
                                  ArrayRef<Mention> Mentions, bool EvenAlone) {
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
    if (Type.isNull())
      continue;
    bool IsDependent = Type->isDependentType();
    if (IsDependent
            ? !File.is(Path.End - 1, tok::r_paren) &&
                  (!mayBeNumber(Type) || !isOrdered(File, Path) ||
                   File.is(Path.End, tok::l_paren) || File.is(I - 1, tok::star))
            : !isNumber(Type) && !Type->isEnumeralType())
      continue;
    Operand O = {File.flatten(Path), IsDependent ? Operand::Dependent
                                     : Type->isEnumeralType()
                                         ? Operand::Enumerator
                                         : Operand::Number};
    // In assert(ok), the value is no news.
    if ((EvenAlone || Condition.size() > Path.size() + 1) &&
        !llvm::is_contained(Result, O) && Result.size() < MaxOperands)
      Result.push_back(std::move(O));
  }
  return Result;
}

} // namespace assert_tidy
