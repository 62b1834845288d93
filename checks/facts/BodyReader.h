// The walk behind readBodies, whose parts are in three files.
#pragma once

#include "facts/Barriers.h"
#include "facts/Objects.h"
#include "facts/Reading.h"
#include "clang/AST/DeclCXX.h"
#include <deque>

namespace assert_tidy {

class BodyReader {
public:
  explicit BodyReader(FunctionReading &Function)
      : F(Function), Code(F.Code), Nodes(Code.nodes()),
        Behind(barriersOf(Code, F.Where)), Notes(Nodes.size()) {}

  void run();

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
    bool CanLeave = false, IsFailing = false, InLoop = false;
  };

  Note &noteOf(const Node &N) { return Notes[Code.indexOf(N)]; }
  Body &bodyOf(const Node &N) { return *noteOf(N).In; }
  Barrier barrierAt(const Node &N) const { return Behind[Code.indexOf(N)]; }
  Objects objectsAt(const Node &N) { return {N.Owner, F.Symbols, F.Where}; }

  Position positionOf(const Node &N);
  ArrayRef<SymbolId> valuesOf(const Node *N);
  ArrayRef<SymbolId> ownValuesOf(const Node &N);
  Body describe(const clang::ValueDecl *Owner);
  Body &open(const clang::ValueDecl *Owner);
  void relate(Body &B, const clang::CXXMethodDecl *Method);
  void noteValues();
  unsigned addGate(const Node &Decider, const Node &Test, bool IsEarlyExit);
  void place(const Node &N);
  void visit(const Node &N);

  // BodyWrites.cpp
  void addFlows(Body &B, const Node *Value, SymbolId To);
  void addAlias(const Node &At, SymbolId Name, clang::QualType Type,
                const Node *Value);
  void write(const Node &At, Object Target, const Node *Value, bool Replaces);
  void assign(const Node &At, Object Target, clang::QualType Type,
              const Node *Value, bool Replaces);
  void change(const Node &N, const Tree::Change &C, const CallShape *Call);
  void declare(const Node &N, const clang::VarDecl *V);
  void initialiseOwner(const Node &Root);
  void giveResult(const Node &N, const Node *Value);

  // BodyCalls.cpp
  bool isLoose(const Node &N);
  void callSpecialMembers(Body &B, clang::QualType Type, Position At,
                          Barrier Around, int Depth = 0);
  void callSpecialMembers(Body &B, ArrayRef<clang::TemplateArgument> Arguments,
                          Position At, Barrier Around, int Depth = 0);
  void callIntoSystem(const Node &N, const CallShape &Call,
                      const CallSite &Site);
  void call(const Node &N, const CallShape &Call);
  void callMembersOf(Body &B, const clang::CXXRecordDecl *Class,
                     const CallSite &Site);
  void pass(const Node &N, const CallShape &Call,
            const clang::FunctionDecl *Callee, SymbolId Id);
  void mention(const Node &N, const clang::Expr *E);
  static bool isCallee(const Node &N);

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

} // namespace assert_tidy
