// asserts-unchecked-launch: a kernel launch or a wait whose error nobody reads.
#include "facts/Reading.h"
#include "facts/Visibility.h"
#include "clang/AST/ExprCXX.h"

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

/// Whether the name is a project's macro or function for reading the error.
bool isChecker(StringRef Name, const Settings &Config) {
  auto Has = [&](StringRef Part) { return Name.contains_insensitive(Part); };
  return llvm::any_of(
             Config.LaunchChecks,
             [&](StringRef Pattern) { return matchesName(Pattern, Name); }) ||
         (!Name.starts_with("cuda") && Has("last") && Has("error")) ||
         (Has("check") && (Has("launch") || Has("kernel")));
}

StringRef calleeName(const Tree &Code, const Node &N) {
  const CallShape *Call = Code.callAt(N);
  return Call ? Call->name() : "";
}

bool isCastAway(const Node &N) {
  const auto *Cast = userOf(N) ? dyn_cast<CastExpr>(userOf(N)->S) : nullptr;
  return Cast && Cast->getCastKind() == CK_ToVoid;
}

class Finder {
public:
  Finder(FunctionReading &Function, const SourceFile &In)
      : F(Function), In(In), File(In.Tokens) {}

  void run() {
    SmallVector<const Node *> Unread;
    for (const Node &N : F.Code.nodes())
      if (isa<CUDAKernelCallExpr>(N.S) ||
          (waitsForDevice(calleeName(F.Code, N)) && isDiscarded(N)))
        Unread.push_back(&N);
    if (Unread.empty())
      return;
    const Node *LastRead = F.Code.nodes().begin();
    for (const Node &N : F.Code.nodes())
      if (readsError(F.Code, N))
        LastRead = &N;
    unsigned LastChecker = lastChecker();
    for (const Node *N : Unread)
      if (Place At = F.Where.placeOf(N->S->getBeginLoc());
          At.text() == &In && N > LastRead && At.Offset > LastChecker &&
          !isOnDevice(*N))
        report(*N, At);
  }

private:
  bool readsError(const Tree &Code, const Node &N) {
    if (returnsKernelError(calleeName(Code, N)))
      return !isDiscarded(N) && !isCastAway(N);
    const CallShape *Call = Code.callAt(N);
    return Call && Call->Callees.size() == 1 && !isa<CUDAKernelCallExpr>(N.S) &&
           functionReadsError(asWritten(Call->callee()));
  }

  /// Judged by the calls in its body, wherever that is written.
  bool functionReadsError(const FunctionDecl *Callee) {
    if (Callee->getIdentifier() && Callee->getName() == "synchronize" &&
        StringRef(Callee->getQualifiedNameAsString()).starts_with("checked::"))
      return true;
    if (auto [Entry, IsNew] = Reads.try_emplace(Callee, false); !IsNew)
      return Entry->second;
    if (F.Where.isSystem(Callee->getLocation()) || !Callee->getDefinition())
      return false;
    Tree Code(F.Where, Callee->getDefinition());
    return Reads[Callee] = llvm::any_of(Code.nodes(), [&](const Node &N) {
             return readsError(Code, N);
           });
  }

  /// By tokens: the macro may be empty in this build, or the read in an assert.
  unsigned lastChecker() const {
    unsigned Last = 0;
    for (unsigned I :
         File.inside(File[tokenAt(F.Code.Owner->getEndLoc())].Match).indices())
      if (File.isWord(I) && File.is(I + 1, tok::l_paren, tok::semi) &&
          (isChecker(File.spelling(I), In.config()) ||
           (returnsKernelError(File.spelling(I)) &&
            In.config().Macros.contains(File.spelling(File[I].Parent - 1)))))
        Last = File[I].Offset;
    return Last;
  }

  unsigned offsetOf(SourceLocation Loc) const {
    return F.Where.placeOf(Loc).Offset;
  }
  unsigned tokenAt(SourceLocation Loc) const {
    return File.tokenAt(offsetOf(Loc));
  }

  /// `Tokens` is the call as it is written, in a macro or not.
  StringRef whyNoCure(const Node &N, Range Tokens) const {
    bool IsLaunch = isa<CUDAKernelCallExpr>(N.S);
    unsigned First = File[Tokens.Begin].Offset,
             Last = File[Tokens.End - 1].Offset;
    // The check can follow a macro's use if the launch is what it ends with.
    if (N.S->getEndLoc().isMacroID() &&
        (!IsLaunch || !N.Parent ||
         offsetOf(N.Parent->S->getBeginLoc()) >= First ||
         (N.End < N.Parent->End && offsetOf(N.End->S->getBeginLoc()) <= Last)))
      return "it is written inside a macro; read the error there";
    if (IsLaunch && (!isDiscarded(N) || !File.is(Tokens.End, tok::semi)))
      return "the launch is not a statement of its own";
    return !IsLaunch && In.holdsSite(First, Last)
               ? "its arguments hold an assert, which is fixed first"
               : "";
  }

  Edit checkAfter(Range Launch, bool InBlock, StringRef Macro) const {
    std::string Check = (Macro + "(cudaGetLastError())").str();
    unsigned First = File[Launch.Begin].Offset, Semi = File[Launch.End].Offset;
    // As the lone body of an `if`, two statements need braces. Adding those
    // would overlap the fix of an assert in a lambda among the arguments.
    if (!InBlock && In.holdsSite(First, Semi))
      return {Semi, 1, ", " + Check + ";"};
    if (!InBlock)
      return {First, Semi + 1 - First,
              ("{ " + File.bytes({Launch.Begin, Launch.End + 1}) + " " + Check +
               "; }")
                  .str()};
    StringRef Rest = File.Text.slice(Semi, lineEnd(File.Text, Semi)),
              Tail = Rest.drop_front().trim();
    std::optional<StringRef> Indent = leadingBlanks(File.Text, First);
    if (Indent &&
        (Tail.empty() || (Tail.starts_with("//") && !Tail.ends_with("\\"))))
      return {Semi, static_cast<unsigned>(Rest.size()),
              (Rest + newlineOf(File.Text) + *Indent + Check + ";").str()};
    return {Semi, 1, "; " + Check + ";"};
  }

  void report(const Node &N, Place At) {
    bool IsLaunch = isa<CUDAKernelCallExpr>(N.S);
    Flaw &Found = F.addFlaw(
        CheckId::UncheckedLaunch, N, At,
        IsLaunch ? "nothing reads this launch's error before the function ends"
                 : "the result of " + quote(calleeName(F.Code, N)) +
                       " is discarded, which hides a failed kernel");
    const auto *Function = dyn_cast<FunctionDecl>(F.Code.Owner);
    Found.Where.IsPublic =
        Function && whyPrivate(Function, In, F.Where).empty();
    Range Tokens = {File.tokenAt(At.Offset), tokenAt(N.S->getEndLoc()) + 1};
    if (N.S->getEndLoc().isMacroID())
      Tokens.End = File.is(Tokens.Begin + 1, tok::l_paren)
                       ? File.skip(Tokens.Begin + 1)
                       : Tokens.Begin + 1;
    Found.NoFix = whyNoCure(N, Tokens);
    if (!Found.NoFix.empty())
      return;
    for (auto [Macro, Throws] : {std::pair<StringRef, StringRef>{
                                     "CHECKED_CUDA", "checked::cuda_error"},
                                 {"CHECKED_CUDA_ASSERT", ""}})
      Found.Cures.push_back(
          {"cuda-check", ("check the result with " + Macro).str(),
           IsLaunch ? checkAfter(Tokens, Found.Where.InBlock, Macro)
                    : Edit{At.Offset,
                           static_cast<unsigned>(File.bytes(Tokens).size()),
                           (Macro + "(" + File.bytes(Tokens) + ")").str()},
           RuntimeLevel::CudaHost, Throws.str()});
  }

  FunctionReading &F;
  const SourceFile &In;
  const Source &File;
  llvm::DenseMap<const FunctionDecl *, bool> Reads;
};

} // namespace

void findUncheckedLaunch(FunctionReading &Function) {
  if (const SourceFile *In =
          Function.Where.placeOf(Function.Code.Owner->getEndLoc())
              .checkedBy(CheckId::UncheckedLaunch))
    Finder(Function, *In).run();
}

} // namespace assert_tidy
