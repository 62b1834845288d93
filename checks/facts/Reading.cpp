#include "facts/Reading.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace assert_tidy {

/// Lambdas and constexpr functions carry implicit attributes, which say
/// nothing.
static bool isMarkedDevice(const Decl *D) {
  const auto *Device = D->getAttr<CUDADeviceAttr>();
  return isa<FunctionDecl>(D) &&
         ((Device && !Device->isImplicit()) || D->hasAttr<CUDAGlobalAttr>());
}

bool isOnDevice(const Node &Start) {
  if (!Start.Owner->getASTContext().getLangOpts().CUDA)
    return false;
  for (const Node *N = &Start; N; N = N->Parent)
    if (N->startsBody() && isMarkedDevice(N->Owner))
      return true;
  return false;
}

/// "Class::method", or "" outside a function.
static std::string labelOf(const FunctionDecl *F) {
  if (!F)
    return "";
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (!Method || !Method->getParent()->getIdentifier())
    return F->getNameAsString();
  std::string Class = Method->getParent()->getName().str();
  return isa<CXXConstructorDecl>(F) ? Class
                                    : Class + "::" + F->getNameAsString();
}

SymbolId FunctionReading::mark(const Node &N, unsigned Offset) {
  return Marks[&N] = hashOf(Symbols.bodyOf(N.Owner),
                            Where.placeOf(N.S->getBeginLoc()).Offset, Offset);
}

Surroundings FunctionReading::surroundingsOf(const Node &N) const {
  const auto *Function = dyn_cast<FunctionDecl>(Code.Owner);
  Surroundings Result;
  Result.Function = labelOf(Function);
  Result.IsCxx = AST.getLangOpts().CPlusPlus;
  Result.IsBeforeCxx11 = Result.IsCxx && !AST.getLangOpts().CPlusPlus11;
  Result.IsDevice = isOnDevice(N);
  Result.IsConstexpr = Function && Function->isConstexpr();
  Result.InLoop = isInLoop(N);
  Result.InBlock = isInBlock(N);
  return Result;
}

Flaw &FunctionReading::addFlaw(CheckId Check, const Node &N, Place At,
                               std::string Message) {
  const Source &File = At.text()->Tokens;
  Flaw &F = Out.Flaws.emplace_back();
  F.Check = Check;
  F.File = At.File->Index;
  F.Offset = At.Offset;
  F.Length = File[File.tokenAt(At.Offset)].Length;
  F.Point = mark(N, At.Offset);
  F.Function = Symbols.bodyOf(N.Owner);
  F.Message = std::move(Message);
  F.Where = surroundingsOf(N);
  return F;
}

} // namespace assert_tidy
