#include "facts/Variables.h"
#include "facts/SystemFunctions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace assert_tidy {

const FieldDecl *findField(const RecordDecl *Class, StringRef Name) {
  Decls Found = findMember(Class->getDefinition(),
                           &Class->getASTContext().Idents.get(Name));
  return Found.empty() ? nullptr : dyn_cast<FieldDecl>(Found.front());
}

bool isConstant(const ValueDecl *Variable) {
  const auto *V = dyn_cast<VarDecl>(Variable);
  return V && !isa<ParmVarDecl>(V) &&
         (V->isConstexpr() ||
          (V->getType().isConstQualified() && V->hasInit() &&
           !V->getInit()->isValueDependent() &&
           V->getInit()->isEvaluatable(V->getASTContext())));
}

Variables::Variables(const Tree &Code) : Owner(Code.Owner) {
  auto Add = [&](const ValueDecl *D, const Node &Declared, const Node &Scope) {
    if (D->getIdentifier())
      Locals[D->getName()].push_back({D, &Declared, &Scope});
  };
  for (const Node &N : Code.nodes()) {
    if (N.function() && N.startsBody())
      for (const ParmVarDecl *P : N.function()->parameters())
        Add(P, N, N);
    const auto *Declaration = dyn_cast<DeclStmt>(N.S);
    if (!Declaration || !N.Parent)
      continue;
    const Node *Scope = N.Parent;
    while (Scope->Parent && isa<SwitchCase, LabelStmt>(Scope->S))
      Scope = Scope->Parent;
    for (const Decl *D : Declaration->decls()) {
      if (const auto *Bound = dyn_cast<DecompositionDecl>(D))
        for (const BindingDecl *B : Bound->bindings())
          Add(B, N, *Scope);
      if (const auto *V = dyn_cast<VarDecl>(D))
        Add(V, N, *Scope);
    }
  }
}

const ValueDecl *Variables::lookup(StringRef Name, const Node &At) const {
  if (auto Found = Locals.find(Name); Found != Locals.end()) {
    ArrayRef<Local> All = Found->second;
    const Local *After = llvm::partition_point(
        All, [&](const Local &L) { return L.Declared <= &At; });
    for (const Local &L : llvm::reverse(ArrayRef(All.begin(), After))) {
      if (&At < L.Scope->End)
        return L.Variable;
    }
  }
  const auto *Method = dyn_cast<CXXMethodDecl>(Owner);
  return Method && Method->isInstance() ? findField(Method->getParent(), Name)
                                        : nullptr;
}

std::vector<Mention> Variables::mentionedIn(const Source &File, Range Tokens,
                                            const Node &At) const {
  std::vector<Mention> Result;
  for (unsigned I : Tokens.indices())
    if (File.isWord(I) && !isQualified(File, I) &&
        !File.is(I + 1, tok::coloncolon))
      if (const ValueDecl *Variable = lookup(File.spelling(I), At))
        Result.push_back({I, Variable});
  return Result;
}

static Decls findIn(const DeclContext *Scope, DeclarationName Name) {
  if (const auto *Class = dyn_cast<RecordDecl>(Scope))
    return findMember(Class->getDefinition(), Name);
  Decls Found;
  if (Scope->isFileContext() || isa<EnumDecl>(Scope))
    for (const NamedDecl *D : Scope->lookup(Name))
      if (!isa<BaseUsingDecl>(D))
        Found.push_back(D->getUnderlyingDecl());
  return Found;
}

Decls Variables::find(
    const Source &File, unsigned I, const Node &At,
    const llvm::DenseMap<unsigned, const NamedDecl *> &Earlier) const {
  DeclarationName Name = &Owner->getASTContext().Idents.get(File.spelling(I));
  bool OnThis = File.spelling(I - 2) == "this";
  if (isQualified(File, I) && !OnThis) {
    unsigned Before =
        File.is(I - 2, tok::r_paren) ? File[I - 2].Match - 1 : I - 2;
    const NamedDecl *Base = Earlier.lookup(Before);
    if (File.is(I - 1, tok::coloncolon))
      return isa_and_nonnull<DeclContext>(Base)
                 ? findIn(cast<DeclContext>(Base), Name)
                 : Decls();
    const auto *Value = dyn_cast_or_null<ValueDecl>(Base);
    const auto *Function = dyn_cast_or_null<FunctionDecl>(Base);
    return Value ? findMember(classOf(Function ? Function->getReturnType()
                                               : Value->getType(),
                                      File.is(I - 1, tok::arrow)),
                              Name)
                 : Decls();
  }
  if (const ValueDecl *Variable =
          OnThis ? nullptr : lookup(File.spelling(I), At))
    return {Variable};
  Decls Found;
  for (const DeclContext *Scope = Owner->getDeclContext();
       Scope && Found.empty(); Scope = Scope->getParent())
    Found = findIn(Scope, Name);
  return Found;
}

void Variables::resolve(FunctionReading &F, const Source &File, Range Tokens,
                        const Node &At, SiteFacts &Out) const {
  llvm::DenseMap<unsigned, const NamedDecl *> Earlier;
  for (unsigned I : Tokens.indices())
    for (const NamedDecl *D :
         File.isWord(I) ? find(File, I, At, Earlier) : Decls()) {
      const FunctionDecl *Function = D->getAsFunction();
      Earlier.try_emplace(I, Function ? Function : D);
      SymbolId Id = F.Symbols.idOf(Function ? Function : D);
      if (Function && !isSystemFunction(Function, F.Where))
        F.Callees.push_back(Function);
      else if (Function && changesReceiver(Function))
        Id = F.Symbols.builtIn(File.spelling(I), Symbol::Acts);
      Out.Names.push_back({File[I].Offset, Id});
      // An operator of the project's may be applied to it.
      const RecordDecl *Class = isa<VarDecl, FieldDecl>(D)
                                    ? classOf(cast<ValueDecl>(D)->getType())
                                    : nullptr;
      if (isa_and_nonnull<CXXRecordDecl>(Class) &&
          !F.Where.isSystem(Class->getLocation()) &&
          !File.is(I + 1, tok::period, tok::comma, tok::r_paren))
        Out.OperatorsOf = F.Symbols.builtIn(
            Class->getName().str() + "::operator", Symbol::Opaque);
    }
}

} // namespace assert_tidy
