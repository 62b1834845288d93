// From the places that the two CUDA checks find in an AST to their findings.
#pragma once

#include "project/SourceFile.h"
#include "remedy/Finding.h"
#include "tokens/MacroTable.h"

namespace assert_tidy {

struct CudaSite {
  enum Form { Throw, Launch, Sync } Kind;
  /// The offsets of the first and the last token.
  unsigned Offset, Last;
  /// The function that is called, for a `Sync`.
  std::string Callee = {};
  /// For a `Throw` of `Type(args)`, the offset of its "(" or "{".
  unsigned Arguments = 0;
  /// Why it cannot be rewritten, or empty.
  std::string NoFix = {};
  bool MayThrow = false, InBlock = false, InLoop = false, IsPublic = false;
  std::string Function = {};
};

/// Whether host code that is not CUDA is worth parsing for discarded results.
bool mayWaitForDevice(StringRef Text);

/// Returns one finding for each place that no comment suppresses, however many
/// parses saw it.
std::vector<Finding> reviewCuda(const SourceFile &S,
                                std::vector<CudaSite> Sites,
                                const MacroTable &Code);

} // namespace assert_tidy
