// Reviews the one unit that clang-tidy or clangd has parsed, as a program of
// which the rest is out of sight.
#pragma once

#include "support/Basics.h"
#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class ASTContext;
class Preprocessor;
namespace tidy {
class ClangTidyContext;
} // namespace tidy
} // namespace clang

namespace assert_tidy {

/// What the preprocessor did outside system headers. Of clangd's preamble, it
/// has only the main file's own includes.
struct Preprocessed {
  llvm::SmallSetVector<clang::FileEntryRef, 16> Included;
  /// From the directive that starts each skipped arm to the one that ends it.
  std::vector<clang::SourceRange> Skipped;
};

Error reviewUnit(clang::tidy::ClangTidyContext &Tidy, clang::ASTContext &AST,
                 clang::Preprocessor &PP, Preprocessed &Seen);

} // namespace assert_tidy
