// Can a throw do harm: on some path of calls, does it reach code that must not
// throw or that would swallow it, or skip an unlock or a close?
#pragma once

#include "program/Program.h"
#include "tokens/Unseen.h"

namespace assert_tidy {

class ThrowSafety {
public:
  ThrowSafety(const Program &Code, ArrayRef<FileText> Files);

  /// For a function, or for the condition of a site. "" if it cannot.
  StringRef whyHarmful(SymbolId Id) const;
  /// Why some of its callers are out of sight, or "".
  StringRef whyUnknown(SymbolId Id) const { return Unknown.why(Id); }
  /// Whether the site's own function holds a lock or a resource around it.
  bool isHolding(SymbolId Condition) const { return Held.has(Condition); }

private:
  /// A function that throws already brings its callers nothing new but grave
  /// harm. A leak or an unknown caller is slight, and so is an OpenMP region or
  /// a lock's holder that would have to choose it among the overriders.
  enum class Harm { Slight, Terminates, Grave };
  void mark(const CallSite &Call, Harm How,
            llvm::function_ref<std::string()> Why);

  /// What a call leaves to its caller, as `Symbol::Trait` bits.
  uint16_t balanceOf(const CallSite &Call);
  uint16_t balanceOf(const Body &B);
  void findHeld(const Body &B);

  const Program &Code;
  Marks Harmful, Grave, Terminating, Unknown, Held;
  llvm::DenseMap<SymbolId, uint16_t> Balances;
};

} // namespace assert_tidy
