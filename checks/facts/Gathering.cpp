#include "facts/Gathering.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Config/llvm-config.h"

using namespace clang;

namespace assert_tidy {

static bool hasAny(StringRef Text, std::initializer_list<StringRef> Parts) {
  return llvm::any_of(Parts,
                      [&](StringRef Part) { return Text.contains(Part); });
}

static StringRef textOf(const GCCAsmStmt *Asm) {
#if LLVM_VERSION_MAJOR >= 21
  const auto *Literal = dyn_cast<clang::StringLiteral>(Asm->getAsmStringExpr());
#else
  const clang::StringLiteral *Literal = Asm->getAsmString();
#endif
  return Literal ? Literal->getBytes() : "";
}

/// `Name` is qualified, or is PTX.
static StringRef needOf(StringRef Name) {
  if (hasAny(Name,
             {"grid_group", "this_grid", "cluster_group", "this_cluster"}))
    return "a grid sync";
  if (hasAny(Name, {"mma", "tcgen05", "ldmatrix", "stmatrix"}))
    return "a tensor-core instruction";
  if (hasAny(Name, {"barrier", "bar.sync", "bar.arrive", "bar.red", "pipeline",
                    "latch", "semaphore", "TileState"}))
    return "a counted barrier";
  return "";
}

/// Whether the node reads what another thread is meant to change.
static bool watchesMemory(const Tree &Code, const Node &N) {
  const auto *Value = dyn_cast<Expr>(N.S);
  const CallShape *Call = Code.callAt(N);
  const auto *Asm = dyn_cast<GCCAsmStmt>(N.S);
  return (Value && Value->isGLValue() &&
          Value->getType().isVolatileQualified()) ||
         (Asm && hasAny(textOf(Asm), {".acquire", ".volatile", ".relaxed"})) ||
         (Call && (Call->name().starts_with("atomic") ||
                   Call->name().starts_with("compare_exchange") ||
                   isOneOf(Call->name(), {"load", "exchange", "test_and_set",
                                          "__nanosleep", "__ldcv"})));
}

/// A `for` that counts ends whatever the others do.
static bool isSpinWait(const Tree &Code, const Node &Loop) {
  const auto *For = dyn_cast<ForStmt>(Loop.S);
  if (!isLoop(Loop.S) || isa<CXXForRangeStmt>(Loop.S))
    return false;
  const Node *Part = For && For->getInc() && For->getCond()
                         ? Loop.child(For->getCond())
                         : &Loop;
  return llvm::any_of(Part->subtree(),
                      [&](const Node &N) { return watchesMemory(Code, N); });
}

StringRef whatNeedsEveryThread(const Tree &Code) {
  for (const Node &N : Code.nodes()) {
    const CallShape *Call = Code.callAt(N);
    const auto *Asm = dyn_cast<GCCAsmStmt>(N.S);
    if (StringRef Need =
            Asm ? needOf(textOf(Asm))
            : Call && Call->IsSystem && Call->callee()
                ? needOf(Call->callee()->getQualifiedNameAsString())
            : Call && !Call->callee() ? needOf(Call->name())
                                      : "";
        !Need.empty())
      return Need;
    if (isSpinWait(Code, N))
      return "a spin wait";
  }
  return "";
}

} // namespace assert_tidy
