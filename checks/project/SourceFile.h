// A file of the project, with all that is known of it before any AST.
#pragma once

#include "project/FolderRules.h"
#include "scan/Call.h"

namespace assert_tidy {

struct SourceFile {
  /// Makes other tokens than those of the whole text.
  using Lexer = llvm::function_ref<Expected<Source>(std::string Path,
                                                    ArrayRef<Site> Sites)>;

  /// The text that is lexed must outlive the result and be followed by a NUL
  /// byte.
  static Expected<SourceFile> read(std::string Path, StringRef Text,
                                   const FolderRules &Rules,
                                   const ScopeVerdict &Scope,
                                   Lexer Lex = nullptr);

  const std::string &path() const { return Tokens.Path; }
  const Project &home() const { return Rules->Home; }
  const Settings &config() const { return Rules->Config; }

  /// The first call at or after `Offset`, or null.
  const Call *nextCall(unsigned Offset) const;
  const Call *callAt(unsigned Offset) const;
  /// Whether a site that is to be fixed starts between the offsets.
  bool holdsSite(unsigned Begin, unsigned End) const;
  bool hasFindings() const;

  Source Tokens;
  const FolderRules *Rules;
  /// A copy of the runtime is neither.
  bool IsLibrary, IsConsumer, IsRuntime;
  bool HoldsDeviceCode;
  /// How many sites a library file has, the suppressed ones too.
  size_t Sites;
  /// Those in order, unless the tokens are of another text.
  std::vector<Call> Calls = {};
  Unreported Dropped = {};
};

} // namespace assert_tidy
