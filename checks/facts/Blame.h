// Whether a failed condition is the fault of the library's user. When unsure,
// it is not.
#pragma once

#include "facts/Variables.h"

namespace assert_tidy {

class BlameFinder {
public:
  BlameFinder(FunctionReading &Function, const Variables &Names);

  /// Sets the fields of `Where` from `IsPublic` to `Evidence`.
  void assign(const SourceFile &In, const Call &C, const Node &At,
              Surroundings &Where);

private:
  /// If there is no reason, `Variable` becomes the parameter that it stands
  /// for.
  std::string whyNotArgument(const clang::ValueDecl *&Variable,
                             bool LooksInside, const Node &At) const;

  FunctionReading &F;
  const Variables &Names;
  std::optional<std::string> Privacy;
  /// Where the function's own code first names, and first changes, each
  /// variable.
  llvm::DenseMap<const clang::ValueDecl *, const Node *> FirstUse, FirstChange;
};

} // namespace assert_tidy
