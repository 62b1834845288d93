// Whether a failed condition is the fault of the library's user. When unsure,
// it is not.
#pragma once

#include "facts/Variables.h"

namespace assert_tidy {

class BlameFinder {
public:
  BlameFinder(FunctionReading &Function, const Variables &Names);

  /// Sets the fields of `Where` from `IsPublic` to `Evidence`, and the operands
  /// of a `default:`.
  void assign(const SourceFile &In, const Call &C, const Node &At,
              Surroundings &Where);
  /// Whether the function has by then changed anything but its variables.
  bool hasActedBefore(const Node &At) const {
    return FirstEffect && FirstEffect < &At;
  }

private:
  /// If there is no reason, `Variable` becomes the parameter that it stands
  /// for.
  std::string whyNotArgument(const clang::ValueDecl *&Variable,
                             bool LooksInside, const Node &At) const;
  bool followsSystemCall(ArrayRef<Mention> Mentions, const Node &At);
  bool testsState(const Source &File, const Call &C, ArrayRef<Mention> Mentions,
                  const Node &At) const;

  FunctionReading &F;
  const Variables &Names;
  std::optional<std::string> Privacy;
  /// Where the function's own code first changes each variable, and what each
  /// leads to.
  llvm::DenseMap<const clang::ValueDecl *, const Node *> FirstChange,
      FirstWriteThrough;
  /// Where it first changes anything but a variable.
  const Node *FirstEffect = nullptr;
  /// The locals that a call fills from a parameter's data.
  llvm::DenseMap<const clang::ValueDecl *, const clang::ValueDecl *> FilledFrom;
  /// The children of a block that are not sites.
  llvm::DenseMap<const Node *, std::vector<const Node *>> Statements;
};

} // namespace assert_tidy
