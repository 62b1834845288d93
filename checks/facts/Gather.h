// Turns one parsed translation unit into facts. The plugin, clangd and `fix`
// all come through here.
#pragma once

#include "facts/Facts.h"
#include "project/SourceFile.h"
#include "clang/Basic/FileEntry.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace assert_tidy {

/// What the front end knows of a file that the unit includes.
struct FileView {
  std::string Path;
  /// Null if the file is not the project's.
  const SourceFile *Text = nullptr;
  /// Its bodies are to be read.
  bool IsWanted = false;
  /// The lines that the other form of the unit does not compile.
  LineSet OwnLines = {};
  std::vector<unsigned> ErrorLines = {};
};

struct UnitView {
  /// Debug or Release.
  Form Parsed;
  llvm::function_ref<FileView(clang::FileEntryRef)> Describe;
  /// Whether the other form defines the macro differently, or not at all.
  llvm::function_ref<bool(StringRef)> Varies;
  /// Also read the bodies that conditions call, wanted or not.
  bool FollowsConditions = false;
  bool RunsChecks = true;
  /// The unit includes a header of the project, the runtime aside.
  bool HasProjectHeaders = true;
};

Facts gatherFacts(clang::ASTContext &AST, clang::Preprocessor &PP,
                  const UnitView &View);

} // namespace assert_tidy
