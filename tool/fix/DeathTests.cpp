#include "fix/DeathTests.h"
#include "report/Report.h"

namespace assert_tidy {

static bool expectsDeath(StringRef Macro) {
  return (Macro.starts_with("EXPECT_") || Macro.starts_with("ASSERT_")) &&
         (Macro.contains("_DEATH") || Macro.ends_with("_EXIT"));
}

std::vector<std::string> deathTestsOf(ArrayRef<StringRef> Functions,
                                      const ProjectFiles &Files) {
  llvm::StringSet<> Changed;
  for (StringRef Name : Functions)
    Changed.insert(Name.substr(Name.rfind(':') + 1));
  std::vector<std::string> Places;
  for (const LoadedFile *File : Files.files()) {
    const Source &Test = File->Tokens;
    for (unsigned I : (File->IsConsumer ? Test.code() : Range()).indices())
      if (Test.is(I + 1, tok::l_paren) && expectsDeath(Test.spelling(I)) &&
          llvm::any_of(Test.inside(I + 1).indices(), [&](unsigned J) {
            return Changed.contains(Test.spelling(J));
          }))
        Places.push_back(printable(File->home().relative(File->path())) + ":" +
                         std::to_string(Test.lineOf(I)));
  }
  return Places;
}

} // namespace assert_tidy
