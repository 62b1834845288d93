#include "facts/UncheckedLaunch.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace assert_tidy {
namespace {

bool waitsForDevice(StringRef Name) {
  return isOneOf(Name,
                 {"cudaDeviceSynchronize", "cudaStreamSynchronize",
                  "cudaEventSynchronize", "cudaThreadSynchronize", "cudaMemcpy",
                  "cudaMemcpy2D", "cudaMemcpy3D", "cudaMemcpyFromSymbol"});
}

bool returnsKernelError(StringRef Name) {
  return waitsForDevice(Name) ||
         isOneOf(Name, {"cudaGetLastError", "cudaPeekAtLastError",
                        "cudaStreamQuery"});
}

/// Whether the value of `Child` goes nowhere.
bool discards(const Stmt *Parent, const Stmt *Child) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Child != If->getCond();
  if (const auto *For = dyn_cast<ForStmt>(Parent))
    return Child != For->getCond();
  if (const auto *While = dyn_cast<WhileStmt>(Parent))
    return Child == While->getBody();
  if (const auto *Do = dyn_cast<DoStmt>(Parent))
    return Child == Do->getBody();
  if (const auto *Comma = dyn_cast<BinaryOperator>(Parent))
    return Comma->isCommaOp() && Child == Comma->getLHS();
  return isa<CompoundStmt, SwitchCase, LabelStmt, CXXForRangeStmt>(Parent);
}

enum class Use { Read, Discarded, CastAway };

Use useOf(const Node &Call) {
  const Node *N = &Call;
  while (N->Parent && isa<ParenExpr, ExprWithCleanups>(N->Parent->S))
    N = N->Parent;
  if (!N->Parent)
    return Use::Read;
  if (const auto *Cast = dyn_cast<CastExpr>(N->Parent->S);
      Cast && Cast->getCastKind() == CK_ToVoid)
    return Use::CastAway;
  bool EndsValue = N->Parent->Parent && isa<StmtExpr>(N->Parent->Parent->S) &&
                   N->End == N->Parent->End;
  return discards(N->Parent->S, N->S) && !EndsValue ? Use::Discarded
                                                    : Use::Read;
}

/// Whether the name is a project's macro or function for reading the error.
bool isChecker(StringRef Name, const Settings &Config) {
  auto Has = [&](StringRef Part) { return Name.contains_insensitive(Part); };
  return llvm::any_of(
             Config.LaunchChecks,
             [&](StringRef Pattern) { return matchesName(Pattern, Name); }) ||
         (!Name.starts_with("cuda") && Has("last") && Has("error")) ||
         (Has("check") && (Has("launch") || Has("kernel")));
}

class Finder {
public:
  explicit Finder(const Analyses &Unit) : Unit(Unit), Code(Unit.Code) {}

  /// `Root` is a function's body, with its lambdas.
  void visit(const Node &Root, const SourceFile &S, Readings &Seen) {
    SmallVector<const Node *> Unread;
    for (const Node &N : Root.subtree())
      if (isa<CUDAKernelCallExpr>(N.S) ||
          (waitsForDevice(calleeName(N)) && useOf(N) == Use::Discarded))
        Unread.push_back(&N);
    if (Unread.empty())
      return;
    const Node *LastRead = &Root;
    for (const Node &N : Root.subtree())
      if (readsError(N))
        LastRead = &N;
    unsigned LastChecker = lastChecker(Root, S);
    for (const Node *N : Unread)
      if (Place At = Code.placeOf(N->S->getBeginLoc());
          At.In == &S && N > LastRead && At.Offset > LastChecker &&
          !Unit.Calls.isDevice(*N, false))
        Seen.Cuda.push_back(describe(*N, S, At.Offset, !Seen.Partial));
  }

private:
  bool readsError(const Node &N) {
    if (returnsKernelError(calleeName(N)))
      return useOf(N) == Use::Read;
    const FunctionDecl *Callee = calleeOf(N);
    return Callee && !isa<CUDAKernelCallExpr>(N.S) &&
           functionReadsError(Callee);
  }

  /// Judged by the calls in its body, wherever that is written.
  bool functionReadsError(const FunctionDecl *F) {
    if (F->getIdentifier() && F->getName() == "synchronize" &&
        StringRef(F->getQualifiedNameAsString()).starts_with("checked::"))
      return true;
    if (auto [Entry, IsNew] = Reads.try_emplace(F, false); !IsNew)
      return Entry->second;
    if (Code.SM.isInSystemHeader(F->getLocation()))
      return false;
    for (SmallVector<std::pair<const Stmt *, const Stmt *>> Pending =
             {{F->getBody(), nullptr}};
         !Pending.empty();) {
      auto [S, Parent] = Pending.pop_back_val();
      if (!S)
        continue;
      Node Above = {Parent, F, nullptr, nullptr};
      if (readsError({S, F, Parent ? &Above : nullptr, nullptr}))
        return Reads[F] = true;
      for (const Stmt *Child : S->children())
        Pending.emplace_back(Child, S);
    }
    return false;
  }

  /// By tokens: the macro may be empty in this build, or the read in an assert.
  unsigned lastChecker(const Node &Root, const SourceFile &S) const {
    const Source &File = *S.File;
    unsigned Last = 0;
    for (unsigned I :
         File.inside(File.tokenAt(Code.placeOf(Root.S->getBeginLoc()).Offset))
             .indices())
      if (File.isWord(I) && File.is(I + 1, tok::l_paren, tok::semi) &&
          (isChecker(File.spelling(I), *S.Config) ||
           (returnsKernelError(File.spelling(I)) &&
            S.Config->Macros.contains(File.spelling(File[I].Parent - 1)))))
        Last = File[I].Offset;
    return Last;
  }

  CudaSite describe(const Node &N, const SourceFile &S, unsigned Offset,
                    bool AskCallers) const {
    CudaSite Site = {
        isa<CUDAKernelCallExpr>(N.S) ? CudaSite::Launch : CudaSite::Sync,
        Offset, Code.placeOf(N.S->getEndLoc()).Offset, calleeName(N).str()};
    if (N.S->getEndLoc().isMacroID()) {
      // The check can follow the macro's use if the launch is what it ends
      // with.
      const Source &File = *S.File;
      unsigned Name = File.tokenAt(Offset);
      Site.Last =
          File[File.is(Name + 1, tok::l_paren) ? File[Name + 1].Match : Name]
              .Offset;
      if (Site.Kind == CudaSite::Sync || !N.Parent ||
          Code.placeOf(N.Parent->S->getBeginLoc()).Offset >= Offset ||
          (N.End < N.Parent->End &&
           Code.placeOf(N.End->S->getBeginLoc()).Offset <= Site.Last))
        Site.NoFix = "it is written inside a macro; read the error there";
    } else if (Site.Kind == CudaSite::Launch && useOf(N) != Use::Discarded)
      Site.NoFix = "the launch is not a statement of its own";
    Site.MayThrow = Unit.Calls.whyNoThrow(N, AskCallers).empty();
    Site.InBlock = isInBlock(N);
    Site.InLoop = isInLoop(N);
    Site.Function = functionLabel(N);
    Site.IsPublic = N.root().function() &&
                    Unit.Blames.whyPrivate(N.root().function(), S).empty();
    return Site;
  }

  const Analyses &Unit;
  const Bodies &Code;
  llvm::DenseMap<const FunctionDecl *, bool> Reads;
};

} // namespace

void findUncheckedLaunches(const Analyses &Unit, Survey &Result) {
  Finder Find(Unit);
  ArrayRef<Node> Nodes = Unit.Code.nodes();
  for (const Node *Root = Nodes.begin(); Root != Nodes.end(); Root = Root->End)
    if (const SourceFile *S = Unit.Code.placeOf(Root->S->getBeginLoc()).In;
        S && S->FindLaunches)
      Find.visit(*Root, *S, Result[S]);
}

} // namespace assert_tidy
