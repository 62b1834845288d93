// Speaks the Language Server Protocol to a real server.
#pragma once

#include "support/Basics.h"
#include "llvm/Support/JSON.h"
#include <cstdio>

namespace assert_tidy {

class LspClient {
public:
  /// Starts the server by a bash script, and initialises it.
  explicit LspClient(const std::string &Script);
  ~LspClient();

  /// Opens the buffer or gives it a different text, and returns its diagnostics
  /// from our checks.
  llvm::json::Array show(const std::string &Path, const std::string &Text);
  /// Every diagnostic of the last `show`.
  const llvm::json::Array &all() const { return All; }
  /// The quick fixes for a diagnostic of the last `show`, as titles and the
  /// texts that come of applying them. Columns are taken for bytes.
  std::vector<std::pair<std::string, std::string>>
  quickFixes(const llvm::json::Value &Diagnostic);

private:
  void send(llvm::json::Object Message);
  /// An empty object if the server has gone.
  llvm::json::Object receive();
  llvm::json::Value request(StringRef Method, llvm::json::Object Parameters);

  int Server = 0, Version = 0, NextId = 0;
  FILE *To, *From;
  std::string Uri, Buffer;
  llvm::json::Array All;
};

} // namespace assert_tidy
