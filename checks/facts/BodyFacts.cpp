#include "facts/BodyFacts.h"
#include "facts/Barriers.h"
#include "facts/Objects.h"
#include "facts/Refusals.h"
#include "facts/SystemFunctions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace assert_tidy {
namespace {

/// 0 for `0`, `false`, `nullptr` and whatever is no constant.
unsigned hashOfConstant(const Stmt *S) {
  if (const auto *Number = dyn_cast<IntegerLiteral>(S))
    return Number->getValue().getLimitedValue();
  if (const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(S))
    return Truth->getValue();
  if (const auto *Real = dyn_cast<FloatingLiteral>(S))
    return hashOf(
        llvm::bit_cast<uint64_t>(Real->getValueAsApproximateDouble()));
  if (const auto *Text = dyn_cast<StringLiteral>(S))
    return hashOf(Text->getBytes());
  const auto *Reference = dyn_cast<DeclRefExpr>(S);
  return Reference && isa<EnumConstantDecl>(Reference->getDecl())
             ? hashOf(Reference->getDecl()->getName())
             : 0;
}

class BodyReader {
public:
  explicit BodyReader(FunctionReading &Function)
      : F(Function), Code(F.Code), Nodes(Code.nodes()),
        Behind(barriersOf(Code, F.Where)), Notes(Nodes.size()) {}

  void run() {
    const auto *Field = dyn_cast<FieldDecl>(Code.Owner);
    bool IsOwn = F.Where.isOwnDeclaration(Code.Owner->getLocation());
    // A variable that only one form defines is missing from the other's link.
    if (const auto *Variable = dyn_cast<VarDecl>(Code.Owner);
        Variable && Variable->isFileVarDecl() &&
        Variable->isThisDeclarationADefinition())
      if (SymbolId Id = F.Symbols.idOf(Variable); IsOwn)
        F.Out.Bodies.emplace_back(describe(Variable)).Id = Id;
    if (Nodes.empty() && !(Field && IsOwn))
      return;
    Body &Top = open(Code.Owner);
    if (Field && IsOwn)
      callSpecialMembers(Top, Field->getType(), {Top.FirstLine, 0, Top.In},
                         Barrier::None);
    noteValues();
    for (const Node &N : Nodes) {
      place(N);
      if (auto Mark = F.Marks.find(&N); Mark != F.Marks.end())
        bodyOf(N).Calls.push_back(
            {Mark->second, positionOf(N), CallSite::Condition, barrierAt(N)});
      if (!N.IsMachinery)
        visit(N);
    }
    for (Body &B : Bodies)
      F.Out.Bodies.push_back(withoutRepeats(std::move(B)));
  }

private:
  /// What is known of a node once those before it have been read.
  struct Note {
    Body *In = nullptr;
    unsigned Gate = 0;
    /// For a block, the gate that its next statement is under.
    unsigned NextGate = 0;
    /// Where the symbols that its subtree reads start in `Values`.
    unsigned FirstValue = 0;
    /// Its subtree, lambdas and sites aside, has a part that is this form's
    /// own.
    bool Varies = false;
    bool CanLeave = false, IsFailing = false;
  };

  Note &noteOf(const Node &N) { return Notes[Code.indexOf(N)]; }
  Body &bodyOf(const Node &N) { return *noteOf(N).In; }
  Barrier barrierAt(const Node &N) const { return Behind[Code.indexOf(N)]; }
  Objects objectsAt(const Node &N) { return {N.Owner, F.Symbols, F.Where}; }

  Position positionOf(const Node &N) {
    const auto *E = dyn_cast<Expr>(N.S);
    return {F.Where.lineOf(E ? E->getExprLoc() : N.S->getBeginLoc()),
            noteOf(N).Gate, N.In, noteOf(N).IsFailing};
  }

  ArrayRef<SymbolId> valuesOf(const Node *N) {
    if (!N)
      return {};
    size_t End =
        N->End == Nodes.end() ? Values.size() : noteOf(*N->End).FirstValue;
    return ArrayRef(Values).slice(noteOf(*N).FirstValue,
                                  End - noteOf(*N).FirstValue);
  }

  ArrayRef<SymbolId> ownValuesOf(const Node &N) {
    size_t End =
        &N + 1 == Nodes.end() ? Values.size() : noteOf((&N)[1]).FirstValue;
    return ArrayRef(Values).slice(noteOf(N).FirstValue,
                                  End - noteOf(N).FirstValue);
  }

  Body describe(const ValueDecl *Owner) {
    Body B;
    const KnownFile *File = F.Where.placeOf(Owner->getEndLoc()).File;
    B.Id = F.Symbols.bodyOf(Owner);
    B.File = File ? File->Index : 0;
    B.FirstLine = F.Where.lineOf(Owner->getLocation());
    B.LastLine = F.Where.lineOf(Owner->getEndLoc());
    B.In = F.Where.isOwnDeclaration(Owner->getLocation()) ? F.Where.View.Parsed
                                                          : Form::Both;
    B.HasErrors = File && llvm::any_of(File->ErrorLines, [&](unsigned Line) {
                    return B.FirstLine <= Line && Line <= B.LastLine;
                  });
    return B;
  }

  Body &open(const ValueDecl *Owner) {
    Body &B = Bodies.emplace_back(describe(Owner));
    const auto *Function = dyn_cast<FunctionDecl>(Owner);
    if (!Function || isLambdaCallOperator(Function))
      return B;
    B.IsDevice = isOnDevice(Nodes.front());
    B.IsConstexpr = Function->isConstexpr();
    B.IsExternal =
        !Function->isMain() && (Function->isExternallyVisible() ||
                                isIncluded(kindOf(F.Out.Files[B.File].Path)));
    B.Refuses = refusedValues(F, B.Id);
    if (const FunctionTemplateDecl *Primary = Function->getPrimaryTemplate())
      B.Overrides.push_back(F.Symbols.idOf(Primary->getTemplatedDecl()));
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
      relate(B, Method);
    // Through `a < b`, a template may reach an operator that is no member.
    else if (const RecordDecl *Class =
                 Function->isOverloadedOperator() && Function->getNumParams()
                     ? classOf(Function->getParamDecl(0)->getType())
                     : nullptr)
      B.Overrides.push_back(F.Symbols.specialMembersOf(Class));
    return B;
  }

  void relate(Body &B, const CXXMethodDecl *Method) {
    if (!Method->getIdentifier())
      B.Overrides.push_back(F.Symbols.specialMembersOf(Method->getParent()));
    // With a dependent base, only the name shows what is overridden.
    if (Method->getParent()->hasAnyDependentBases())
      for (const CXXBaseSpecifier &Base : Method->getParent()->bases())
        for (const NamedDecl *D :
             findMember(classOf(Base.getType()), Method->getDeclName()))
          if (const auto *Above = dyn_cast<CXXMethodDecl>(D);
              Above && Above->isVirtual())
            B.Overrides.push_back(F.Symbols.idOf(Above));
    for (SmallVector<const CXXMethodDecl *> Pending(
             Method->overridden_methods());
         !Pending.empty();) {
      const CXXMethodDecl *Above = Pending.pop_back_val();
      llvm::append_range(Pending, Above->overridden_methods());
      if (!isSystemFunction(Above, F.Where))
        B.Overrides.push_back(F.Symbols.idOf(Above));
      else
        Bodies.emplace_back(Body{hashOf(B.Id, '^'), B.File})
            .Calls.push_back(
                {B.Id, {B.FirstLine}, CallSite::Named, Barrier::Callback});
    }
  }

  /// Lists the symbols that each node reads, so that a subtree's are one run.
  void noteValues() {
    for (const Node &N : Nodes) {
      noteOf(N).FirstValue = Values.size();
      const auto *E = dyn_cast<Expr>(N.S);
      if (!E || N.IsMachinery || isa<CastExpr, ParenExpr>(E))
        continue;
      auto Add = [&](SymbolId Id) {
        if (Id)
          Values.push_back(Id);
      };
      Objects Named = objectsAt(N);
      if (const CallShape *Call = Code.callAt(N)) {
        for (const CallShape::Argument &A : Call->Arguments)
          if (A.ByPointer)
            Add(Named.of(A.Value, true).Name);
      } else if (Referents R = referentsOf(E); R.Name || R.IsMember) {
        Add(Named.idOf(R));
        if (R.Base && R.IsArrow)
          Add(Named.of(R.Base, true).Name);
        // A reference stands for what it is bound to.
        if (const auto *V =
                R.Found.empty() ? nullptr : dyn_cast<VarDecl>(R.Found[0]);
            V && V->getType()->isReferenceType())
          Add(Named.variable(V).Name);
      } else if (isa<ArraySubscriptExpr>(E) ||
                 (isa<UnaryOperator>(E) &&
                  cast<UnaryOperator>(E)->getOpcode() == UO_Deref)) {
        Add(Named.of(E).Name);
      }
    }
    for (const Node &N : llvm::reverse(Nodes)) {
      Note &Own = noteOf(N);
      Own.Varies |= N.In != Form::Both;
      Own.CanLeave |=
          isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, CXXThrowExpr>(N.S);
      if (!N.startsBody() && !N.IsMachinery) {
        noteOf(*N.Parent).Varies |= Own.Varies;
        noteOf(*N.Parent).CanLeave |= Own.CanLeave;
      }
    }
  }

  unsigned addGate(const Node &Decider, const Node &Test, bool IsEarlyExit) {
    ArrayRef<SymbolId> Reads = valuesOf(&Test).take_front(MaxValues);
    Body &B = bodyOf(Decider);
    B.Gates.push_back({positionOf(Decider), Reads.vec(),
                       Decider.In == Form::Both && noteOf(Test).Varies,
                       IsEarlyExit});
    return B.Gates.size();
  }

  /// Finds the node's body, and the test that it is under.
  void place(const Node &N) {
    Note &Own = noteOf(N);
    if (N.startsBody()) {
      Own.In = N.Parent ? &open(N.Owner) : &Bodies.front();
      return;
    }
    Note &Above = noteOf(*N.Parent);
    Own.In = Above.In;
    Own.Gate = Above.NextGate ? Above.NextGate : Above.Gate;
    Own.IsFailing = (Above.IsFailing && N.Condition == N.Parent->Condition) ||
                    Code.endsInFailure(N);
    if (N.Condition != N.Parent->Condition) {
      Body *&Condition = Conditions[N.Condition];
      if (!Condition) {
        const Node &Root = *Code.sites()[N.Condition - 1].Root;
        unsigned Line = positionOf(Root).Line;
        Condition = &Bodies.emplace_back(
            Body{F.Marks.lookup(&Root), Above.In->File, Line, Line});
        Condition->IsCondition = true;
      }
      Own.In = Condition;
      Own.Gate = 0;
    } else if (N.IsMachinery && N.Parent->IsMachinery) {
      return;
    } else if (const Node *Test = gateOf(N).first) {
      Own.Gate = addGate(*N.Parent, *Test, false);
    }
    // Past `do { ... } while (0)`, as a macro would write it.
    const Node *Inner = &N;
    while (isa<DoStmt, CompoundStmt>(Inner->S) && !isLoop(Inner->S) &&
           Inner + 1 < Inner->End)
      ++Inner;
    if (const auto *If = dyn_cast<IfStmt>(Inner->S);
        If && If->getCond() && Own.CanLeave && !N.IsMachinery &&
        N.In != Form::Debug && isa<CompoundStmt>(N.Parent->S))
      Above.NextGate = addGate(N, *Inner->child(If->getCond()), true);
  }

  void visit(const Node &N) {
    Body &B = bodyOf(N);
    for (SymbolId Id : ownValuesOf(N))
      B.Reads.push_back({Id, positionOf(N)});
    if (!N.Parent)
      initialiseOwner(N);
    if (const auto *Jump = dyn_cast<GotoStmt>(N.S);
        !B.Loop && N.In != Form::Debug && !noteOf(N).IsFailing &&
        (isLoop(N.S) ||
         (Jump && F.Where.lineOf(Jump->getLabel()->getLocation()) <
                      positionOf(N).Line)))
      B.Loop = positionOf(N).Line;
    const CallShape *Call = Code.callAt(N);
    if (Call)
      call(N, *Call);
    for (const Tree::Change &C : Code.changesAt(N))
      if (!C.IsUpToCallee)
        change(N, C, Call);
    if (const auto *Declaration = dyn_cast<DeclStmt>(N.S)) {
      for (const Decl *D : Declaration->decls())
        if (const auto *V = dyn_cast<VarDecl>(D))
          declare(N, V);
    } else if (const auto *Return = dyn_cast<ReturnStmt>(N.S);
               Return && N.function()) {
      giveResult(N, N.child(Return->getRetValue()));
    } else if (isa<Expr>(N.S) && !Call) {
      mention(N, cast<Expr>(N.S));
    }
  }

  void addFlows(Body &B, const Node *Value, SymbolId To) {
    if (!Value || Value->In == Form::Debug)
      return;
    const Node *Remote = Value;
    size_t Limit = B.Flows.size() + MaxValues;
    for (const Node *N = Value; N < Value->End && B.Flows.size() < Limit; ++N) {
      const CallShape *Call = Code.callAt(*N);
      bool IsQuery =
          Call && (Call->IsSystem || isa<CXXConstructExpr>(N->S) ||
                   (Call->Arguments.size() == 1 && Call->receiver() &&
                    !Call->receiver()->IsMutable));
      for (SymbolId From : ownValuesOf(*N))
        B.Flows.push_back(
            {From, To, false,
             (N < Remote || (Call && !IsQuery)) && !isCallee(*N)});
      if (Call && !IsQuery)
        Remote = std::max(Remote, N->End);
    }
  }

  /// Makes `Name`, if it is a pointer or a reference, lead to the value's
  /// object.
  void addAlias(const Node &At, SymbolId Name, QualType Type,
                const Node *Value) {
    bool IsPointer = Type->isPointerType();
    if (!Value || !Name || !(IsPointer || Type->isReferenceType()))
      return;
    if (SymbolId Target =
            objectsAt(At).of(cast<Expr>(Value->S), IsPointer).Name)
      bodyOf(At).Flows.push_back(
          {Target, IsPointer ? pointeeOf(Name) : Name, true});
  }

  /// `Value` is null if the new value is not written out.
  void write(const Node &At, Object Target, const Node *Value, bool Replaces) {
    Write W = {Target, positionOf(At), 0, Replaces && valuesOf(Value).empty()};
    bool Varies = Value && noteOf(*Value).Varies;
    if (Varies)
      W.At.In = F.Where.View.Parsed;
    if (Varies || (Value && W.IsReset))
      for (const Node &Part : Value->subtree())
        W.ValueHash += hashOfConstant(Part.S);
    bodyOf(At).Writes.push_back(W);
  }

  void assign(const Node &At, Object Target, QualType Type, const Node *Value,
              bool Replaces) {
    if (Target.Name || Target.From != PrivateRoot)
      write(At, Target, Value, Replaces);
    if (Target.Name)
      addFlows(bodyOf(At), Value, Target.Name);
    addAlias(At, Target.Name, Type, Value);
  }

  void change(const Node &N, const Tree::Change &C, const CallShape *Call) {
    const auto *Binary = dyn_cast<BinaryOperator>(N.S);
    const Node *Value = Binary ? N.child(Binary->getRHS())
                        : Call && Call->Arguments.back().Value != C.Target
                            ? N.child(Call->Arguments.back().Value)
                            : nullptr;
    bool Replaces =
        Binary ? Binary->getOpcode() == BO_Assign
               : Call &&
                     (Call->Named.Name.getCXXOverloadedOperator() == OO_Equal ||
                      isOneOf(Call->name(), {"clear", "store"}));
    assign(N, objectsAt(N).of(C.Target, C.ThroughPointer),
           Binary ? C.Target->getType() : F.AST.IntTy, Value, Replaces);
  }

  void declare(const Node &N, const VarDecl *V) {
    const Node *Value = N.child(V->getInit());
    SymbolId Id = F.Symbols.idOf(V);
    if (Value)
      assign(N, {Id, N.Condition ? PrivateRoot : LocalRoot}, V->getType(),
             Value, true);
    if (const auto *Class =
            dyn_cast_or_null<CXXRecordDecl>(classOf(V->getType()));
        Class && !V->getType()->isReferenceType() &&
        Class->hasUserDeclaredDestructor() && Class->getDestructor())
      if (SymbolId Destructor =
              F.Symbols.calleeOf(Class->getDestructor(), nullptr))
        bodyOf(N).Calls.push_back({Destructor, positionOf(N), CallSite::Direct,
                                   barrierAt(N), false, true});
  }

  void initialiseOwner(const Node &Root) {
    const ValueDecl *Target =
        isa<FunctionDecl>(Code.Owner) ? nullptr : Code.Owner;
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Code.Owner))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        if (Init->getInit() == Root.S && Init->isWritten())
          Target = Init->getAnyMember();
    if (Target)
      assign(Root,
             {F.Symbols.idOf(Target),
              isa<FieldDecl>(Target) ? ThisRoot : LocalRoot, false},
             Target->getType(), &Root, true);
  }

  void giveResult(const Node &N, const Node *Value) {
    Body &B = bodyOf(N);
    if (!Value && N.In != Form::Release)
      return;
    write(N, {B.Id, LocalRoot}, Value, true);
    addFlows(B, Value, B.Id);
    addAlias(N, B.Id, N.function()->getReturnType(), Value);
  }

  /// Whether the value goes to a plain local variable or to the caller.
  bool isLoose(const Node &N) {
    const Node *User = userOf(N);
    while (User && isa<CastExpr>(User->S))
      User = userOf(*User);
    const auto *Assignment = User ? dyn_cast<BinaryOperator>(User->S) : nullptr;
    QualType Type = cast<Expr>(N.S)->getType();
    return User && (Type->isPointerType() || Type->isIntegerType()) &&
           (isa<DeclStmt, ReturnStmt>(User->S) ||
            (Assignment && Assignment->getOpcode() == BO_Assign &&
             objectsAt(N).of(Assignment->getLHS()).From == LocalRoot));
  }

  /// A system template, or the language, may use those of any class in `Type`.
  void callSpecialMembers(Body &B, QualType Type, Position At, Barrier Around,
                          int Depth = 0) {
    constexpr int MaxDepth = 3;
    const RecordDecl *Class = classOf(Type);
    if (Class && !F.Where.isSystem(Class->getLocation()))
      B.Calls.push_back(
          {F.Symbols.specialMembersOf(Class), At, CallSite::Implicit, Around});
    else if (const auto *Instance =
                 dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
             Instance && Depth < MaxDepth)
      callSpecialMembers(B, Instance->getTemplateArgs().asArray(), At, Around,
                         Depth + 1);
  }

  void callSpecialMembers(Body &B, ArrayRef<TemplateArgument> Arguments,
                          Position At, Barrier Around, int Depth = 0) {
    for (const TemplateArgument &A : Arguments)
      if (A.getKind() == TemplateArgument::Pack)
        callSpecialMembers(B, A.pack_elements(), At, Around, Depth);
      else if (A.getKind() == TemplateArgument::Type)
        callSpecialMembers(B, A.getAsType(), At, Around, Depth);
  }

  void callIntoSystem(const Node &N, const CallShape &Call,
                      const CallSite &Site) {
    const FunctionDecl *Callee = Call.callee();
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    Barrier Around = startsThread(Call) ? Barrier::Thread : Site.Behind;
    // What only looks at a container or follows a pointer makes no elements.
    bool OnlyLooks =
        Method && !isa<CXXConstructorDecl>(Method) &&
        !(Call.receiver() && Call.receiver()->IsMutable) &&
        (Method->getNumParams() == 0 || Method->isOverloadedOperator());
    if (OnlyLooks || (Callee->getBuiltinID() && !Method))
      return;
    if (QualType First = isStandardAlgorithm(Call)
                             ? Call.Arguments[0].Value->getType()
                             : F.AST.IntTy;
        First->isPointerType())
      callSpecialMembers(bodyOf(N), First->getPointeeType(), Site.At, Around);
    if (const TemplateArgumentList *Arguments =
            Callee->getTemplateSpecializationArgs())
      callSpecialMembers(bodyOf(N), Arguments->asArray(), Site.At, Around);
    if (const auto *Instance =
            Method
                ? dyn_cast<ClassTemplateSpecializationDecl>(Method->getParent())
                : nullptr)
      callSpecialMembers(bodyOf(N), Instance->getTemplateArgs().asArray(),
                         Site.At, Around);
  }

  void call(const Node &N, const CallShape &Call) {
    Body &B = bodyOf(N);
    Objects Named = objectsAt(N);
    CallSite Site = {0, positionOf(N),
                     Call.IsVirtual || Call.Named.IsGuess ? CallSite::Virtual
                                                          : CallSite::Direct,
                     barrierAt(N), isLoose(N)};
    for (const CallShape::Argument &A : Call.Arguments)
      if (A.IsMutable || A.As == ThisRoot)
        if (Object Passed = Named.of(A.Value, A.ByPointer);
            Passed.From != PrivateRoot)
          Site.Arguments.push_back({Passed, A.As});
    if (Call.Named.IsMember && !Call.Named.Base)
      Site.Arguments.push_back({{0, ThisRoot}, ThisRoot});
    const CallShape::Argument *Receiver = Call.receiver();
    Site.IsOnGuard = isa<CXXConstructExpr>(N.S) ||
                     (Receiver && !Receiver->ByPointer &&
                      Named.of(Receiver->Value).From >= LocalRoot &&
                      Receiver->Value->getType().isDestructedType());
    auto Add = [&](SymbolId Callee, CallSite::Dispatch How) {
      if (Callee) {
        B.Calls.push_back(Site);
        std::tie(B.Calls.back().Callee, B.Calls.back().How) =
            std::pair(Callee, How);
      }
    };
    if (Call.Through) {
      SymbolId Variable = Named.of(Call.Through).Name;
      Add(Variable ? Variable : F.Symbols.builtIn("a function pointer", 0),
          CallSite::Indirect);
    } else if (Call.Named.Name && (Call.Callees.empty() ||
                                   (Call.Named.IsGuess && !Call.IsSystem))) {
      // A specialisation, or another overload, may be what is called.
      Add(F.Symbols.named(Call.Named.Name),
          Call.Callees.empty() && Call.Named.Name.isIdentifier()
              ? CallSite::Virtual
              : CallSite::Implicit);
    }
    for (const FunctionDecl *Callee : Call.Callees) {
      SymbolId Id = F.Symbols.calleeOf(Callee, &Call);
      Add(Id, Site.How);
      if (!Call.IsSystem)
        pass(N, Call, Callee, Id);
    }
    if (Call.IsSystem)
      callIntoSystem(N, Call, Site);
    else if (const auto *Method =
                 dyn_cast_or_null<CXXMethodDecl>(Call.callee());
             Method && Method->isDefaulted() && !Method->isTrivial())
      callMembersOf(B, Method->getParent(), Site);
  }

  /// What a constructor or an assignment that the compiler writes may call.
  void callMembersOf(Body &B, const CXXRecordDecl *Class,
                     const CallSite &Site) {
    for (const CXXBaseSpecifier &Base : Class->bases())
      callSpecialMembers(B, Base.getType(), Site.At, Site.Behind);
    for (const FieldDecl *Field : Class->fields())
      callSpecialMembers(B, Field->getType(), Site.At, Site.Behind);
  }

  void pass(const Node &N, const CallShape &Call, const FunctionDecl *Callee,
            SymbolId Id) {
    // An object that debug code makes may keep a reference, and write later.
    if (N.In == Form::Debug && !isa<CXXConstructorDecl>(Callee))
      return;
    for (const CallShape::Argument &A : Call.Arguments) {
      const Node *Value =
          A.Index < Callee->getNumParams() ? N.child(A.Value) : nullptr;
      if (!Value)
        continue;
      SymbolId Parameter = parameterOf(Id, A.Index);
      if (N.In != Form::Debug) {
        if (noteOf(*Value).Varies)
          write(N, {Parameter, PrivateRoot}, Value, false);
        addFlows(bodyOf(N), Value, Parameter);
      }
      if (A.IsMutable)
        addAlias(N, Parameter, Callee->getParamDecl(A.Index)->getType(), Value);
    }
  }

  /// Whatever runs code without being a call.
  void mention(const Node &N, const Expr *E) {
    auto Add = [&](SymbolId Callee, CallSite::Dispatch How,
                   Barrier Own = Barrier::None) -> CallSite & {
      return bodyOf(N).Calls.emplace_back(
          CallSite{Callee, positionOf(N), How,
                   Own == Barrier::None ? barrierAt(N) : Own});
    };
    if (isa<CXXNewExpr>(E) && cast<CXXNewExpr>(E)->getNumPlacementArgs() == 0) {
      Add(F.Symbols.builtIn("new", Symbol::Allocates | Symbol::Opens),
          CallSite::Direct)
          .ResultIsLoose = isLoose(N);
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
      Add(F.Symbols.builtIn("delete", Symbol::Acts | Symbol::Frees),
          CallSite::Direct)
          .Arguments = {{objectsAt(N).of(Delete->getArgument(), true), 0}};
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
      Add(F.Symbols.idOf(Lambda->getCallOperator()), CallSite::Named,
          barrierOfCallback(Code, N));
    } else if (isa<CXXUnresolvedConstructExpr>(E)) {
      callSpecialMembers(bodyOf(N), E->getType(), positionOf(N), barrierAt(N));
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(E);
               Binary && E->isTypeDependent()) {
      if (OverloadedOperatorKind Kind =
              BinaryOperator::getOverloadedOperator(Binary->getOpcode()))
        Add(F.Symbols.named(F.AST.DeclarationNames.getCXXOperatorName(Kind)),
            CallSite::Implicit);
    } else if (isa<ArraySubscriptExpr>(E) && E->isTypeDependent()) {
      Add(F.Symbols.named(
              F.AST.DeclarationNames.getCXXOperatorName(OO_Subscript)),
          CallSite::Implicit);
    } else if (isa<DeclRefExpr, OverloadExpr>(E) && !isCallee(N)) {
      for (const NamedDecl *D : referentsOf(E).Found)
        if (SymbolId Id = isa<FunctionDecl>(D) ? F.Symbols.idOf(D) : 0)
          Add(Id, CallSite::Named, barrierOfCallback(Code, N));
    }
  }

  static bool isCallee(const Node &N) {
    const Node *User = userOf(N);
    const auto *Call = User ? dyn_cast<CallExpr>(User->S) : nullptr;
    return Call && Call->getCallee()->IgnoreParenImpCasts() == N.S;
  }

  template <typename T, typename KeyOf>
  static void keepFirst(std::vector<T> &Items, KeyOf Key) {
    llvm::SmallDenseSet<uint64_t, 32> Seen;
    llvm::erase_if(
        Items, [&](const T &Item) { return !Seen.insert(Key(Item)).second; });
    Items.shrink_to_fit();
  }

  static Body withoutRepeats(Body B) {
    keepFirst(B.Reads, [](const Read &R) {
      return hashOf(R.Name, static_cast<int>(R.At.In), R.At.IsFailing);
    });
    keepFirst(B.Flows, [](const Flow &W) {
      return hashOf(W.From, W.To, W.IsAlias, W.IsRemote);
    });
    return B;
  }

  /// How many of the symbols in one expression are followed.
  static constexpr size_t MaxValues = 32;

  FunctionReading &F;
  const Tree &Code;
  ArrayRef<Node> Nodes;
  std::vector<Barrier> Behind;
  std::vector<Note> Notes;
  std::vector<SymbolId> Values;
  std::deque<Body> Bodies;
  llvm::DenseMap<unsigned, Body *> Conditions;
};

} // namespace

void readBodies(FunctionReading &Function) { BodyReader(Function).run(); }

} // namespace assert_tidy
