// Can the function turn a caller's mistake away by its result, and how?
#pragma once

#include "program/Program.h"
#include "project/Settings.h"

namespace assert_tidy {

class ErrorReturns {
public:
  explicit ErrorReturns(const Program &Code);

  /// What the configuration names, or else the plain convention of the function
  /// and of its neighbours.
  std::optional<Refusal> refusalOf(SymbolId Function,
                                   const Settings &Config) const;
  /// Which of the library's own calls would miss the error, or "".
  std::string whyUnread(SymbolId Function) const;

private:
  StringRef folderOf(const Results &Function) const;

  const Program &Code;
  llvm::StringMap<std::vector<const Results *>> ByFolder;
  llvm::DenseMap<SymbolId, const Results *> ByFunction;
  llvm::DenseMap<unsigned, std::vector<const Results *>> ByFile;
};

} // namespace assert_tidy
