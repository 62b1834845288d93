#include "remedy/Context.h"

namespace assert_tidy {

void merge(std::optional<Context> &Into, const Context &Other) {
  if (!Into) {
    Into = Other;
    return;
  }
  Context &C = *Into;
  // The greater of two texts, so that the order of merging does not show.
  C.NoFix = std::max(C.NoFix, Other.NoFix);
  C.NoThrow = std::max(C.NoThrow, Other.NoThrow);
  if (C.Function != Other.Function) {
    C.Function = std::min(C.Function, Other.Function);
    C.CanSpellThrow = false;
  }
  if (std::tie(Other.BlamesCaller, Other.Evidence) <
      std::tie(C.BlamesCaller, C.Evidence))
    C.Evidence = Other.Evidence;

  C.IsDevice |= Other.IsDevice;
  C.IsConstexpr |= Other.IsConstexpr;
  C.IsDependent |= Other.IsDependent;
  C.InLoop |= Other.InLoop;
  C.IsPublic |= Other.IsPublic;
  C.StaticAssertNeedsMessage |= Other.StaticAssertNeedsMessage;
  C.IsCxx &= Other.IsCxx;
  C.InBlock &= Other.InBlock;
  C.IsDead &= Other.IsDead;
  C.CanSpellThrow &= Other.CanSpellThrow;
  C.BlamesCaller &= Other.BlamesCaller;
  C.ChecksIndex &= Other.ChecksIndex;
  C.TwinIsDefined &= Other.TwinIsDefined;
  C.Constant = std::min(C.Constant, Other.Constant);
  llvm::erase_if(C.Operands, [&](const Operand &O) {
    return !llvm::is_contained(Other.Operands, O);
  });
  for (const std::string &File : Other.Resolved.Files)
    if (!llvm::is_contained(C.Resolved.Files, File))
      C.Resolved.Files.push_back(File);
  llvm::append_range(C.Resolved.Fields, Other.Resolved.Fields);
}

} // namespace assert_tidy
