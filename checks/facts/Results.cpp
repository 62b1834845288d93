#include "facts/Results.h"
#include "facts/Comparisons.h"
#include "support/Words.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace assert_tidy {
namespace {

bool hasWord(StringRef Name, std::initializer_list<StringRef> Words) {
  return llvm::any_of(wordsOf(Name),
                      [&](StringRef Word) { return isOneOf(Word, Words); });
}

bool namesBadArgument(StringRef Name) {
  return hasWord(Name, {"einval", "inval", "misuse", "badarg", "invalidarg"}) ||
         (hasWord(Name,
                  {"invalid", "bad", "illegal", "wrong", "error", "err"}) &&
          hasWord(Name, {"arg", "args", "argument", "arguments", "param",
                         "parameter", "value", "input"}));
}

bool namesError(StringRef Name) {
  return hasWord(Name,
                 {"error", "err", "fail", "failure", "failed", "invalid"}) &&
         !hasWord(Name, {"no", "none", "ok", "success"});
}

bool namesOtherCause(StringRef Name) {
  return hasWord(Name,
                 {"mem",        "memory", "nomem",    "oom",      "alloc",
                  "allocation", "io",     "eof",      "found",    "timeout",
                  "busy",       "again",  "internal", "full",     "unsupported",
                  "supported",  "read",   "write",    "overflow", "small"});
}

bool isErrno(StringRef Value) {
  Value.consume_front("-");
  return Value.size() > 2 && Value.front() == 'E' && Value != "EOF" &&
         !Value.starts_with("ERR") && llvm::all_of(Value, llvm::isUpper);
}

/// Its false or its -1 is an answer.
bool asksQuestion(const FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  return !F->getIdentifier() || (Method && Method->isConst()) ||
         hasWord(F->getName(),
                 {"is",    "has",      "can",    "may",     "should",
                  "needs", "contains", "equal",  "equals",  "eq",
                  "empty", "exists",   "match",  "matches", "valid",
                  "check", "test",     "cmp",    "compare", "less",
                  "find",  "lookup",   "search", "next",    "try"});
}

/// What the type itself offers for a bad argument, with "%s" for a message, or
/// "".
std::string refusalOf(QualType Type, StringRef Written) {
  if (const auto *Enum = Type->getAs<EnumType>()) {
    const EnumDecl *Decl = Enum->getDecl();
    for (const EnumConstantDecl *Each : Decl->enumerators())
      if (namesBadArgument(Each->getName()) &&
          llvm::any_of(Decl->enumerators(), [](const EnumConstantDecl *D) {
            return hasWord(D->getName(), {"ok", "success", "none", "no"});
          }))
        return ((Decl->isScoped()
                     ? Written
                     : Written.take_front(
                           Written.contains("::") ? Written.rfind("::") : 0)) +
                (Decl->isScoped() || Written.contains("::") ? "::" : "") +
                Each->getName())
            .str();
  }
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->getIdentifier())
    return "";
  if (isOneOf(Class->getName(), {"Status", "StatusOr"}) &&
      StringRef(Class->getQualifiedNameAsString()).starts_with("absl::"))
    return "absl::InvalidArgumentError(%s)";
  for (const CXXMethodDecl *Method : Class->hasDefinition()
                                         ? Class->methods()
                                         : CXXRecordDecl::method_range({}, {}))
    if (Method->isStatic() && Method->getIdentifier() &&
        namesBadArgument(Method->getName()) && Method->getNumParams() &&
        Method->getMinRequiredArguments() <= 1 &&
        !Method->getParamDecl(0)->getType()->isEnumeralType())
      return (Written + "::" + Method->getName() + "(%s)").str();
  return "";
}

/// A return of a constant.
struct Exit {
  const Node *At;
  int64_t Value;
  /// The `if` that decides on it alone, or null.
  const Node *Test;
  bool FollowsLabel;
};

class ResultReader {
public:
  ResultReader(FunctionReading &F, const FunctionDecl *Function,
               const Source &File)
      : F(F), Function(Function), File(File) {}

  void read(Results &Out) {
    bool SawLabel = false;
    for (const Node &N : F.Code.nodes()) {
      SawLabel |= isa<LabelStmt>(N.S);
      const auto *Return = dyn_cast<ReturnStmt>(N.S);
      if (!Return || !Return->getRetValue() || N.Owner != Function ||
          N.In == Form::Debug)
        continue;
      const Expr *Value = Return->getRetValue()->IgnoreParenImpCasts();
      const Node *Branch = isa<CompoundStmt>(N.Parent->S) ? N.Parent : &N;
      if (std::optional<int64_t> Constant = constantOf(Value, F.AST))
        Exits.push_back({&N, *Constant,
                         Branch->Parent && isa<IfStmt>(Branch->Parent->S)
                             ? Branch->Parent
                             : nullptr,
                         SawLabel && !Branch->Parent});
      else
        (isa<CallExpr>(Value) ? Out.ReturnsCalls : Computes) = true;
    }
    std::optional<int64_t> Success;
    bool IsOneValue = !Computes;
    for (const Exit &E : Exits)
      if (std::optional<Refusal> Found = refusalAt(E))
        Out.Refusals.push_back(std::move(*Found));
      else
        IsOneValue &=
            std::exchange(Success, E.Value).value_or(E.Value) == E.Value;
    if (IsOneValue && Success && !asksQuestion(Function))
      std::tie(Out.HasSuccess, Out.Success) = std::pair(true, *Success);
  }

private:
  /// The tokens of the statement that the node is, or comes from, less its ";".
  Range statementOf(const Node &N) const {
    Place At = F.Where.placeOf(N.S->getBeginLoc());
    unsigned Begin = At.text() && &At.text()->Tokens == &File
                         ? File.tokenAt(At.Offset)
                         : 0,
             End = Begin;
    while (End && !File.is(End, tok::semi, tok::eof, tok::r_brace))
      End = File.skip(End);
    return File.is(End, tok::semi) ? Range{Begin, End} : Range();
  }

  static bool reads(const Node &Root,
                    llvm::function_ref<bool(const VarDecl *)> Kind) {
    return llvm::any_of(Root.subtree(), [&](const Node &N) {
      const auto *Reference = dyn_cast<DeclRefExpr>(N.S);
      const auto *Variable =
          Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
      return Variable && Variable->hasLocalStorage() && Kind(Variable);
    });
  }

  const Node &conditionOf(const Node &If) const {
    return *If.child(cast<IfStmt>(If.S)->getCond());
  }

  bool testsOnlyParameters(const Node &If) const {
    return reads(conditionOf(If),
                 [](const VarDecl *V) { return isa<ParmVarDecl>(V); }) &&
           !reads(conditionOf(If),
                  [](const VarDecl *V) { return !isa<ParmVarDecl>(V); }) &&
           llvm::none_of(conditionOf(If).subtree(), [](const Node &N) {
             return isa<CallExpr>(N.S) &&
                    !cast<CallExpr>(N.S)->getBuiltinCallee();
           });
  }

  bool returns(llvm::function_ref<bool(int64_t)> Test) const {
    return llvm::any_of(Exits, [&](const Exit &E) { return Test(E.Value); });
  }

  /// Whether a plain number is the function's way to fail.
  bool isFailure(const Exit &E) const {
    if (Function->getReturnType()->isPointerType())
      return E.Value == 0;
    if ((!E.Test && !E.FollowsLabel) || asksQuestion(Function) ||
        Function->getReturnType()->isEnumeralType())
      return false;
    if (E.Value < 0)
      return !returns([](int64_t Value) { return Value == 1; }) ||
             E.FollowsLabel;
    // Among counts and flags, a 0 is just another answer.
    return E.Value == 0 &&
           !returns([](int64_t Value) { return Value < 0 || Value > 1; }) &&
           (E.FollowsLabel
                ? Computes || returns([](int64_t Value) { return Value == 1; })
                : !Computes &&
                      Exits.back().Value + Exits.back().FollowsLabel == 1);
  }

  /// The project's macro that both tests and returns, with "%s" for the
  /// condition, or "".
  std::string guardMacroOf(const Exit &E, Range Statement) const {
    const auto *If = cast<IfStmt>(E.Test->S);
    const Expr *Test = If->getCond()->IgnoreParenImpCasts();
    bool FailsOnFalse = If->getElse() && E.At >= E.Test->child(If->getElse());
    for (bool Peels = true;
         std::exchange(Peels, false) &&
         F.Where.SM.isMacroBodyExpansion(Test->getExprLoc());)
      if (const auto *Not = dyn_cast<UnaryOperator>(Test);
          Not && Not->getOpcode() == UO_LNot)
        std::tie(Test, FailsOnFalse, Peels) = std::tuple(
            Not->getSubExpr()->IgnoreParenImpCasts(), !FailsOnFalse, true);
      else if (const auto *Hint = dyn_cast<CallExpr>(Test);
               Hint && Hint->getBuiltinCallee() && Hint->getNumArgs() == 2)
        std::tie(Test, Peels) =
            std::pair(Hint->getArg(0)->IgnoreParenImpCasts(), true);
    Range First =
        File.split(File.inside(Statement.Begin + 1), tok::comma).front();
    bool IsArgument = F.Where.placeOf(Test->getBeginLoc()).Offset ==
                      File[File.withoutParens(First).Begin].Offset;
    return FailsOnFalse && IsArgument &&
                   File.is(Statement.Begin + 1, tok::l_paren) &&
                   !reads(*E.At, [](const VarDecl *) { return true; })
               ? (File.spelling(Statement.Begin) + "(%s" +
                  File.flatten({First.End, Statement.End}))
                     .str()
               : "";
  }

  std::optional<Refusal> refusalAt(const Exit &E) const {
    Range Statement = statementOf(*E.At);
    bool IsWritten = File.spelling(Statement.Begin) == "return";
    std::string Text = File.flatten(Statement),
                Name =
                    File.flatten({Statement.Begin + IsWritten, Statement.End});
    bool IsGuard =
        !IsWritten && E.Test && statementOf(*E.Test).Begin == Statement.Begin;
    // The condition's own words say nothing of the value.
    if (IsGuard)
      Name = Text = guardMacroOf(E, Statement);
    bool IsNamed = E.Value != 0 && (namesError(Name) ||
                                    namesBadArgument(Name) || isErrno(Name));
    if (!IsNamed && !isFailure(E))
      return std::nullopt;
    Refusal R = {Text};
    R.IsGuard = IsGuard;
    R.HasBraces = !E.Test || E.At->Parent != E.Test;
    // Any other name, such as LIB_EEXIST, tells of a cause of its own.
    bool NamesCause = !IsNamed && !IsGuard && E.Value != 0 &&
                      llvm::any_of(Name, llvm::isAlpha);
    R.Fit = Text.empty() || NamesCause ||
                    reads(*E.At, [](const VarDecl *) { return true; })
                ? Refusal::OtherCause
            : IsNamed && namesBadArgument(Name)      ? Refusal::NamesArgument
            : IsNamed && isErrno(Name)               ? Refusal::NamesArgument
            : IsNamed && namesOtherCause(Name)       ? Refusal::OtherCause
            : E.Test && testsOnlyParameters(*E.Test) ? Refusal::TestsArgument
                                                     : Refusal::Any;
    if (IsNamed && isErrno(Name))
      R.Statement = Name.front() == '-' ? "return -EINVAL" : "return EINVAL";
    if (E.Test && R.HasBraces && !IsGuard) {
      const Node &First = E.At->Parent[1];
      R.SetsErrno = &First != E.At &&
                    File.flatten(statementOf(First)) == "errno = EINVAL";
      // They are there for the other statement.
      R.HasBraces = &First == E.At;
      R.ShowsStyle = R.HasBraces;
    } else {
      R.ShowsStyle = E.Test && !IsGuard;
    }
    return R;
  }

  FunctionReading &F;
  const FunctionDecl *Function;
  const Source &File;
  SmallVector<Exit> Exits;
  /// Some return is of neither a constant nor a call.
  bool Computes = false;
};

} // namespace

void readResults(FunctionReading &F) {
  const auto *Function = dyn_cast<FunctionDecl>(F.Code.Owner);
  Place At = F.Where.placeOf(F.Code.Owner->getEndLoc());
  if (!Function || !At.text() || At.text()->Calls.empty() || Function->isMain())
    return;
  QualType Type = Function->getDeclaredReturnType();
  if (Type->isVoidType() || Type->isDependentType() ||
      Type->isReferenceType() || Type->isFloatingType() ||
      Type->getContainedAutoType())
    return;
  Results Out = {
      F.Symbols.bodyOf(Function), At.File->Index,
      Type.getUnqualifiedType().getAsString(F.AST.getPrintingPolicy())};
  Out.OfType = refusalOf(Type, Out.Type);
  ResultReader(F, Function, At.text()->Tokens).read(Out);
  F.Out.Conventions.push_back(std::move(Out));
}

CleanUp::CleanUp(const Tree &Code)
    : FirstCall(llvm::find_if(Code.nodes(),
                              [&](const Node &N) {
                                return !N.Condition && !N.IsMachinery &&
                                       (Code.callAt(N) || isa<CXXNewExpr>(N.S));
                              })),
      HasLabel(llvm::any_of(
          Code.nodes(), [](const Node &N) { return isa<LabelStmt>(N.S); })) {}

} // namespace assert_tidy
