#include "project/Misspellings.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

std::string suggestion(StringRef Written, ArrayRef<std::string> Candidates) {
  auto Distance = [&](StringRef Other) {
    return std::pair(Written.edit_distance_insensitive(Other), Other);
  };
  return "did you mean " +
         quote(*llvm::min_element(Candidates,
                                  [&](StringRef A, StringRef B) {
                                    return Distance(A) < Distance(B);
                                  })) +
         "?";
}

bool isMeantForUs(StringRef Name) {
  constexpr unsigned MaxSlips = 2;
  StringRef Family =
      Name.take_until([](char C) { return StringRef("-_.*").contains(C); });
  return Family.edit_distance_insensitive("asserts") <= MaxSlips ||
         Family.equals_insensitive("strippable");
}

Error checkGlobs(ArrayRef<StringRef> Globs) {
  for (StringRef Glob : Globs) {
    Glob.consume_front("-");
    Glob = Glob.ltrim();
    if (size_t At = Glob.find("asserts-");
        At != StringRef::npos &&
        (Glob.find_first_of(" \t") != StringRef::npos ||
         Glob.take_front(At).ltrim('*').contains('*')))
      return failure("Checks: " + quote(Glob) +
                     " names no check; put a comma between the names");
    if (!isMeantForUs(Glob))
      continue;
    std::vector<std::string> Names = {UnusedNolintName.str(),
                                      UnexplainedNolintName.str()};
    for (const CheckRow &Check : AllChecks)
      Names.push_back(Check.Name.str());
    if (llvm::any_of(Names,
                     [&](StringRef Name) { return matchesGlob(Glob, Name); }))
      continue;
    Names.emplace_back("asserts-*");
    return failure("Checks: " + quote(Glob) + " names no check; " +
                   suggestion(Glob, Names));
  }
  return Error::success();
}

Error checkLibraryDirs(const Settings &Config, const Project &Home) {
  for (StringRef Dir : Config.LibraryDirs) {
    if (Home.hasFolder(Dir))
      continue;
    std::vector<std::string> Folders = {"."};
    Home.walk([&](StringRef Path, bool IsFolder) {
      if (IsFolder)
        Folders.push_back(Home.relative(Path).str());
      return Home.relative(Path).count('/') <= Dir.count('/');
    });
    return failure("option '" + StrippableName +
                   ".LibraryDirs': " + Home.root() + " has no folder " +
                   quote(Dir) + "; " + suggestion(Dir, Folders));
  }
  return Error::success();
}

} // namespace assert_tidy
