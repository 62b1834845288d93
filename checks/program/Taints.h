// The variables and functions whose values may differ between a debug and a
// release build, and why.
#pragma once

#include "program/Footprint.h"
#include "tokens/Unseen.h"
#include "llvm/ADT/DenseSet.h"

namespace assert_tidy {

struct Taint {
  /// From the least to the most decisive.
  enum Cause : uint8_t { Asserts, UnseenText, DebugCode } By;
  /// Release code does not keep it up at all, so whatever is computed from it,
  /// or done because of it, differs too. Otherwise only its close copies count.
  bool IsStrong;
  unsigned Why;
  /// The symbol that was first found so.
  SymbolId Origin;
  /// It came in through a parameter, and so is no concern of other callers.
  bool IsPassedIn = false;
  /// It is a wrapper's member, and differs only in the objects that are tainted
  /// themselves.
  bool IsOfSome = false;
};

class Taints {
public:
  Taints(const Program &Code, const Effects &Changes,
         ArrayRef<UnseenUse> Unseen);

  const Taint *of(SymbolId Id) const;
  StringRef why(const Taint &T) const { return Texts[T.Why]; }

  /// The conditions that change a symbol.
  ArrayRef<SymbolId> writersOf(SymbolId Id) const;
  /// What decides whether the site is reached, if that differs.
  const Taint *gateAround(SymbolId Condition) const;

private:
  /// Code that only one build runs: where it is, and the condition, if it is
  /// one.
  struct Culprit {
    Taint::Cause By;
    std::string Place;
    SymbolId Condition = 0;
  };

  void seedDeclarations();
  void seed(const UnseenUse &Use);
  SmallVector<std::optional<Taint>, 16> gatesOf(const Body &B);
  void visit(const Body &B);
  void visitCondition(const Body &B);
  void change(SymbolId Id, const Culprit &Who, bool OfSome = false);
  void flow(const Flow &F);
  Taint make(SymbolId Id, Taint::Cause By, bool IsStrong, const Twine &Why);
  void add(SymbolId Id, Taint T);

  const Program &Code;
  const Effects &Changes;
  ReleaseCode Release;
  Footprint Debugging, Doubting;
  /// `Switches` count only as the whole of a test.
  llvm::DenseMap<SymbolId, Taint> Tainted, Switches, Gated;
  std::vector<std::string> Texts;
  llvm::DenseMap<SymbolId, SmallVector<SymbolId, 1>> Writers;
  /// What each pointer or reference may lead to.
  llvm::DenseMap<SymbolId, SmallVector<SymbolId, 1>> Targets;

  /// The events whose writes have been marked.
  llvm::DenseSet<const void *> Done;
  bool Grew = false;
};

} // namespace assert_tidy
