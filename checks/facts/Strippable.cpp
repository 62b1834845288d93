#include "facts/Strippable.h"
#include "facts/Constancy.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace assert_tidy {
namespace {

/// The call that the node is the expansion of, or null.
const Call *expandedBy(const Bodies &Code, const Node &N, Place Begin) {
  const Call *C = Begin.In ? callAt(*Begin.In, Begin.Offset) : nullptr;
  if (!C || !C->Close)
    return nullptr;
  Place End = Code.placeOf(N.S->getEndLoc());
  return End.In == Begin.In && End.Offset <= (*Begin.In->File)[C->Close].Offset
             ? C
             : nullptr;
}

std::string whyNoInclude(const Bodies &Code, const SourceFile &S,
                         const Node &At) {
  for (const Decl *D = At.root().Owner; !isa<TranslationUnitDecl>(D);
       D = cast<Decl>(D->getLexicalDeclContext()))
    if (!isa<LinkageSpecDecl>(D) && Code.placeOf(D->getBeginLoc()).In != &S)
      return "the file is included inside a namespace, class or function, "
             "where "
             "an #include cannot stand";
  return "";
}

bool hidesStd(const Bodies &Code, const Node &At) {
  DeclarationName Std = &Code.AST.Idents.get("std");
  for (const DeclContext *DC = At.Owner->getDeclContext();
       !DC->isTranslationUnit(); DC = DC->getParent())
    if (DC->isNamespace() && !DC->lookup(Std).empty())
      return true;
  return false;
}

const CXXRecordDecl *classOf(const ValueDecl *Variable) {
  const CXXRecordDecl *Class = Variable->getType()->getPointeeCXXRecordDecl();
  Class = Class ? Class : Variable->getType()->getAsCXXRecordDecl();
  return Class ? Class->getDefinition() : nullptr;
}

/// `!(x)` would call it, where the assert only converted to bool.
bool declaresNot(const CXXRecordDecl *Class) {
  return Class && llvm::any_of(Class->methods(), [](const CXXMethodDecl *M) {
           return M->getOverloadedOperator() == OO_Exclaim;
         });
}

class RelatedFiles {
public:
  explicit RelatedFiles(const Bodies &Code) : Code(Code) {}

  void add(const Decl *D) {
    if (!D || Code.SM.isInSystemHeader(D->getLocation()))
      return;
    if (StringRef Path = Code.pathOf(D->getLocation());
        !llvm::is_contained(Paths, Path))
      Paths.push_back(Path.str());
    if (const auto *Class = dyn_cast<CXXRecordDecl>(D);
        Class && Class->hasDefinition())
      for (const CXXBaseSpecifier &Base : Class->bases())
        if (!Base.getType()->isDependentType())
          add(Base.getType()->getAsCXXRecordDecl());
  }

  std::vector<std::string> Paths;

private:
  const Bodies &Code;
};

Context contextOf(const Analyses &Unit, const SourceFile &S, const Call &C,
                  const Node &At, bool AskCallers) {
  const Bodies &Code = Unit.Code;
  const LangOptions &Language = Code.AST.getLangOpts();
  const Source &File = *S.File;
  std::vector<Mention> Mentions =
      Unit.Names.mentionedIn(File, C.arguments(), At);

  Context Where;
  Where.Function = functionLabel(At);
  Where.IsCxx = Language.CPlusPlus;
  Where.IsDevice = Unit.Calls.isDevice(At, AskCallers);
  Where.IsConstexpr =
      At.root().function() && At.root().function()->isConstexpr();
  Where.InLoop = isInLoop(At);
  Where.InBlock = isInBlock(At) &&
                  !S.File->is(File[File[C.Name].Parent].Parent, tok::l_paren);
  Where.IsDead = Code.isRuledOut(At).value_or(false);
  Where.NoFix = Language.CPlusPlus && !Language.CPlusPlus11
                    ? "the runtime needs C++11"
                    : whyNoInclude(Code, S, At);
  Where.NoThrow = Unit.Calls.whyNoThrow(At, AskCallers);
  Where.Constant = constancyOf(Code, File, C, At);
  Where.StaticAssertNeedsMessage = !Language.CPlusPlus17;
  Where.TwinIsDefined =
      !C.Kind.Twin.empty() && Unit.PP.isMacroDefined(C.Kind.Twin);
  Where.Operands = safeOperands(File, C.Condition, Mentions);
  Unit.Blames.assign(S, C, At, Where);

  Where.CanSpellThrow = Where.BlamesCaller && !hidesStd(Code, At);
  RelatedFiles Related(Code);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(At.root().Owner))
    Related.add(Method->getParent());
  for (const Mention &M : Mentions) {
    Related.add(classOf(M.Variable));
    // A dependent type may turn out to have an operator! too.
    Where.CanSpellThrow &=
        !declaresNot(classOf(M.Variable)) &&
        !(C.Condition.size() == 1 && M.Variable->getType()->isDependentType());
  }
  for (const Node &N : At.subtree()) {
    Related.add(calleeOf(N));
    // __PRETTY_FUNCTION__ is dependent too, but is the assert's own.
    if (const auto *E = dyn_cast<Expr>(N.S);
        E && Code.placeOf(E->getExprLoc()).Offset != C.At.Offset)
      Where.IsDependent |=
          E->isTypeDependent() || isa<DependentScopeDeclRefExpr>(E);
    const auto *Member = dyn_cast<MemberExpr>(N.S);
    const ValueDecl *D = Member ? Member->getMemberDecl() : nullptr;
    Related.add(D);
    if (isa_and_nonnull<FieldDecl>(D))
      Where.Resolved.Fields.push_back({D->getNameAsString(),
                                       Code.pathOf(D->getLocation()).str(),
                                       Code.placeOf(D->getLocation()).Offset});
  }
  Where.Resolved.Files = std::move(Related.Paths);
  return Where;
}

} // namespace

void readStrippable(const Analyses &Unit, Survey &Result) {
  // The call whose expansion is being passed through, at each level of nesting.
  SmallVector<std::pair<const Call *, const Node *>> Open;
  for (const Node &N : Unit.Code.nodes()) {
    if (isa<ImplicitCastExpr>(N.S) || !N.S->getBeginLoc().isMacroID())
      continue;
    Place Begin = Unit.Code.placeOf(N.S->getBeginLoc());
    const Call *Expanded = expandedBy(Unit.Code, N, Begin);
    if (!Expanded)
      continue;
    const Call &C = *Expanded;
    while (!Open.empty() && Open.back().second->End <= &N)
      Open.pop_back();
    if (!Open.empty() && Open.back().first == &C)
      continue;
    Open.emplace_back(&C, &N);
    Readings &Seen = Result[Begin.In];
    merge(Seen.Contexts[&C - Begin.In->Calls.data()],
          contextOf(Unit, *Begin.In, C, N, !Seen.Partial));
  }
}

} // namespace assert_tidy
