// asserts-strippable: the facts of each site that the scanner found.
#include "facts/Blame.h"
#include "facts/Constancy.h"
#include "facts/Operands.h"
#include "facts/Recovery.h"
#include "facts/Results.h"
#include "support/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace assert_tidy {
namespace {

bool isNested(FunctionReading &F, const KnownFile *File) {
  for (const Decl *D = F.Code.Owner; !isa<TranslationUnitDecl>(D);
       D = cast<Decl>(D->getLexicalDeclContext()))
    if (!isa<LinkageSpecDecl>(D) &&
        F.Where.placeOf(D->getBeginLoc()).File != File)
      return true;
  return false;
}

bool hidesStd(const Node &At) {
  DeclarationName Std = &At.Owner->getASTContext().Idents.get("std");
  for (const DeclContext *DC = At.Owner->getDeclContext();
       !DC->isTranslationUnit(); DC = DC->getParent())
    if (DC->isNamespace() && !DC->lookup(Std).empty())
      return true;
  return false;
}

/// `!(x)` would call it, where the assert only converted to bool.
bool mayDeclareNot(const Mention &M, const Call &C) {
  QualType Type = M.Variable->getType();
  DeclarationName Not =
      M.Variable->getASTContext().DeclarationNames.getCXXOperatorName(
          OO_Exclaim);
  return !findMember(classOf(Type, Type->isPointerType()), Not).empty() ||
         (C.Condition.size() == 1 && Type->isDependentType());
}

bool hasPlainOperator(const Node &N) {
  const auto *Binary = dyn_cast<BinaryOperator>(N.S);
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(N.S);
  if (Call)
    return llvm::is_contained({OO_Arrow, OO_Star, OO_Subscript, OO_Call},
                              Call->getOperator());
  return !(isa<Expr>(N.S) && cast<Expr>(N.S)->isTypeDependent()) &&
         !isa<CXXRewrittenBinaryOperator>(N.S) &&
         !(Binary && Binary->isRelationalOp() &&
           Binary->getLHS()->getType()->isFloatingType());
}

Surroundings::Joiner joinerOf(const SiteExpansion &Site, const Call &C,
                              const Source &File, bool IsCxx) {
  if (!IsCxx || C.Message.empty() || C.Condition.empty() ||
      File.is(C.Message.Begin - 1, tok::comma))
    return Surroundings::BuiltIn;
  if (Site.Arguments.empty())
    return Surroundings::Unknown;
  // The message is an operand of the first or of the last operator.
  Surroundings::Joiner Result = Surroundings::BuiltIn;
  for (const Node &N : Site.Arguments.front()->subtree())
    if (const Node *User = isa<StringLiteral>(N.S) ? userOf(N) : nullptr;
        User && isa<Expr>(User->S)) {
      while (isa<CXXConstructExpr>(User->S) && userOf(*User))
        User = userOf(*User);
      const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(User->S);
      if (cast<Expr>(User->S)->isTypeDependent())
        Result = Surroundings::Unknown;
      else if (Overloaded && Overloaded->getOperator() == OO_AmpAmp)
        return Surroundings::Overloaded;
    }
  return Result;
}

/// The definitions of the macros and of all that they use, as source text. One
/// that release builds define otherwise is put under `#ifndef NDEBUG`.
std::string definitionsOf(FunctionReading &F, ArrayRef<StringRef> Names) {
  constexpr size_t MaxMacros = 64;
  llvm::SetVector<const IdentifierInfo *> Reached;
  for (StringRef Name : Names)
    Reached.insert(F.PP.getIdentifierInfo(Name));
  std::string Text;
  for (size_t I = 0; I < std::min(Reached.size(), MaxMacros); ++I) {
    const MacroInfo *Macro = F.PP.getMacroInfo(Reached[I]);
    if (!Macro || Macro->isBuiltinMacro())
      continue;
    std::string Line = "#define " + Reached[I]->getName().str();
    if (Macro->isFunctionLike())
      Line += "(" +
              llvm::join(llvm::map_range(Macro->params(),
                                         std::mem_fn(&IdentifierInfo::getName)),
                         ",") +
              ")";
    for (const clang::Token &T : Macro->tokens()) {
      Line += " " + (tok::isStringLiteral(T.getKind()) ? "\"\""
                                                       : F.PP.getSpelling(T));
      if (T.is(tok::identifier) && T.getIdentifierInfo()->hasMacroDefinition())
        Reached.insert(T.getIdentifierInfo());
    }
    Text += I && I < Names.size() && F.Where.View.Varies(Reached[I]->getName())
                ? "#ifndef NDEBUG\n" + Line + "\n#endif\n"
                : Line + "\n";
  }
  return Text;
}

class SiteReader {
public:
  explicit SiteReader(FunctionReading &Function)
      : F(Function), Names(F.Code), Blames(F, Names) {}

  void read(const SiteExpansion &Site) {
    auto [At, C] = F.Where.siteOf(Site.Macro);
    const Node &Root = *Site.Root;
    Place Used = F.Where.placeOf(Root.S->getBeginLoc());
    SiteFacts Out;
    Out.File = At.File->Index;
    Out.Offset = At.Offset;
    Out.UsedIn = Used.File ? Used.File->Index : 0;
    Out.UsedAt = Used.Offset;
    Out.Line = F.Where.lineOf(Root.S->getBeginLoc());
    Out.Condition = F.mark(Root, At.Offset);
    Out.Function = F.Symbols.bodyOf(Root.Owner);
    bool IsDebug = F.Where.View.Parsed == Form::Debug;
    Out.Is = !Site.Arguments.empty() && Site.CanFail ? SiteFacts::On
             : IsDebug                               ? SiteFacts::Off
                                                     : SiteFacts::Hidden;
    const SourceManager &SM = F.AST.getSourceManager();
    SourceLocation Defined = SM.getSpellingLoc(
        SM.getSLocEntry(Site.Macro).getExpansion().getSpellingLoc());
    const SourceFile *Definer = F.Where.placeOf(Defined).text();
    Out.IsProjectsMacro = Definer != nullptr;
    Out.IsOverridden = Definer && Definer->IsConsumer;
    if (PresumedLoc Body = Out.Is == SiteFacts::Off ? SM.getPresumedLoc(Defined)
                                                    : PresumedLoc();
        Body.isValid())
      Out.DefinedAt = fileAndLine(Body.getFilename(), Body.getLine());
    if (IsDebug)
      Out.DroppedBy =
          F.Where.isOnOwnLine(Root.S->getBeginLoc())
              ? "#if"
              : F.Where.varyingMacroAround(Site.Macro, Root.S->getBeginLoc());
    Out.VaryingMacro = Site.VaryingMacro;
    const LangOptions &Language = F.AST.getLangOpts();
    Out.Where = F.surroundingsOf(Root);
    Out.Where.StaticAssertNeedsMessage = !Language.CPlusPlus17;
    const SourceFile &Text = *At.text();
    Out.Where.MessageJoiner =
        joinerOf(Site, *C, Text.Tokens, Language.CPlusPlus);
    Out.Macros = macrosFor(*C, Text.config());
    if (!Text.Tokens.inDirective(C->Name)) {
      Out.IsNested = isNested(F, At.File);
      describe(Site, Text, *C, Out);
    }
    if (!Site.Arguments.empty() && (C->IsPlain || !C->Close) &&
        Out.DroppedBy.empty()) {
      if (!Recoveries)
        Recoveries.emplace(F);
      Recoveries->find(Site, Out);
    }
    F.Out.Sites.push_back(std::move(Out));
  }

private:
  std::string macrosFor(const Call &C, const Settings &Config) {
    SmallVector<StringRef> Wanted = {C.At.Name, C.Kind.Twin};
    for (const HouseMacro &House : Config.House)
      Wanted.append({House.Name, House.WithMessage});
    llvm::erase(Wanted, "");
    return Wanted.size() > 1 ? definitionsOf(F, Wanted) : "";
  }

  /// What needs the site's own tokens to stand in the function.
  void describe(const SiteExpansion &Site, const SourceFile &Text,
                const Call &C, SiteFacts &Out) {
    const Source &File = Text.Tokens;
    const Node &Root = *Site.Root;
    Surroundings &Where = Out.Where;
    std::vector<Mention> Mentions =
        Names.mentionedIn(File, C.arguments(), Root);
    Where.InBlock &= !File.is(File[File[C.Name].Parent].Parent, tok::l_paren);
    Where.Constant = constancyOf(F, File, C, Site);
    Where.Operands = safeOperands(File, C.Condition, Mentions);
    Blames.assign(Text, C, Root, Where);
    Where.NeedsNoCleanUp =
        Exits.isNeedlessAt(Root) && !Blames.hasActedBefore(Root);
    Where.HasPlainOperators =
        !Site.Arguments.empty() &&
        llvm::all_of(Site.Arguments.front()->subtree(), hasPlainOperator);
    Where.TestsPointer = C.Condition.size() == 1 && !Mentions.empty() &&
                         Mentions[0].Variable->getType()->isPointerType();
    Where.CanSpellThrow =
        (Where.BlamesCaller || Where.IsAboutSystem) && !hidesStd(Root) &&
        llvm::none_of(Mentions,
                      [&](const Mention &M) { return mayDeclareNot(M, C); });
    if (Site.Arguments.empty())
      Names.resolve(F, File, C.arguments(), Root, Out);
  }

  FunctionReading &F;
  Variables Names;
  BlameFinder Blames;
  CleanUp Exits{F.Code};
  std::optional<RecoveryFinder> Recoveries;
};

} // namespace

void findStrippable(FunctionReading &Function) {
  ArrayRef<SiteExpansion> Sites = Function.Code.sites();
  if (Sites.empty())
    return;
  // A macro of several statements is read at the one that holds its condition.
  llvm::DenseSet<FileID> WithCondition;
  for (const SiteExpansion &Site : Sites)
    if (!Site.Arguments.empty())
      WithCondition.insert(Site.Macro);
  SiteReader Reader(Function);
  for (const SiteExpansion &Site : Sites)
    if (!Site.Arguments.empty() || !WithCondition.contains(Site.Macro))
      Reader.read(Site);
}

} // namespace assert_tidy
