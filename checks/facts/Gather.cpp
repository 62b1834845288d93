#include "facts/Gather.h"
#include "facts/BodyFacts.h"
#include "facts/Results.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace assert_tidy {
namespace {

class Gatherer {
public:
  Gatherer(ASTContext &AST, Preprocessor &PP, const UnitView &View)
      : Where(AST, View, Out), Symbols(Where, Out),
        Unit{AST, PP, Where, Symbols, Out, Hearings} {}

  Facts run() {
    for (const Decl *D : Unit.AST.getTraversalScope())
      visit(D);
    // Local classes and callees join the list while it is being read.
    for (size_t I = 0; I < Owners.size(); ++I)
      read(Owners[I]);
    return std::move(Out);
  }

private:
  /// Templates are read as they are written, never as instantiated.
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
      if (!Where.isSystem(D->getLocation()))
        for (const Decl *Member : cast<DeclContext>(D)->noload_decls())
          visit(Member);
      return;
    }
    const auto *Function = dyn_cast<FunctionDecl>(D);
    // Most of a unit is prototypes, and finding a declaration's file is slow.
    if (Function ? !Function->isThisDeclarationADefinition() &&
                       llvm::none_of(Function->parameters(),
                                     std::mem_fn(&ParmVarDecl::hasDefaultArg))
                 : !isa<VarDecl, FieldDecl>(D))
      return;
    // A body may be in another file than its head.
    const KnownFile *File = Where.placeOf(D->getEndLoc()).File;
    if (!File || !File->IsWanted)
      return;
    if (Function && Function->isTemplateInstantiation())
      return;
    Owners.insert(cast<ValueDecl>(D));
    if (Function)
      for (const ParmVarDecl *P : Function->parameters())
        if (P->hasDefaultArg())
          Owners.insert(P);
  }

  void read(const ValueDecl *Owner) {
    Tree Code(Where, Owner);
    FunctionReading Function(Unit, Code);
    const KnownFile *File = Where.placeOf(Owner->getEndLoc()).File;
    if (Where.View.RunsChecks && File && File->IsWanted &&
        !Code.nodes().empty()) {
#define CHECK(Id, ...) find##Id(Function);
#include "project/Checks.def"
      readResults(Function);
    }
    readBodies(Function);
    llvm::for_each(Code.localClasses(), [&](const Decl *D) { visit(D); });
    if (Where.View.FollowsConditions)
      follow(Code, Function.Callees);
  }

  void follow(const Tree &Code, std::vector<const FunctionDecl *> Callees) {
    CalleesOf[Code.Owner] = Followed.contains(Code.Owner)
                                ? Callees
                                : std::vector<const FunctionDecl *>();
    for (const Node &N : Code.nodes())
      if (const CallShape *Call = Code.callAt(N); Call && !Call->IsSystem) {
        if (N.Condition || N.In == Form::Debug)
          llvm::append_range(Callees, Call->Callees);
        llvm::append_range(CalleesOf[Code.Owner], Call->Callees);
      }
    if (Followed.contains(Code.Owner))
      Callees = CalleesOf[Code.Owner];
    while (!Callees.empty()) {
      const FunctionDecl *Definition =
          asWritten(Callees.back())->getDefinition();
      Callees.pop_back();
      if (Definition && !isLambdaCallOperator(Definition) &&
          Followed.insert(Definition).second) {
        Owners.insert(Definition);
        llvm::append_range(Callees, CalleesOf.lookup(Definition));
      }
    }
  }

  Facts Out;
  Locations Where;
  SymbolTable Symbols;
  llvm::DenseMap<const FunctionDecl *, uint8_t> Hearings;
  UnitReading Unit;
  llvm::SetVector<const ValueDecl *> Owners;
  /// The functions that conditions and debug code reach.
  llvm::DenseSet<const Decl *> Followed;
  llvm::DenseMap<const Decl *, std::vector<const FunctionDecl *>> CalleesOf;
};

} // namespace

Facts gatherFacts(ASTContext &AST, Preprocessor &PP, const UnitView &View) {
  return Gatherer(AST, PP, View).run();
}

} // namespace assert_tidy
