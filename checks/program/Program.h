// The facts of all units, merged by symbol. Nothing in it depends on the order
// of the units, or on which of them read a header.
#pragma once

#include "facts/Facts.h"
#include "program/Digest.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace assert_tidy {

/// Why something holds of each of some symbols: the nearest cause, in words.
class Marks {
public:
  /// Returns false, and asks for no words, if it is marked already.
  bool mark(SymbolId Id, llvm::function_ref<std::string()> Why);
  /// For a set that needs no reasons.
  void mark(SymbolId Id) {
    mark(Id, [] { return ""; });
  }
  /// Marks it for the same cause as `Source`.
  bool inherit(SymbolId Id, SymbolId Source);
  bool has(SymbolId Id) const { return Causes.contains(Id); }
  StringRef why(SymbolId Id) const;
  /// In the order in which they were marked.
  const std::vector<SymbolId> &all() const { return Order; }

private:
  llvm::DenseMap<SymbolId, unsigned> Causes;
  std::vector<std::string> Texts;
  std::vector<SymbolId> Order;
};

class Program {
public:
  /// Unless `IsWhole`, other units exist, of which `Elsewhere` may tell.
  explicit Program(std::vector<Facts> Units, bool IsWhole = true,
                   const Digest *Elsewhere = nullptr);
  Program(const Program &) = delete;

  /// In the order of their places.
  ArrayRef<const Body *> bodies() const { return Bodies; }
  ArrayRef<const Symbol *> symbols() const { return Symbols; }
  ArrayRef<const Body *> bodiesOf(SymbolId Id) const {
    return entry(Id).Bodies;
  }
  /// One with no name if it is unknown.
  const Symbol &symbol(SymbolId Id) const;
  /// The symbol that points to `Id`, if it is a pointee, or else 0.
  SymbolId pointerTo(SymbolId Id) const { return Pointers.lookup(Id); }
  ArrayRef<const Symbol *> named(StringRef Name) const;
  ArrayRef<const SiteFacts *> sitesAt(StringRef Path, unsigned Offset) const;
  const SiteFacts *siteOf(SymbolId Condition) const {
    return entry(Condition).Site;
  }
  ArrayRef<const Results *> conventions() const { return Conventions; }
  ArrayRef<const Flaw *> flawsIn(StringRef Path) const;

  const Facts::File &file(unsigned Index) const { return Files[Index]; }
  /// "(db.cc:12)".
  std::string cite(unsigned File, unsigned Line) const;
  /// "'Get'", or "the condition".
  std::string nameOf(SymbolId Id) const;
  /// As a value: "'size'", or "what 'p' points to".
  std::string describe(SymbolId Id) const;

  bool isWhole() const { return IsWhole; }
  const Digest *elsewhere() const { return Elsewhere; }
  /// Whether nothing says what a call does.
  bool isUnknown(const CallSite &Call) const;
  /// Whether it is a template's call, by name alone, of what the standard's
  /// requirements describe, such as size().
  bool isStandardQuery(const CallSite &Call) const {
    const Symbol &Callee = symbol(Call.Callee);
    return Callee.Kind == Symbol::AnyNamed && !Callee.is(Symbol::Opaque);
  }

  /// Whether anything but itself may call the function.
  bool isCalled(SymbolId Id) const;
  /// In how many places it is called by its own name.
  unsigned countCalls(SymbolId Id) const { return entry(Id).Calls; }
  /// Visits each function that the call may run.
  void forEachCallee(const CallSite &Call,
                     llvm::function_ref<void(SymbolId)> Visit) const;
  using Edge = llvm::function_ref<bool(const Body &, const CallSite &)>;
  void forEachCaller(
      SymbolId Id,
      llvm::function_ref<void(const Body &, const CallSite &)> Visit) const;
  /// Marks whatever reaches a marked function through calls that pass
  /// `Follows`.
  void spreadToCallers(Marks &M, Edge Follows) const;
  void spreadToCallees(Marks &M, Edge Follows) const;
  /// The bodies that `From` reaches through such calls, its own among them.
  std::vector<const Body *> reach(SymbolId From, Edge Follows) const;

private:
  struct Entry {
    Symbol *Named = nullptr;
    const SiteFacts *Site = nullptr;
    unsigned Calls = 0;
    SmallVector<const Body *, 1> Bodies;
    SmallVector<SymbolId, 0> Overriders, Overridden;
    SmallVector<std::pair<const Body *, const CallSite *>, 0> Callers;
  };
  const Entry &entry(SymbolId Id) const;
  bool fits(const CallSite &Call, SymbolId Callee) const;
  void renumberFiles();
  void mergeSymbols();
  void link();

  std::vector<Facts> Units;
  bool IsWhole;
  const Digest *Elsewhere;
  std::vector<Facts::File> Files;
  llvm::StringMap<unsigned> FileIndices;
  std::vector<const Body *> Bodies;
  std::vector<const Symbol *> Symbols;
  std::vector<const Results *> Conventions;
  llvm::DenseMap<SymbolId, Entry> Entries;
  llvm::DenseMap<SymbolId, SymbolId> Pointers;
  llvm::StringMap<SmallVector<const Symbol *, 1>> ByName;
  llvm::DenseMap<std::pair<unsigned, unsigned>,
                 SmallVector<const SiteFacts *, 1>>
      Sites;
  llvm::DenseMap<unsigned, std::vector<const Flaw *>> Flaws;
};

/// Whether a release build makes the call, once the condition that may hold it
/// is on.
inline bool runsInRelease(const Body &, const CallSite &Call) {
  return Call.At.matters() && Call.How != CallSite::Implicit &&
         Call.How != CallSite::Condition;
}

} // namespace assert_tidy
