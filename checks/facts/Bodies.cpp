#include "facts/Bodies.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace assert_tidy {

class Bodies::Builder {
public:
  explicit Builder(Bodies &B) : B(B) {}

  void run() {
    for (const Decl *D : B.AST.getTraversalScope())
      Decls.push_back(D);
    // Local classes join the list while it is being read.
    for (size_t I = 0; I < Decls.size(); ++I)
      visit(Decls[I]);
    for (size_t I = B.Nodes.size(); I--;) {
      Node &N = B.Nodes[I];
      N.End = N.End ? N.End : &N + 1;
      if (Parents[I] != None) {
        Node &Parent = B.Nodes[Parents[I]];
        N.Parent = &Parent;
        Parent.End = Parent.End ? Parent.End : N.End;
      }
    }
  }

private:
  static constexpr size_t None = -1;

  void visit(const Decl *D) {
    if (!D || D->isImplicit())
      return;
    if (const auto *Template = dyn_cast<TemplateDecl>(D))
      return visit(Template->getTemplatedDecl());
    if (const auto *Friend = dyn_cast<FriendDecl>(D))
      return visit(Friend->getFriendDecl());
    if (const auto *Record = dyn_cast<CXXRecordDecl>(D);
        Record &&
        (Record->isLambda() ||
         isTemplateInstantiation(Record->getTemplateSpecializationKind())))
      return;
    if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl, ExportDecl,
            RecordDecl>(D)) {
      if (!B.SM.isInSystemHeader(D->getLocation()))
        for (const Decl *Member : cast<DeclContext>(D)->noload_decls())
          visit(Member);
      return;
    }
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      visitFunction(Function);
    else if (const auto *Variable = dyn_cast<VarDecl>(D))
      addIfWanted(Variable->getInit(), D);
    else if (const auto *Field = dyn_cast<FieldDecl>(D))
      addIfWanted(Field->getInClassInitializer(), D);
  }

  void visitFunction(const FunctionDecl *F) {
    for (const ParmVarDecl *P : F->parameters())
      if (P->hasDefaultArg() && !P->hasUnparsedDefaultArg() &&
          !P->hasUninstantiatedDefaultArg() && !P->hasInheritedDefaultArg())
        addIfWanted(P->getDefaultArg(), P);
    if (!F->doesThisDeclarationHaveABody() || F->isTemplateInstantiation())
      return;
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        if (Init->isWritten())
          addIfWanted(Init->getInit(), F);
    addIfWanted(F->getBody(), F);
  }

  /// What is written inside `S`, without the copies that Sema adds.
  SmallVector<const Stmt *> childrenOf(const Stmt *S) {
    if (const auto *Captured = dyn_cast<CapturedStmt>(S))
      return {Captured->getCapturedStmt()};
    if (const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(S))
      return {Coroutine->getBody()};
    if (const auto *Suspend = dyn_cast<CoroutineSuspendExpr>(S))
      return {Suspend->getOperand()};
    if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(S))
      return {Pseudo->getSyntacticForm()};
    if (const auto *Declaration = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declaration->decls())
        if (isa<RecordDecl>(D))
          Decls.push_back(D);
    return SmallVector<const Stmt *>(S->children());
  }

  void addIfWanted(const Stmt *Root, const Decl *Owner) {
    SourceLocation End = Root ? Root->getEndLoc() : SourceLocation();
    if (End.isValid() && (B.placeOf(End).In ||
                          B.SM.isWrittenInMainFile(B.SM.getExpansionLoc(End))))
      add(Root, Owner);
  }

  // No recursion: a long chain of operators is as deep as it is long.
  void add(const Stmt *Root, const Decl *RootOwner) {
    SmallVector<std::tuple<const Stmt *, const Decl *, size_t>, 32> Pending = {
        {Root, RootOwner, None}};
    while (!Pending.empty()) {
      auto [S, Owner, Parent] = Pending.pop_back_val();
      if (!S)
        continue;
      const auto *Lambda = dyn_cast<LambdaExpr>(S);
      SmallVector<const Stmt *> Children = childrenOf(S);
      for (const Stmt *Child : llvm::reverse(Children))
        Pending.emplace_back(Child,
                             Lambda && Child == Lambda->getBody()
                                 ? Lambda->getCallOperator()
                                 : Owner,
                             B.Nodes.size());
      B.Nodes.push_back({S, Owner, nullptr, nullptr});
      Parents.push_back(Parent);
    }
  }

  Bodies &B;
  std::vector<const Decl *> Decls;
  std::vector<size_t> Parents;
};

const FunctionDecl *Node::function() const {
  return dyn_cast<FunctionDecl>(Owner);
}

Bodies::Bodies(ASTContext &AST, const SubjectMap &Subjects)
    : AST(AST), SM(AST.getSourceManager()), Subjects(Subjects) {
  Builder(*this).run();
}

Place Bodies::placeOf(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return {};
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  return {Subjects.lookup(SM.getFileEntryForID(File)), Offset};
}

StringRef Bodies::pathOf(SourceLocation Loc) const {
  OptionalFileEntryRef File =
      SM.getFileEntryRefForID(SM.getFileID(SM.getFileLoc(Loc)));
  return File ? SM.getFileManager().getCanonicalName(*File) : "";
}

/// The condition that decides whether `Child` runs, and the value that lets it.
static std::pair<const Expr *, bool> gateOf(const Stmt *Parent,
                                            const Stmt *Child) {
  if (const auto *If = dyn_cast<IfStmt>(Parent);
      If && (Child == If->getThen() || Child == If->getElse()))
    return {If->getCond(), Child == If->getThen()};
  if (const auto *While = dyn_cast<WhileStmt>(Parent);
      While && Child == While->getBody())
    return {While->getCond(), true};
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Parent);
      Choice && Child != Choice->getCond())
    return {Choice->getCond(), Child == Choice->getTrueExpr()};
  if (const auto *Logic = dyn_cast<BinaryOperator>(Parent);
      Logic && Logic->isLogicalOp() && Child == Logic->getRHS())
    return {Logic->getLHS(), Logic->getOpcode() == BO_LAnd};
  return {nullptr, false};
}

std::optional<bool> Bodies::isRuledOut(const Node &Start) const {
  std::optional<bool> Result;
  for (const Node *N = &Start; N->Parent; N = N->Parent) {
    if (isa<UnaryExprOrTypeTraitExpr>(N->Parent->S))
      return true;
    auto [Gate, Opens] = gateOf(N->Parent->S, N->S);
    bool Value = false;
    if (!Gate || Gate->isValueDependent() ||
        !Gate->EvaluateAsBooleanCondition(Value, AST))
      continue;
    if (Value != Opens)
      return true;
    Result = false;
  }
  return Result;
}

bool isInLoop(const Node &Start) {
  for (const Node *N = Start.Parent; N; N = N->Parent) {
    if (isa<ForStmt, WhileStmt, CXXForRangeStmt>(N->S))
      return true;
    if (const auto *Do = dyn_cast<DoStmt>(N->S);
        Do && !isa<IntegerLiteral, CXXBoolLiteralExpr>(
                  Do->getCond()->IgnoreParenImpCasts()))
      return true;
  }
  return false;
}

bool isInBlock(const Node &Start) {
  const Node *N = Start.Parent;
  while (N && isa<SwitchCase, LabelStmt, ExprWithCleanups>(N->S))
    N = N->Parent;
  return N && isa<CompoundStmt>(N->S) &&
         !(N->Parent && isa<StmtExpr>(N->Parent->S));
}

std::string functionLabel(const Node &N) {
  const FunctionDecl *F = N.root().function();
  if (!F)
    return "";
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (!Method || !Method->getParent()->getIdentifier())
    return F->getNameAsString();
  std::string Class = Method->getParent()->getName().str();
  return isa<CXXConstructorDecl>(F) ? Class
                                    : Class + "::" + F->getNameAsString();
}

} // namespace assert_tidy
