#include "facts/Barriers.h"
#include "facts/SystemFunctions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace assert_tidy {
namespace {

Barrier barrierOfBody(const ValueDecl *Owner) {
  const LangOptions &Language = Owner->getASTContext().getLangOpts();
  const auto *F = dyn_cast<FunctionDecl>(Owner);
  if (!Language.CPlusPlus)
    return Barrier::C;
  if (!Language.CXXExceptions)
    return Barrier::NoExceptions;
  if (!F)
    return Barrier::Initialiser;
  if (isa<CXXDestructorDecl>(F))
    return Barrier::Destructor;
  if (llvm::is_contained({OO_Delete, OO_Array_Delete},
                         F->getOverloadedOperator()))
    return Barrier::OperatorDelete;
  if (F->isExternC() && !F->isMain())
    return Barrier::ExternC;
  if (F->hasAttr<NoThrowAttr>() || F->hasAttr<ConstAttr>() ||
      F->hasAttr<PureAttr>())
    return Barrier::Attribute;
  const auto *Type = F->getType()->getAs<FunctionProtoType>();
  return Type && Type->hasExceptionSpec() &&
                 Type->getExceptionSpecType() != EST_NoexceptFalse
             ? Barrier::Noexcept
             : Barrier::None;
}

/// Whether the handler makes a result of what it caught, or keeps that for a
/// later throw.
bool handsOn(const Tree &Code, const Node &Handler) {
  const auto *Catch = cast<CXXCatchStmt>(Handler.S);
  const auto *Return = dyn_cast_or_null<ReturnStmt>(
      cast<CompoundStmt>(Catch->getHandlerBlock())->body_back());
  auto Names = [](const Node &N, StringRef Name) {
    const ValueDecl *Named = variableIn(N.S);
    return Named && Named->getIdentifier() && Named->getName() == Name;
  };
  auto HasException = [&](const Node &Part) {
    return llvm::any_of(Part.subtree(), [&](const Node &N) {
      return (variableIn(N.S) &&
              variableIn(N.S) == Catch->getExceptionDecl()) ||
             Names(N, "current_exception");
    });
  };
  if (Return && Return->getRetValue())
    return HasException(Handler);
  return llvm::any_of(Handler.subtree(),
                      [&](const Node &N) {
                        return Code.callAt(N) && Code.callAt(N)->Assigns &&
                               HasException(N);
                      }) &&
         std::any_of(Handler.End, Code.nodes().end(), [&](const Node &N) {
           return isa<CXXThrowExpr>(N.S) || Names(N, "rethrow_exception");
         });
}

/// Through the blocks that a macro may put round it.
const CXXThrowExpr *finalThrowOf(const Stmt *S) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(S))
    return finalThrowOf(Block->body_back());
  if (const auto *Once = dyn_cast_or_null<DoStmt>(S))
    return finalThrowOf(Once->getBody());
  const auto *Last = dyn_cast_or_null<Expr>(S);
  return Last ? dyn_cast<CXXThrowExpr>(Last->IgnoreImplicit()) : nullptr;
}

/// What the handlers of a try statement do with our exceptions.
Barrier barrierOfTry(const Tree &Code, const Node &Try) {
  for (const Node *N = &Try + 1; N < Try.End; N = N->End) {
    const auto *Handler = dyn_cast<CXXCatchStmt>(N->S);
    if (!Handler)
      continue;
    QualType Caught = Handler->getCaughtType();
    const RecordDecl *Class = classOf(Caught);
    bool TakesAll =
        Caught.isNull() || (Class && Class->getName() == "exception");
    bool Matches = TakesAll || Caught->isDependentType() ||
                   (Class && isOneOf(Class->getName(),
                                     {"logic_error", "invalid_argument",
                                      "out_of_range", "internal_error"}));
    // One that turns a certain type into the project's own still fails.
    const CXXThrowExpr *Throw = finalThrowOf(Handler->getHandlerBlock());
    bool Translates =
        !TakesAll && llvm::none_of(N->subtree(), [](const Node &Part) {
          return isa<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt>(Part.S);
        });
    if (Matches && (!Throw || (Throw->getSubExpr() && !Translates)))
      return TakesAll && handsOn(Code, *N) ? Barrier::Reported
                                           : Barrier::Handler;
  }
  return Barrier::None;
}

/// What pybind11, nanobind and PyTorch bind, they call from a handler that
/// raises the exception in Python.
bool bindsForPython(const CallShape &Call) {
  for (const DeclContext *Scope = Call.callee(); Scope;
       Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope);
        Space && isOneOf(Space->getName(), {"pybind11", "nanobind", "torch"}))
      return Call.name().starts_with("def") ||
             isOneOf(Call.name(), {"impl", "init"});
  return false;
}

/// `py::overload_cast<int>(&f)`, which returns its argument.
bool isOverloadCast(const Stmt *S) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(S);
  const RecordDecl *Class =
      Call ? classOf(Call->getArg(0)->getType()) : nullptr;
  return Class && Class->getName() == "overload_cast_impl";
}

/// Without -fopenmp the pragma leaves no trace in the AST.
bool followsPragma(const Node &N, Locations &Where) {
  Place At = isa<Expr>(N.S) && !isInBlock(N)
                 ? Place()
                 : Where.placeOf(N.S->getBeginLoc());
  if (!At.text())
    return false;
  const Source &File = At.text()->Tokens;
  ArrayRef<Range> Lines = File.directives();
  const Range *Line = llvm::partition_point(
      Lines, [&](Range R) { return File[R.Begin].Offset < At.Offset; });
  for (unsigned Previous = 0; Line-- != Lines.begin();) {
    Previous = Previous ? Previous : File[File.tokenAt(At.Offset) - 1].Offset;
    if (!Previous || File[Line->Begin].Offset < Previous)
      break;
    if (File.spelling(Line->Begin) == "pragma" &&
        isOneOf(File.spelling(Line->Begin + 1), {"omp", "acc"}))
      return true;
  }
  return false;
}

bool holdsPragma(const Tree &Code, Locations &Where) {
  Place Begin = Where.placeOf(Code.Owner->getLocation()),
        End = Where.placeOf(Code.Owner->getEndLoc());
  return End.text() &&
         End.text()
             ->Tokens.Text
             .slice(Begin.File == End.File ? Begin.Offset : 0, End.Offset)
             .contains("pragma");
}

} // namespace

std::vector<Barrier> barriersOf(const Tree &Code, Locations &Where) {
  bool MayBeOpenMP = holdsPragma(Code, Where);
  std::vector<Barrier> Result;
  Result.reserve(Code.nodes().size());
  for (const Node &N : Code.nodes()) {
    Barrier B = N.startsBody() ? barrierOfBody(N.Owner)
                               : Result[Code.indexOf(*N.Parent)];
    bool IsOpen = B == Barrier::None || B == Barrier::Reported;
    if (Barrier Own =
            N.Parent && isa<CXXTryStmt>(N.Parent->S) && &N == N.Parent + 1
                ? barrierOfTry(Code, *N.Parent)
                : Barrier::None;
        Own == Barrier::Reported || (IsOpen && Own != Barrier::None))
      B = Own;
    else if (IsOpen && (isa<CapturedStmt>(N.S) ||
                        (MayBeOpenMP && followsPragma(N, Where))))
      B = Barrier::OpenMP;
    else if (IsOpen && isa<CoroutineBodyStmt>(N.S))
      B = Barrier::Coroutine;
    Result.push_back(B);
  }
  return Result;
}

Barrier barrierOfCallback(const Tree &Code, const Node &Named) {
  const Node *User = userOf(Named);
  // Past `&f`, and the copy of a lambda that is passed by value.
  while (User &&
         (isa<UnaryOperator, ExplicitCastExpr>(User->S) ||
          isOverloadCast(User->S) ||
          (isa<CXXConstructExpr>(User->S) && cast<CXXConstructExpr>(User->S)
                                                 ->getConstructor()
                                                 ->getParent()
                                                 ->isLambda())))
    User = userOf(*User);
  const CallShape *Call = User ? Code.callAt(*User) : nullptr;
  if (Call && startsThread(*Call))
    return Barrier::Thread;
  if (Call && bindsForPython(*Call))
    return Barrier::Reported;
  const auto *Lambda = dyn_cast<LambdaExpr>(Named.S);
  if (Call && (isStandardAlgorithm(*Call) ||
               (Lambda && Call->callee() == Lambda->getCallOperator())))
    return Barrier::None;
  return Lambda ? Barrier::Lambda : Barrier::Callback;
}

} // namespace assert_tidy
