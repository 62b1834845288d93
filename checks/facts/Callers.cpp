#include "facts/Callers.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace assert_tidy {
namespace {

const FunctionDecl *asWritten(const Decl *D) {
  const FunctionDecl *F = D ? D->getAsFunction() : nullptr;
  if (F)
    if (const FunctionDecl *Pattern = F->getTemplateInstantiationPattern(false))
      F = Pattern;
  return F ? F->getCanonicalDecl() : nullptr;
}

/// Lambdas and constexpr functions carry implicit attributes, which say
/// nothing.
bool isMarkedDevice(const FunctionDecl *F) {
  const auto *Device = F ? F->getAttr<CUDADeviceAttr>() : nullptr;
  return (Device && !Device->isImplicit()) ||
         (F && F->hasAttr<CUDAGlobalAttr>());
}

StringRef whyFunctionCannotThrow(const FunctionDecl *F) {
  if (isa<CXXDestructorDecl>(F))
    return "a destructor";
  if (llvm::is_contained({OO_Delete, OO_Array_Delete},
                         F->getOverloadedOperator()))
    return "operator delete";
  if (F->isExternC() && !F->isMain())
    return "an extern \"C\" function";
  if (F->hasAttr<NoThrowAttr>() || F->hasAttr<ConstAttr>() ||
      F->hasAttr<PureAttr>())
    return "a function whose attributes promise not to throw";
  const auto *Type = F->getType()->getAs<FunctionProtoType>();
  if (Type && Type->hasExceptionSpec() &&
      Type->getExceptionSpecType() != EST_NoexceptFalse)
    return "a noexcept function";
  return "";
}

bool isOpenMP(const Bodies &Code, const Node &N) {
  if (isa<CapturedStmt>(N.S) ||
      StringRef(N.S->getStmtClassName()).starts_with("OMP"))
    return true;
  // Without -fopenmp the pragma leaves no trace in the AST.
  Place At = isa<Expr>(N.S) && !isInBlock(N) ? Place()
                                             : Code.placeOf(N.S->getBeginLoc());
  if (!At.In)
    return false;
  const Source &File = *At.In->File;
  unsigned Previous = File[File.tokenAt(At.Offset) - 1].Offset;
  ArrayRef<Range> Lines = File.directives();
  for (const Range *Line = llvm::partition_point(
           Lines, [&](Range R) { return File[R.Begin].Offset < Previous; });
       Previous && Line != Lines.end() && File[Line->Begin].Offset < At.Offset;
       ++Line)
    if (File.spelling(Line->Begin) == "pragma" &&
        isOneOf(File.spelling(Line->Begin + 1), {"omp", "acc"}))
      return true;
  return false;
}

bool startsThread(const Node &Lambda) {
  for (const Node *N = Lambda.Parent; N && isa<Expr>(N->S); N = N->Parent)
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(N->S))
      if (isOneOf(Construct->getConstructor()->getParent()->getName(),
                  {"thread", "jthread"}))
        return true;
  return false;
}

bool isCallee(const Node &Reference) {
  const Node *N = Reference.Parent;
  while (N && isa<ImplicitCastExpr, ParenExpr>(N->S))
    N = N->Parent;
  const auto *Call = N ? dyn_cast<CallExpr>(N->S) : nullptr;
  return Call && Call->getCallee()->IgnoreParenImpCasts() == Reference.S;
}

} // namespace

const FunctionDecl *calleeOf(const Node &N) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(N.S))
    return asWritten(Construct->getConstructor());
  const auto *Call = dyn_cast<CallExpr>(N.S);
  if (!Call)
    return nullptr;
  if (const auto *Set =
          dyn_cast<OverloadExpr>(Call->getCallee()->IgnoreParenImpCasts()))
    return Set->getNumDecls() == 1
               ? asWritten((*Set->decls_begin())->getUnderlyingDecl())
               : nullptr;
  return asWritten(Call->getDirectCallee());
}

StringRef calleeName(const Node &N) {
  const auto *Call = dyn_cast<CallExpr>(N.S);
  if (!Call)
    return "";
  const IdentifierInfo *Name = nullptr;
  if (const auto *Set =
          dyn_cast<OverloadExpr>(Call->getCallee()->IgnoreParenImpCasts()))
    Name = Set->getName().getAsIdentifierInfo();
  else if (const FunctionDecl *F = Call->getDirectCallee())
    Name = F->getIdentifier();
  return Name ? Name->getName() : "";
}

Callers::Callers(const Bodies &Code) : Code(Code) {
  for (const Node &N : Code.nodes()) {
    if (calleeOf(N))
      CallsIn[asWritten(N.Owner)].push_back(&N);
    if (isOneOf(calleeName(N),
                {"pthread_mutex_lock", "pthread_rwlock_rdlock",
                 "pthread_rwlock_wrlock", "mtx_lock", "omp_set_lock", "lock",
                 "lock_shared", "Lock", "ReadLock", "WriteLock"}) &&
        isInBlock(N))
      FirstLock.try_emplace(N.Owner, &N);
    if (const auto *Reference = dyn_cast<DeclRefExpr>(N.S);
        Reference && isa<FunctionDecl>(Reference->getDecl()) && !isCallee(N))
      AddressTaken.insert(asWritten(Reference->getDecl()));
  }
  spread();
}

Callers::Barrier Callers::barrierAround(const Node &Start) const {
  const Node *N = &Start;
  for (; N->Parent && N->Parent->Owner == Start.Owner; N = N->Parent) {
    if (const auto *Try = dyn_cast<CXXTryStmt>(N->Parent->S);
        Try && N->S == Try->getTryBlock())
      return {"a try block that would swallow it"};
    if (isa<CoroutineBodyStmt>(N->Parent->S))
      return {"a coroutine"};
    if (isOpenMP(Code, *N))
      return {"an OpenMP region", true};
  }
  const FunctionDecl *F = Start.function();
  if (!F)
    return {"an initialiser outside any function"};
  if (StringRef What = whyFunctionCannotThrow(F); !What.empty())
    return {What, true};
  if (!isLambdaCallOperator(F))
    return {};
  return N->Parent && startsThread(*N->Parent)
             ? Barrier{"a thread's entry", true}
             : Barrier{"a lambda, whose callers are unknown"};
}

void Callers::spread() {
  SmallVector<const Decl *> Changed;
  auto Reach = [&](const Node &Call, Barrier B) {
    const FunctionDecl *Callee = calleeOf(Call);
    if (!B.What.empty() && (B.Fatal || !Callee->isExternallyVisible()) &&
        CalledBehind.try_emplace(Callee, B).second)
      Changed.push_back(Callee);
  };
  // In source order, so that the reason given is always the same.
  SmallVector<const Decl *> OnDevice;
  for (const Node &N : Code.nodes()) {
    const FunctionDecl *Callee = calleeOf(N);
    if (!Callee || !Callee->hasBody())
      continue;
    Barrier B = barrierAround(N);
    if (B.What.empty() && AddressTaken.contains(asWritten(N.Owner)))
      B = {"a callback"};
    Reach(N, B);
    if (Callee->isConstexpr() && isDevice(N, false) &&
        CalledOnDevice.insert(Callee).second)
      OnDevice.push_back(Callee);
  }
  while (!Changed.empty()) {
    const Decl *F = Changed.pop_back_val();
    for (const Node *Call : CallsIn.lookup(F))
      if (barrierAround(*Call).What.empty())
        Reach(*Call, CalledBehind[F]);
  }
  while (!OnDevice.empty())
    for (const Node *Call : CallsIn.lookup(OnDevice.pop_back_val()))
      if (calleeOf(*Call)->isConstexpr() &&
          CalledOnDevice.insert(calleeOf(*Call)).second)
        OnDevice.push_back(calleeOf(*Call));
}

std::string Callers::whyNoThrow(const Node &N, bool AskCallers) const {
  const LangOptions &Language = Code.AST.getLangOpts();
  if (!Language.CPlusPlus)
    return "it is C";
  if (!Language.CXXExceptions)
    return "it is compiled without exceptions";
  if (Barrier B = barrierAround(N); !B.What.empty())
    return ("it is in " + B.What).str();
  if (const Node *Lock = FirstLock.lookup(N.Owner); Lock && Lock < &N)
    return "a lock taken by hand may be held";
  if (!AskCallers)
    return "";
  if (AddressTaken.contains(asWritten(N.Owner)))
    return "the function is passed on as a callback or a thread's entry";
  if (Barrier B = CalledBehind.lookup(asWritten(N.Owner)); !B.What.empty())
    return ("the function is called from " + B.What).str();
  return "";
}

bool Callers::isDevice(const Node &Start, bool AskCallers) const {
  if (!Code.AST.getLangOpts().CUDA)
    return false;
  for (const Node *N = &Start; N; N = N->Parent)
    if ((!N->Parent || N->Parent->Owner != N->Owner) &&
        (isMarkedDevice(N->function()) ||
         (AskCallers && CalledOnDevice.contains(asWritten(N->Owner)))))
      return true;
  return false;
}

} // namespace assert_tidy
