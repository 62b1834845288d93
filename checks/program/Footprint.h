// The variables that a call or a condition changes, through what it calls too.
#pragma once

#include "program/ReleaseCode.h"
#include "llvm/ADT/DenseSet.h"

namespace assert_tidy {

/// A function that is walked once is not walked again in the same way.
class Footprint {
public:
  /// With `OfSome`, it is a member that changes only in objects which are
  /// visited too.
  using Visitor = llvm::function_ref<void(SymbolId, bool OfSome)>;
  Footprint(const Program &Code, const Effects &Changes,
            const ReleaseCode &Release)
      : Code(Code), Changes(Changes), Release(Release) {}

  void ofCall(const CallSite &Call, Visitor Visit) {
    walk(Call, {UINT16_MAX, 0, true}, Visit);
  }
  /// For a condition, or a function that is called with who knows what.
  void ofBody(const Body &B, Visitor Visit) {
    walk(B, {UINT16_MAX, 0, B.IsCondition}, Visit);
  }

private:
  struct Context {
    /// One bit for each root that outlives the first call.
    uint16_t Lasting;
    /// How many of the functions on the way release code uses as well.
    uint8_t Shared;
    /// The locals are those of the function that makes the first call.
    bool IsFirst;
  };
  void walk(const CallSite &Call, Context In, Visitor Visit);
  void walk(const Body &B, Context In, Visitor Visit);

  const Program &Code;
  const Effects &Changes;
  const ReleaseCode &Release;
  llvm::DenseSet<uint64_t> Walked;
};

} // namespace assert_tidy
