#include "facts/SystemFunctions.h"
#include "facts/Locations.h"
#include "facts/NamedTraits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace assert_tidy {
namespace {

StringRef nameOf(const NamedDecl *D) {
  return D->getIdentifier() ? D->getName() : "";
}

bool isInNamespace(const Decl *D, std::initializer_list<StringRef> Names) {
  for (const DeclContext *DC = D->getDeclContext(); DC; DC = DC->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(DC);
        Namespace && isOneOf(nameOf(Namespace), Names))
      return true;
  return false;
}

bool isStandard(const Decl *D) {
  return isInNamespace(D, {"std", "__gnu_cxx"});
}

bool declares(const RecordDecl *Class, StringRef Name) {
  return Class &&
         !findMember(Class, &Class->getASTContext().Idents.get(Name)).empty();
}
bool isContainer(const RecordDecl *Class) {
  return declares(Class, "allocator_type");
}
bool isString(const RecordDecl *Class) { return declares(Class, "npos"); }

/// `(Iterator first, Iterator last, ...)`.
bool takesIterators(const FunctionDecl *F) {
  const FunctionDecl *Written = asWritten(F);
  // A parallel algorithm takes its policy first.
  for (unsigned I = 0; I < 2 && I + 1 < Written->getNumParams(); ++I)
    if (QualType Type = Written->getParamDecl(I)->getType();
        Type->isTemplateTypeParmType() &&
        !F->getParamDecl(I)->getType()->isArithmeticType() &&
        Type.getCanonicalType() ==
            Written->getParamDecl(I + 1)->getType().getCanonicalType())
      return !F->isOverloadedOperator();
  return false;
}

/// A literal or a constant size bounds the work on a string or a buffer.
bool isBounded(const FunctionDecl *F, const CallShape *Call) {
  if (!Call || Call->Arguments.empty())
    return false;
  const Expr *Last = Call->Arguments.back().Value;
  if (Last->getType()->isIntegerType() && F->getNumParams() == 3)
    return !Last->isValueDependent() && Last->isEvaluatable(F->getASTContext());
  return (nameOf(F).contains("cmp") || nameOf(F).ends_with("strlen") ||
          nameOf(F) == "compare" || F->isOverloadedOperator()) &&
         llvm::any_of(Call->Arguments, [](const CallShape::Argument &A) {
           return isa<StringLiteral>(A.Value->IgnoreUnlessSpelledInSource());
         });
}

uint16_t standardTraits(const FunctionDecl *F, const CallShape *Call) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  const RecordDecl *Class = Method ? Method->getParent() : nullptr;
  OverloadedOperatorKind Operator = F->getOverloadedOperator();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
    return isContainer(Class) && !Constructor->isDefaultConstructor() &&
                   !Constructor->isMoveConstructor()
               ? Symbol::Allocates
               : 0;
  if (Class && Operator == OO_Call &&
      isOneOf(nameOf(Class),
              {"function", "move_only_function", "function_ref"}))
    return Symbol::Opaque;
  if (nameOf(F).starts_with("make_unique") || nameOf(F) == "make_shared" ||
      (!F->getReturnType()->isReferenceType() &&
       isContainer(classOf(F->getReturnType()))))
    return Symbol::Allocates;
  if (takesIterators(F) && nameOf(F) == "distance" && Call &&
      (Call->Arguments[0].Value->getType()->isPointerType() ||
       !findMember(classOf(Call->Arguments[0].Value->getType()),
                   F->getASTContext().DeclarationNames.getCXXOperatorName(
                       OO_Subscript))
            .empty()))
    return 0;
  if (takesIterators(F) ||
      (Operator == OO_Call && isInNamespace(F, {"ranges"})))
    return Symbol::Walks;
  const RecordDecl *First =
      F->getNumParams() ? classOf(F->getParamDecl(0)->getType()) : nullptr;
  bool Compares = !Class && Operator && (isContainer(First) || isString(First));
  bool Searches =
      isString(Class) && (nameOf(F).contains("find") ||
                          isOneOf(nameOf(F), {"compare", "contains"}));
  return (Compares || Searches) && !isBounded(F, Call) ? Symbol::Walks : 0;
}

/// The C library, POSIX, and the compiler's built-in functions.
uint16_t cTraits(const FunctionDecl *F, const CallShape *Call) {
  StringRef Name = nameOf(F);
  Name.consume_front("__builtin_");
  if (isOneOf(Name, {"malloc", "calloc", "realloc", "aligned_alloc", "strdup",
                     "strndup", "cudaMalloc"}) ||
      F->hasAttr<RestrictAttr>())
    return Symbol::Allocates | Symbol::Opens;
  if (isOneOf(Name, {"fopen", "fdopen", "popen", "open", "openat", "creat",
                     "opendir", "socket", "accept", "dup", "mmap", "dlopen"}))
    return Symbol::Acts | Symbol::Opens;
  if (Name.ends_with_insensitive("free") ||
      Name.ends_with_insensitive("destroy") || Name.ends_with("close") ||
      isOneOf(Name, {"closedir", "munmap"}))
    return Symbol::Acts | Symbol::Frees;
  const Builtin::Context &Builtins = F->getASTContext().BuiltinInfo;
  unsigned ID = F->getBuiltinID();
  bool TakesPointer = llvm::any_of(F->parameters(), [](const ParmVarDecl *P) {
    return P->getType()->isPointerType();
  });
  if (Name.starts_with("str") || Name.starts_with("mem") ||
      Name.starts_with("wcs") || Name.starts_with("wmem"))
    return isBounded(F, Call) ? 0 : Symbol::Walks;
  if (F->hasAttr<ConstAttr>() || F->hasAttr<PureAttr>() || F->isConstexpr() ||
      Name.starts_with("__sync_") ||
      (ID && (!Builtins.isPredefinedLibFunction(ID) ||
              Builtins.isConstWithoutErrnoAndExceptions(ID))))
    return 0;
  // <ctype.h>, <math.h> and the process's identity, in C and on a device.
  bool OnlyAsks = Name.ltrim('_').starts_with("is") ||
                  F->getReturnType()->isRealFloatingType() ||
                  isOneOf(Name, {"getpid", "getuid", "geteuid", "tolower",
                                 "toupper", "min", "max", "abs"});
  return OnlyAsks && !TakesPointer && !Name.contains("rand") ? 0 : Symbol::Acts;
}

} // namespace

bool isSystemFunction(const FunctionDecl *F, Locations &Where) {
  return llvm::all_of(asWritten(F)->redecls(), [&](const FunctionDecl *D) {
    return (D->isImplicit() && (D->getBuiltinID() ||
                                D->isReplaceableGlobalAllocationFunction())) ||
           Where.isSystem(D->getLocation());
  });
}

uint16_t traitsOf(const FunctionDecl *F, const CallShape *Call) {
  uint16_t ByName = traitsOfName(nameOf(F));
  if (uint16_t Locking = ByName & (Symbol::Locks | Symbol::Unlocks))
    return Symbol::System | Locking;
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (isa<CXXConstructorDecl>(F) && F->getNumParams() &&
      declares(Method->getParent(), "mutex_type"))
    return Symbol::System | Symbol::Locks;
  if (isStandard(F))
    return Symbol::System | standardTraits(F, Call);
  if (!Method &&
      (F->isExternC() || F->getBuiltinID() || F->hasAttr<CUDADeviceAttr>()))
    return Symbol::System | cTraits(F, Call);
  bool IsSlight = F->isConstexpr() || F->isTrivial() ||
                  F->hasAttr<ConstAttr>() ||
                  isa<CXXConversionDecl, CXXDestructorDecl>(F) ||
                  llvm::is_contained({OO_Subscript, OO_Arrow, OO_Exclaim},
                                     F->getOverloadedOperator());
  return Symbol::System | (IsSlight ? 0 : ByName);
}

bool changesReceiver(const FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  return Method && Method->isInstance() &&
         llvm::none_of(findMember(Method->getParent(), Method->getDeclName()),
                       [](const NamedDecl *D) {
                         const auto *Overload = dyn_cast<CXXMethodDecl>(D);
                         return Overload && Overload->isConst();
                       });
}

/// Whether it is a `T &&`, which takes anything and promises nothing.
static bool isForwarded(const FunctionDecl *F, unsigned Index) {
  F = asWritten(F);
  return F->getNumParams() &&
         F->getParamDecl(std::min(Index, F->getNumParams() - 1))
             ->getType()
             .getNonPackExpansionType()
             ->isRValueReferenceType();
}

void refineSystemArgument(const CallShape &Call, CallShape::Argument &A,
                          bool IsDiscarded) {
  const FunctionDecl *F = Call.callee();
  bool IsForEffect = IsDiscarded || F->getReturnType()->isVoidType();
  if (A.As == ThisRoot)
    A.IsMutable &= changesReceiver(F);
  else if (F->getOverloadedOperator() == OO_Call)
    A.IsMutable = false;
  else if (isStandard(F) && takesIterators(F) && A.Index != 1 && !A.ByReference)
    A.ByPointer = A.IsMutable = IsForEffect && nameOf(F) != "for_each";
  else if (isStandard(F) && !F->isOverloadedOperator())
    // std::get, std::begin and their like take what they only look at as T&.
    A.IsMutable &= (IsForEffect && !isa<CXXConstructorDecl>(F) &&
                    !isForwarded(F, A.Index)) ||
                   nameOf(F).contains("exchange") || nameOf(F) == "getline";
  else if (A.Index >= F->getNumParams() && F->hasAttr<FormatAttr>())
    A.IsMutable &= nameOf(F).contains("scanf");
}

bool isStandardAlgorithm(const CallShape &Call) {
  return Call.IsSystem && isStandard(Call.callee()) &&
         takesIterators(Call.callee()) && !Call.Arguments.empty() &&
         !Call.Arguments[0].ByReference;
}

bool startsThread(const CallShape &Call) {
  const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(Call.callee());
  const RecordDecl *Class = Constructor ? Constructor->getParent() : nullptr;
  return Call.IsSystem &&
         ((Class && isOneOf(nameOf(Class), {"thread", "jthread"})) ||
          isOneOf(Call.name(), {"async", "pthread_create", "thrd_create"}));
}

} // namespace assert_tidy
