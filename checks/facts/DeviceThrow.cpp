#include "facts/DeviceThrow.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace assert_tidy {

/// Fills in how `throw Type(args)` is written, or why it is something else.
static void describe(const Source &File, const Node &N, CudaSite &Site) {
  const Expr *Thrown = cast<CXXThrowExpr>(N.S)->getSubExpr();
  const Node *Parent = N.Parent;
  while (Parent && isa<ParenExpr, ExprWithCleanups>(Parent->S))
    Parent = Parent->Parent;
  unsigned Throw = File.tokenAt(Site.Offset),
           Open = File[File.tokenAt(Site.Last)].Match;
  // In device-only code a host's constructor is an error, and leaves a
  // stand-in.
  bool Constructs =
      Thrown && llvm::any_of(N.subtree(), [&](const Node &Inner) {
        return isa<CXXFunctionalCastExpr, CXXTemporaryObjectExpr,
                   CXXUnresolvedConstructExpr, RecoveryExpr>(Inner.S) &&
               Inner.S->getSourceRange() == Thrown->getSourceRange();
      });
  if (!Constructs || Open <= Throw + 1 ||
      !File.is(Open, tok::l_paren, tok::l_brace))
    Site.NoFix = "it does not construct its exception in place, as Type(...)";
  else if (File.split({Throw, Open}, tok::comma).size() > 1)
    Site.NoFix =
        "a comma in the type would split the macro's argument; use an alias";
  else if (File.is(Open, tok::l_brace) &&
           Thrown->getType()->isAggregateType() && !File.inside(Open).empty())
    Site.NoFix =
        "the exception is an aggregate, which has no constructor to call";
  else if (Parent && isa<ConditionalOperator>(Parent->S))
    Site.NoFix = "as an arm of ?: only a real throw has no type; use an if";
  Site.Arguments = File[Open].Offset;
}

void findDeviceThrows(const Analyses &Unit, Survey &Result) {
  const Bodies &Code = Unit.Code;
  if (!Code.AST.getLangOpts().CUDA)
    return;
  for (const Node &N : Code.nodes()) {
    const auto *Throw = dyn_cast<CXXThrowExpr>(N.S);
    if (!Throw || !Unit.Calls.isDevice(N, /*AskCallers=*/true))
      continue;
    Place At = Code.placeOf(Throw->getThrowLoc());
    if (!At.In || !At.In->FindThrows)
      continue;
    const Source &File = *At.In->File;
    unsigned Token = File.tokenAt(At.Offset);
    bool Written = File.spelling(Token) == "throw";
    // On the host's side, an #if or a macro may be what keeps it off the
    // device.
    if (!Code.AST.getLangOpts().CUDAIsDevice &&
        (!Written || File.isConditional(Token) ||
         File.is(File[Token].Parent, tok::l_paren)))
      continue;
    CudaSite Site = {CudaSite::Throw, At.Offset,
                     Code.placeOf(Throw->getEndLoc()).Offset};
    Site.Function = functionLabel(N);
    Site.InLoop = isInLoop(N);
    if (Written)
      describe(File, N, Site);
    else
      Site.NoFix = "the throw is in the macro " + quote(File.spelling(Token)) +
                   ", which host code may use too";
    Result[At.In].Cuda.push_back(std::move(Site));
  }
}

} // namespace assert_tidy
