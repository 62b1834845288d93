// Tests in one form however they are spelt: `p`, `NULL != p` and `!!p` are one.
#pragma once

#include "facts/Tree.h"
#include "clang/AST/OperationKinds.h"
#include "llvm/ADT/DenseSet.h"
#include <limits>

namespace clang {
class VarDecl;
} // namespace clang

namespace assert_tidy {

struct Interval {
  int64_t Low = std::numeric_limits<int64_t>::min(),
          High = std::numeric_limits<int64_t>::max();

  bool overlaps(Interval Other) const {
    return Low <= Other.High && Other.Low <= High;
  }
  bool contains(Interval Other) const {
    return Low <= Other.Low && Other.High <= High;
  }
};

/// Says that `Term`, or else its difference from `Other`, is in `Values`.
struct Comparison {
  const clang::Expr *Term, *Other;
  /// The same for comparisons of the same things.
  uint64_t Key;
  Interval Values;
  /// It says that the value is outside them.
  bool IsNegated = false;
  bool IsUnsigned = false;

  /// Whether it can come out as `Sense` for a value in `Region`.
  bool allows(Interval Region, bool Sense) const {
    return Sense != IsNegated ? Values.overlaps(Region)
                              : !Values.contains(Region);
  }
};

class Comparisons {
public:
  explicit Comparisons(const Tree &Code);

  /// Without what converts or encloses it, and with a constant local that names
  /// another variable or a test replaced by that.
  const clang::Expr *plain(const clang::Expr *E) const;
  /// The same for the same expression.
  uint64_t keyOf(const clang::Expr *E, int Depth = 0) const;
  /// For a test that has no && or || at its top.
  Comparison of(const clang::Expr *Test) const;
  Comparison between(const clang::Expr *Left,
                     clang::BinaryOperatorKind Operator,
                     const clang::Expr *Right) const;
  /// The operands of a chain of `Operator`, which is && or ||.
  SmallVector<const clang::Expr *, 4>
  split(const clang::Expr *Test, clang::BinaryOperatorKind Operator) const;
  /// Whether the local is given the result of a call.
  bool holdsResult(const clang::Expr *E) const;

  const clang::ASTContext &AST;

private:
  llvm::DenseSet<const clang::ValueDecl *> Changed, GivenResult;
};

/// The value of an integer constant or of a null pointer.
std::optional<int64_t> constantOf(const clang::Expr *E,
                                  const clang::ASTContext &AST);

} // namespace assert_tidy
