// Whether a failed condition is the fault of the library's user. When unsure,
// it is not.
#pragma once

#include "facts/Variables.h"

namespace assert_tidy {

class BlameFinder {
public:
  BlameFinder(const Bodies &Code, const Variables &Names)
      : Code(Code), Names(Names) {}

  /// Why users cannot call the function, or "" if they can.
  const std::string &whyPrivate(const clang::FunctionDecl *F,
                                const SourceFile &S);
  /// Sets the fields of `Where` from `IsPublic` to `Evidence`.
  void assign(const SourceFile &S, const Call &C, const Node &At,
              Context &Where);

private:
  /// Where the function's own code first names, and first changes, each name.
  struct Uses {
    llvm::StringMap<unsigned> FirstRead, FirstUpdate;
  };

  std::string findWhyPrivate(const clang::FunctionDecl *F, const SourceFile &S);
  const Uses &usesIn(const SourceFile &S, unsigned Body);
  std::string whyNotArguments(const SourceFile &S, Range Tokens, const Node &At,
                              StringRef &Parameter, int Depth);

  const Bodies &Code;
  const Variables &Names;
  llvm::DenseMap<const clang::FunctionDecl *, std::string> Privacy;
  llvm::DenseMap<std::pair<const SourceFile *, unsigned>, Uses> UsesByBody;
};

} // namespace assert_tidy
