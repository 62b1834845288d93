// Presents findings as clang-tidy's diagnostics, fix-its and notes.
#pragma once

#include "remedy/Finding.h"
#include "scan/Source.h"
#include "clang/Basic/SourceLocation.h"

namespace clang::tidy {
class ClangTidyContext;
} // namespace clang::tidy

namespace assert_tidy {

/// `Start` is the location of the first byte of `File`.
void diagnose(clang::tidy::ClangTidyContext &Tidy, const Source &File,
              clang::SourceLocation Start, std::vector<Finding> Findings);

} // namespace assert_tidy
