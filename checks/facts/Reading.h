// What each check is given to read one function with.
#pragma once

#include "facts/Symbols.h"
#include "facts/Tree.h"

namespace assert_tidy {

struct UnitReading {
  clang::ASTContext &AST;
  clang::Preprocessor &PP;
  Locations &Where;
  SymbolTable &Symbols;
  Facts &Out;
  /// What each function reads of CUDA's errors, once that is known.
  llvm::DenseMap<const clang::FunctionDecl *, uint8_t> &Hearings;
};

struct FunctionReading : UnitReading {
  FunctionReading(const UnitReading &Unit, const Tree &Code)
      : UnitReading(Unit), Code(Code) {}

  /// Makes the node a point that the program can be asked about, and names it.
  SymbolId mark(const Node &N, unsigned Offset);
  /// The fields that hold for any node.
  Surroundings surroundingsOf(const Node &N) const;
  /// Starts a finding at the node's first token, in `File`.
  Flaw &addFlaw(CheckId Check, const Node &N, Place At, std::string Message);

  const Tree &Code;
  llvm::DenseMap<const Node *, SymbolId> Marks;
  /// For the calls after which some path reads CUDA's last error.
  llvm::DenseMap<const Node *, LaunchError> ErrorReads;
  /// What the conditions call, where the AST does not hold them.
  std::vector<const clang::FunctionDecl *> Callees;
};

#define CHECK(Id, ...) void find##Id(FunctionReading &Function);
#include "project/Checks.def"

/// Whether the node is in a function that is marked to run on the device.
bool isOnDevice(const Node &N);

} // namespace assert_tidy
