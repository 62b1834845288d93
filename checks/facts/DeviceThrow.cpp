// asserts-device-throw: a throw in a function that may run on the device.
#include "facts/Reading.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace assert_tidy {

/// Why the throw is not `throw Type(args)`, whose bracket is `Open`, or "".
static StringRef whyNoCure(const SourceFile &In, const Node &N, unsigned Throw,
                           unsigned Open) {
  const Source &File = In.Tokens;
  const Expr *Thrown = cast<CXXThrowExpr>(N.S)->getSubExpr();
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
    return "it does not construct its exception in place, as Type(...)";
  if (File.split({Throw, Open}, tok::comma).size() > 1)
    return "a comma in the type would split the macro's argument; use an alias";
  if (File.is(Open, tok::l_brace) && Thrown->getType()->isAggregateType() &&
      !File.inside(Open).empty())
    return "the exception is an aggregate, which has no constructor to call";
  if (userOf(N) && isa<ConditionalOperator>(userOf(N)->S))
    return "as an arm of ?: only a real throw has no type; use an if";
  if (In.holdsSite(File[Throw].Offset, File[File[Open].Match].Offset))
    return "its arguments hold an assert, which is fixed first";
  return "";
}

static Flaw::Cure cureOf(const Source &File, unsigned Throw, unsigned Open) {
  std::string Text = ("CHECKED_THROW(" + File.bytes({Throw + 1, Open})).str();
  if (!File.inside(Open).empty())
    Text += File.endOf(Open) == File[Open + 1].Offset ? ", " : ",";
  unsigned Close = File[Open].Match;
  Text += File.Text.slice(File.endOf(Open), File[Close].Offset);
  return {
      "checked-throw",
      "use CHECKED_THROW, which throws on the host and traps on the device",
      {File[Throw].Offset, File.endOf(Close) - File[Throw].Offset, Text + ")"},
      RuntimeLevel::Device};
}

void findDeviceThrow(FunctionReading &F) {
  if (!F.AST.getLangOpts().CUDA)
    return;
  for (const Node &N : F.Code.nodes()) {
    const auto *Throw = dyn_cast<CXXThrowExpr>(N.S);
    Place At = Throw ? F.Where.placeOf(Throw->getThrowLoc()) : Place();
    const SourceFile *In = At.checkedBy(CheckId::DeviceThrow);
    if (!In ||
        !(isOnDevice(N) || (N.function() && N.function()->isConstexpr())))
      continue;
    const Source &File = In->Tokens;
    unsigned Token = File.tokenAt(At.Offset);
    bool Written = File.spelling(Token) == "throw";
    // On the host's side, an #if or a macro may be what keeps it off the
    // device.
    if (!F.AST.getLangOpts().CUDAIsDevice &&
        (!Written || File.isConditional(Token) ||
         File.is(File[Token].Parent, tok::l_paren)))
      continue;
    Flaw &Found =
        F.addFlaw(CheckId::DeviceThrow, N, At, "device code cannot throw");
    Found.OnlyOnDevice = true;
    unsigned Open =
        File[File.tokenAt(F.Where.placeOf(Throw->getEndLoc()).Offset)].Match;
    Found.NoFix = Written ? whyNoCure(*In, N, Token, Open).str()
                          : "the throw is in the macro " +
                                quote(File.spelling(Token)) +
                                ", which host code may use too";
    if (Found.NoFix.empty())
      Found.Cures = {cureOf(File, Token, Open)};
  }
}

} // namespace assert_tidy
