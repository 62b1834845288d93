// Does a condition change anything, itself or through what it calls?
#pragma once

#include "program/Program.h"

namespace assert_tidy {

class Effects {
public:
  explicit Effects(const Program &Code);

  /// What the condition or the function does beyond its arguments, or "".
  StringRef why(SymbolId Id) const { return Acts.why(Id); }

  /// One bit for each root.
  struct Roots {
    /// Those that it writes through.
    uint16_t Any = 0;
    /// Those of them that it writes to as a whole, and not by a member's name.
    uint16_t Whole = 0;
  };
  Roots changedBy(SymbolId Function) const { return Changed.lookup(Function); }
  /// By any function that the call may run.
  Roots changedBy(const CallSite &Call) const;
  /// By a named function of which the program has no body.
  Roots changedOutOfSight(const CallSite &Call) const;

private:
  void spread();
  Roots changedBy(SymbolId Callee, const CallSite &Call) const;
  void act(SymbolId Id, bool IsPlain, llvm::function_ref<std::string()> Why);
  bool change(const Body &B, Object Target, unsigned Line,
              SymbolId Through = 0);
  bool apply(const Body &B, const CallSite &Call, Roots Callee);

  const Program &Code;
  Marks Acts;
  /// What does I/O, or writes a variable by its name, itself or through direct
  /// calls.
  Marks Plainly;
  /// With and without what callees change.
  llvm::DenseMap<SymbolId, Roots> Changed, Own;
};

} // namespace assert_tidy
