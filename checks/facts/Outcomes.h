// The ways in which the values that a condition tests can stand, so that other
// tests of the same values can be followed.
#pragma once

#include "facts/Comparisons.h"
#include "llvm/ADT/BitVector.h"

namespace assert_tidy {

class Outcomes {
public:
  /// One bit for each way.
  using Set = llvm::BitVector;

  Outcomes(const Comparisons &Tests, const clang::Expr *Condition);

  /// What is compared, with its values cut wherever the condition tells them
  /// apart.
  struct Quantity {
    Comparison Tested;
    SmallVector<Interval, 3> Regions;
    /// An outcome's region is its number over this, modulo their count.
    unsigned Stride = 1;
  };
  ArrayRef<Quantity> quantities() const { return Quantities; }

  Set all() const { return Set(Count, true); }
  /// Those in which the test can come out as `Sense`.
  Set where(const clang::Expr *Test, bool Sense) const;
  Set where(const Comparison &C, bool Sense) const;
  /// The smallest interval that holds the quantity's values in `Some`.
  Interval valuesOf(const Quantity &Q, const Set &Some) const;
  /// Those in which the condition is surely false.
  Set Failing;

  /// Whether the condition reads this variable, member or element.
  bool reads(const clang::Expr *E) const {
    return Parts.contains(Tests.keyOf(E));
  }
  bool readsThis() const { return ReadsThis; }

private:
  void collect(const clang::Expr *Test, SmallVector<Comparison> &Found) const;

  const Comparisons &Tests;
  SmallVector<Quantity, 2> Quantities;
  unsigned Count = 1;
  llvm::DenseSet<uint64_t> Parts;
  bool ReadsThis = false;
};

} // namespace assert_tidy
