// Reads one translation unit for all checks. The plugin, clangd and `fix` all
// come through here.
#pragma once

#include "facts/Bodies.h"
#include "remedy/Review.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace assert_tidy {

using Survey = llvm::DenseMap<const SourceFile *, Readings>;

/// `Subjects` has the files under review that the unit includes. With
/// `Partial`, a header is read so that every unit that includes it comes to the
/// same fix.
Survey survey(clang::ASTContext &AST, clang::Preprocessor &PP,
              const SubjectMap &Subjects, bool Partial);

} // namespace assert_tidy
