// Findings in each output format. Files are rendered as they come, from any
// thread, and printed in the order of their paths.
#pragma once

#include "remedy/Finding.h"
#include "scan/Source.h"
#include "llvm/Support/raw_ostream.h"
#include <map>
#include <mutex>

namespace assert_tidy {

enum class Format { Text, Json, Sarif, GitHub, GitLab, Markdown };

struct FileFindings {
  StringRef Shown, Text;
  ArrayRef<Finding> Findings;
  /// Set if the findings were reviewed, and so have remedies and reasons.
  const Source *Reviewed = nullptr;
  /// Says which of them `fix` applies. JSON lists those too.
  llvm::function_ref<bool(const Finding &)> IsApplied = nullptr;
};

struct FoundFile;
/// A CI service wants it from the repository's root, and a person as typed.
StringRef pathIn(Format Style, const FoundFile &File);

class Report {
public:
  explicit Report(Format Style) : Style(Style) {}

  void add(const FileFindings &File);
  void print(llvm::raw_ostream &Out) const;

  size_t findings() const { return Count; }
  size_t files() const { return Rendered.size(); }

private:
  Format Style;
  std::mutex Lock;
  std::multimap<std::string, std::string> Rendered;
  size_t Count = 0;
};

/// Replaces what a terminal would obey, and bytes that are not UTF-8.
std::string printable(StringRef Text);
/// One line on standard error. A warning leaves the exit code as it is.
void printError(const Twine &Message);
void printWarning(const Twine &Message);
/// "1 file", "2 files".
std::string counted(size_t Count, StringRef Noun);

} // namespace assert_tidy
