#include "workspace/GitIgnore.h"
#include "project/Project.h"
#include "support/Text.h"
#include "workspace/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

GitIgnore::Ptr GitIgnore::load(StringRef File, StringRef Folder, Ptr Outer) {
  // As with git, a file that cannot be read hides nothing.
  std::optional<std::string> Text = llvm::expectedToStdOptional(readFile(File));
  if (!Text)
    return Outer;
  auto Result = std::make_shared<GitIgnore>();
  Result->Folder = Folder;
  Result->Outer = std::move(Outer);
  for (StringRef Line :
       llvm::split(StringRef(*Text).substr(contentStart(*Text)), '\n')) {
    StringRef Trimmed = Line.rtrim(" \r");
    Line = Line.take_front(Trimmed.size() + Trimmed.ends_with("\\"));
    if (Line.empty() || Line.starts_with("#"))
      continue;
    bool Negated = Line.consume_front("!");
    Result->Rules.push_back({PathPattern(Line), Negated});
  }
  return Result;
}

GitIgnore::Ptr GitIgnore::inherited(StringRef Root, StringRef Folder,
                                    ArrayRef<std::string> ExcludeFiles) {
  if (Folder.size() > Root.size()) {
    StringRef Parent = llvm::sys::path::parent_path(Folder);
    return load(joinPath(Parent, ".gitignore"), Parent,
                inherited(Root, Parent, ExcludeFiles));
  }
  Ptr Rules;
  for (const std::string &File : ExcludeFiles)
    Rules = load(File, Root, Rules);
  return Rules;
}

bool GitIgnore::ignores(StringRef Path, bool IsDirectory) const {
  StringRef Below = Path.drop_front(Folder.size()).ltrim('/');
  for (const Rule &R : llvm::reverse(Rules))
    if (R.Pattern.matches(Below, IsDirectory))
      return !R.Negated;
  return Outer && Outer->ignores(Path, IsDirectory);
}

} // namespace assert_tidy
