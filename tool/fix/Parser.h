// Runs clang's front end on one translation unit, over text held in memory.
#pragma once

#include "database/Database.h"
#include "facts/Bodies.h"
#include "fix/BodyFilter.h"
#include "fix/Draft.h"
#include "workspace/RuntimeFiles.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace assert_tidy {

struct CompileError {
  /// "file:line:column", and the message.
  std::string Location, Message;
  /// Everywhere in the files under review that it or its notes point to.
  std::vector<Place> Places;
};

struct ParseRequest {
  const Unit *Command;
  bool IsRelease = false;
  /// For CUDA: the host's pass, not the device's.
  bool HostSide = false;
  /// A precompiled header to start from, or empty.
  StringRef Preamble = {};
  /// Null to parse every body outside system headers.
  const BodyFilter *Bodies = nullptr;
  /// The main file's bodies are parsed regardless, for the calls in them.
  bool WholeMainFile = false;
  /// The edited form of a file under review, or null to take it as it was read.
  llvm::function_ref<const Draft *(const SourceFile &)> DraftOf = nullptr;
  /// Files that are not on disk yet.
  ArrayRef<NewFile> NewFiles = {};
};

struct ParsedUnit {
  clang::ASTContext &AST;
  clang::Preprocessor &PP;
  /// The files under review that it includes.
  const SubjectMap &Subjects;
  /// The names of the macros that were expanded, where those files spell them.
  ArrayRef<Place> Expansions;
};

/// Safe to call from several threads. `Visit` is not called if the unit cannot
/// be parsed at all.
std::vector<CompileError>
parse(const ProjectFiles &Files, const ParseRequest &Request,
      llvm::function_ref<void(const ParsedUnit &)> Visit);

/// Whether this machine's clang knows the processor that the command is for.
bool knowsTarget(const Unit &Command);

/// Precompiles `Input` under the unit's flags into `Output`, and says if it
/// could.
bool precompile(const Unit &Command, bool HostSide, StringRef Input,
                StringRef Output);

} // namespace assert_tidy
