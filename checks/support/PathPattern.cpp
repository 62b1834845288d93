#include "support/PathPattern.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include <fnmatch.h>

namespace assert_tidy {

/// Most patterns start or end with plain text, which rules most names out.
static bool mayEndAlike(const std::string &Part, StringRef Name) {
  return !llvm::isAlnum(Part.back()) || Part.back() == Name.back();
}

static bool matchesPart(const std::string &Part, StringRef Name) {
  if (Name.empty() || !mayEndAlike(Part, Name) ||
      (llvm::isAlnum(Part.front()) && Part.front() != Name.front()))
    return false;
  return fnmatch(Part.c_str(), llvm::SmallString<64>(Name).c_str(), 0) == 0;
}

static bool matchesParts(ArrayRef<std::string> Parts, StringRef Path) {
  if (Parts.empty() || Path.empty())
    return Parts.empty() && Path.empty();
  auto [Name, Rest] = Path.split('/');
  if (Parts.front() != "**")
    return matchesPart(Parts.front(), Name) &&
           matchesParts(Parts.drop_front(), Rest);
  return Parts.size() == 1 || matchesParts(Parts.drop_front(), Path) ||
         matchesParts(Parts, Rest);
}

PathPattern::PathPattern(StringRef Pattern)
    : Text(Pattern), Anchored(Pattern.rtrim('/').contains('/')),
      OnlyDirectories(Pattern.ends_with("/")) {
  for (StringRef Part : llvm::split(Pattern, '/'))
    if (!Part.empty() && Part != "." &&
        !(Part == "**" && !Parts.empty() && Parts.back() == "**"))
      Parts.push_back(Part.str());
}

bool PathPattern::matches(StringRef Path, bool IsDirectory) const {
  if (Parts.empty() || Path.empty() || (OnlyDirectories && !IsDirectory) ||
      !mayEndAlike(Parts.back(), Path))
    return false;
  return matchesParts(Parts,
                      Anchored ? Path : Path.substr(Path.rfind('/') + 1));
}

bool PathPattern::covers(StringRef File) const {
  for (size_t Slash = File.find('/'); Slash != StringRef::npos;
       Slash = File.find('/', Slash + 1))
    if (matches(File.take_front(Slash), true))
      return true;
  return matches(File, false);
}

} // namespace assert_tidy
