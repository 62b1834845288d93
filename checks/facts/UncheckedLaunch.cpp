// asserts-unchecked-launch: a kernel launch or a wait whose error nobody reads.
#include "facts/FlowGraph.h"
#include "facts/Reading.h"
#include "facts/Visibility.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace assert_tidy {
namespace {

/// With a per-thread default stream, a macro adds a suffix to the name.
StringRef calleeName(const Tree &Code, const Node &N) {
  const CallShape *Call = Code.callAt(N);
  return Call ? Call->name().split('_').first : "";
}

bool waitsForDevice(StringRef Name) {
  return isOneOf(Name,
                 {"cudaDeviceSynchronize", "cudaStreamSynchronize",
                  "cudaEventSynchronize", "cudaThreadSynchronize", "cudaMemcpy",
                  "cudaMemcpy2D", "cudaMemcpy3D", "cudaMemcpyFromSymbol"});
}

bool launches(StringRef Name, StringRef Api) {
  return Name.consume_front(Api) &&
         (Name == "GraphLaunch" || Name.starts_with("LaunchKernel") ||
          Name.starts_with("LaunchCooperativeKernel"));
}

bool returnsLastError(StringRef Name) {
  return isOneOf(Name, {"cudaGetLastError", "cudaPeekAtLastError"});
}

/// Whether the name is a project's macro or function for reading the error.
bool isChecker(StringRef Name, const Settings &Config) {
  auto Has = [&](StringRef Part) { return Name.contains_insensitive(Part); };
  return llvm::any_of(
             Config.LaunchChecks,
             [&](StringRef Pattern) { return matchesName(Pattern, Name); }) ||
         (!Name.starts_with("cuda") && Has("last") && Has("error")) ||
         (Has("check") && (Has("launch") || Has("kernel")) &&
          Name != "CHECKED_LAUNCH");
}

bool isCastAway(const Node &N) {
  const auto *Cast = userOf(N) ? dyn_cast<CastExpr>(userOf(N)->S) : nullptr;
  return Cast && Cast->getCastKind() == CK_ToVoid;
}

/// A wait returns the error of a kernel that failed, but not of a launch that
/// was refused.
enum Hearing : uint8_t { Nothing, Failures, Everything };

class Finder {
public:
  Finder(FunctionReading &Function, const SourceFile &In)
      : F(Function), In(In), File(In.Tokens) {}

  void run() {
    SmallVector<const Node *> Unread;
    for (const Node &N : F.Code.nodes()) {
      if (kindOf(N) != CudaCall::None)
        Unread.push_back(&N);
      if (Hearing Own = heardAt(F.Code, N))
        Heard[&N] = Own;
    }
    if (Unread.empty() && Heard.empty())
      return;
    Flow.emplace(F.Code);
    for (unsigned I = 0; I < Flow->size(); ++I)
      for (const Node &N : (*Flow)[I].nodes())
        if (N.Owner == (*Flow)[I].At->Owner)
          StepOf[&N] = I;
    for (const Node &N : F.Code.nodes())
      if (const CallShape *Call = F.Code.callAt(N);
          !Heard.empty() && ((Call && !Call->IsSystem) || isa<LambdaExpr>(N.S)))
        F.ErrorReads[&N] = fateAfter(N, Everything);
    unsigned LastChecker = lastChecker();
    for (const Node *N : Unread) {
      Place At = F.Where.placeOf(N->S->getBeginLoc());
      CudaCall Call = {kindOf(*N)};
      Call.LeavesError = Call.Kind != CudaCall::Driver;
      if (Call.LeavesError)
        Call.Later = fateAfter(
            *N, waitsForDevice(calleeName(F.Code, *N)) ? Failures : Everything);
      if (At.text() == &In && StepOf.contains(N) &&
          Call.Later != LaunchError::Read &&
          (At.Offset > LastChecker || !Call.LeavesError) && !isOnDevice(*N))
        report(*N, At, Call);
    }
  }

private:
  CudaCall::Sort kindOf(const Node &N) const {
    if (isa<CUDAKernelCallExpr>(N.S))
      return CudaCall::Launch;
    StringRef Name = calleeName(F.Code, N);
    return !Name.starts_with("cu") || !isDiscarded(N)       ? CudaCall::None
           : waitsForDevice(Name) || launches(Name, "cuda") ? CudaCall::Runtime
           : launches(Name, "cu")                           ? CudaCall::Driver
                                                            : CudaCall::None;
  }

  Hearing heardAt(const Tree &Code, const Node &N) {
    const CallShape *Call = Code.callAt(N);
    if (!Call || isa<CUDAKernelCallExpr>(N.S))
      return Nothing;
    if (StringRef Name = calleeName(Code, N); returnsLastError(Name) ||
                                              waitsForDevice(Name) ||
                                              Name == "cudaStreamQuery")
      return isDiscarded(N) || isCastAway(N) ? Nothing
             : returnsLastError(Name)        ? Everything
                                             : Failures;
    // In a template, each overload may be the one.
    Hearing Least = Call->Callees.empty() ? Nothing : Everything;
    for (const FunctionDecl *Callee : Call->Callees)
      Least = std::min(Least, heardBy(asWritten(Callee)));
    return Least;
  }

  /// Judged by the calls in its body, wherever that is written.
  Hearing heardBy(const FunctionDecl *Callee) {
    auto [Entry, IsNew] = F.Hearings.try_emplace(Callee, Nothing);
    if (!IsNew)
      return Hearing(Entry->second);
    Hearing Most = Nothing;
    const SourceFile *Home = F.Where.placeOf(Callee->getLocation()).text();
    if ((!Home || Home->IsRuntime) &&
        StringRef(Callee->getQualifiedNameAsString())
            .starts_with("checked::")) {
      Most = Callee->getNameAsString() == "end_launch"    ? Everything
             : Callee->getNameAsString() == "synchronize" ? Failures
                                                          : Nothing;
    } else if (!F.Where.isSystem(Callee->getLocation()) &&
               Callee->getDefinition()) {
      Tree Code(F.Where, Callee->getDefinition());
      for (const Node &N : Code.nodes())
        Most = std::max(Most, heardAt(Code, N));
    }
    F.Hearings[Callee] = Most;
    return Most;
  }

  /// A path that throws or stops the program has nothing left to read.
  LaunchError fateAfter(const Node &From, Hearing Needed) const {
    auto Start = StepOf.find(&From);
    if (Start == StepOf.end())
      return LaunchError::Unread;
    bool IsRead = false, Escapes = false;
    llvm::DenseSet<unsigned> Seen;
    SmallVector<unsigned> Pending = {Start->second};
    for (bool IsFirst = true; !Pending.empty(); IsFirst = false) {
      const Step &Here = (*Flow)[Pending.pop_back_val()];
      if (llvm::any_of(Here.nodes(), [&](const Node &N) {
            return Heard.lookup(&N) >= Needed && N.Owner == From.Owner &&
                   (!IsFirst || &N >= From.End ||
                    (&N < &From && N.End > &From));
          })) {
        IsRead = true;
        continue;
      }
      Escapes |= Here.Kind == Step::Return;
      if (Here.Kind >= Step::Return)
        continue;
      SmallVector<unsigned> Next = {Here.Next, Here.Else};
      llvm::append_range(Next, llvm::make_second_range(Here.Cases));
      llvm::copy_if(Next, std::back_inserter(Pending),
                    [&](unsigned I) { return Seen.insert(I).second; });
    }
    return !IsRead   ? LaunchError::Unread
           : Escapes ? LaunchError::SometimesRead
                     : LaunchError::Read;
  }

  /// By tokens: the macro may be empty in this build, or the read in an assert.
  unsigned lastChecker() const {
    unsigned Last = 0;
    for (unsigned I :
         File.inside(File[tokenAt(F.Code.Owner->getEndLoc())].Match).indices())
      if (File.isWord(I) && File.is(I + 1, tok::l_paren, tok::semi) &&
          ((isChecker(File.spelling(I), In.config()) &&
            !File.spelling(I + 2).starts_with("cuda")) ||
           (returnsLastError(File.spelling(I)) &&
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

  bool mayReturnStatus(const Node &N, bool IsDriver) const {
    const auto *Result = N.function()
                             ? N.function()->getReturnType()->getAs<EnumType>()
                             : nullptr;
    return Result &&
           Result->getDecl()->getName() ==
               (IsDriver ? "cudaError_enum" : "cudaError") &&
           llvm::none_of(F.Code.nodes(), [](const Node &Each) {
             return isa<LabelStmt>(Each.S);
           });
  }

  void report(const Node &N, Place At, CudaCall Call) {
    StringRef Name = calleeName(F.Code, N);
    Flaw &Found = F.addFlaw(
        CheckId::UncheckedLaunch, N, At,
        Call.Kind == CudaCall::Launch
            ? "nothing reads this launch's error on some path out of the "
              "function"
            : "the result of " + quote(Name) + " is discarded, which hides a " +
                  (waitsForDevice(Name) ? "failed kernel" : "refused launch"));
    const auto *Function = dyn_cast<FunctionDecl>(F.Code.Owner);
    Found.Where.IsPublic = Function && Function == N.Owner &&
                           whyPrivate(Function, In, F.Where).empty();
    Range Tokens = {File.tokenAt(At.Offset), tokenAt(N.S->getEndLoc()) + 1};
    Call.IsInMacro = N.S->getEndLoc().isMacroID();
    if (Call.IsInMacro)
      Tokens.End = File.is(Tokens.Begin + 1, tok::l_paren)
                       ? File.skip(Tokens.Begin + 1)
                       : Tokens.Begin + 1;
    Found.NoFix = whyNoCure(N, Tokens);
    Call.Last = File[Tokens.End - 1].Offset;
    Call.MayReturn = mayReturnStatus(N, Call.Kind == CudaCall::Driver);
    Found.Unchecked = Call;
  }

  FunctionReading &F;
  const SourceFile &In;
  const Source &File;
  llvm::DenseMap<const Node *, Hearing> Heard;
  std::optional<FlowGraph> Flow;
  llvm::DenseMap<const Node *, unsigned> StepOf;
};

} // namespace

void findUncheckedLaunch(FunctionReading &Function) {
  if (!Function.PP.isMacroDefined("CUDART_VERSION") &&
      !Function.PP.isMacroDefined("CUDA_VERSION"))
    return;
  if (const SourceFile *In =
          Function.Where.placeOf(Function.Code.Owner->getEndLoc())
              .checkedBy(CheckId::UncheckedLaunch))
    Finder(Function, *In).run();
}

} // namespace assert_tidy
