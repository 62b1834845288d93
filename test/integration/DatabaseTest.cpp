// Compile databases as builds really write them, and what `fix` does without
// one.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class Database : public Sandbox {
protected:
  static constexpr const char *Plain =
      "#include <assert.h>\nvoid f(int n) { assert(n); }\n";

  /// Fixes, and expects the file to have been compiled and converted.
  Result expectConverted(StringRef File) const {
    Result R = run("assert-tidy fix");
    EXPECT_THAT(R.Out, Not(HasSubstr("Not compiled"))) << R;
    EXPECT_THAT(run("assert-tidy check " + File), exits(0)) << R;
    return R;
  }
};

TEST_F(Database, GetsTheExtraArgsOfTheConfiguration) {
  write(".clang-tidy", "ExtraArgs: [-DTOOLING]");
  write("a.c", std::string("#ifndef TOOLING\n#error\n#endif\n") + Plain);
  database({"cc -c a.c"});
  expectConverted("a.c");
}

TEST_F(Database, MayHaveBazelsFlags) {
  std::vector<std::string> Commands;
  for (std::string Name : {"a", "b", "c"}) {
    write(Name + ".cpp", "#include <vector>\n#include <cassert>\nvoid " + Name +
                             "(int n) { assert(n); }\n");
    Commands.push_back("g++ -fno-canonical-system-headers -frandom-seed=" +
                       Name + ".o -MD -MF out/" + Name + ".d -o out/" + Name +
                       ".o -c " + Name + ".cpp");
  }
  database(Commands);
  expectConverted(".");
  // The units differ in no flag that matters, so they share a preamble.
  EXPECT_LE(std::stoi(must("grep -rl ^CPCH ../cache | wc -l || true")), 1);
}

TEST_F(Database, MayLackTheRttiThatDebugCodeNeeds) {
  write("a.cpp",
        "#include <cassert>\nstruct A { virtual ~A(); };\nstruct B : A "
        "{};\nvoid log(B *);\nvoid f(A *a, int n) {\n"
        "assert(n);\n#ifndef NDEBUG\nlog(dynamic_cast<B *>(a));\n#endif\n}\n");
  database({"c++ -DNDEBUG -fno-rtti -c a.cpp"});
  expectConverted("a.cpp");
}

TEST_F(Database, IsFoundAboveASubmodule) {
  write("aaa/b.c", Plain);
  write("src/a.c", Plain);
  must("git -C aaa init -q");
  database({"cc -c src/a.c"});
  EXPECT_THAT(expectConverted("src").Err,
              Not(HasSubstr("No compile database")));
}

TEST_F(Database, MayHoldAModuleAndItsImporter) {
  write("geo.cppm",
        "module;\n#include <cassert>\nexport module geo;\nexport int area(int "
        "n) noexcept { assert(n > 0); return n * n; }\n");
  write("use.cpp", "#include <cassert>\nimport geo;\nint twice(int n) noexcept "
                   "{ assert(n < 9); return area(n) * 2; }\n");
  std::string Interface =
                  "clang++ -std=c++20 -fmodule-output=geo.pcm -c geo.cppm",
              Importer =
                  "clang++ -std=c++20 -fmodule-file=geo=geo.pcm -c use.cpp";
  database({Interface, Importer});
  expectConverted(".");
  must("test ! -e geo.pcm && " + Interface + " && " + Importer);
}

TEST_F(Database, LendsANeighboursFlagsToAFileThatItLacks) {
  write("inc/need.h", "typedef int Size;\n");
  write("src/a.c", "#include <need.h>\n");
  write("src/b.c", "#include <assert.h>\n#include <need.h>\nvoid f(Size n) { "
                   "assert(n); }\n");
  database({"cc -Iinc -c src/a.c"});
  expectConverted("src/b.c");
}

TEST_F(Database, IsGuessedIfThereIsNone) {
  write("a.cpp", Plain);
  EXPECT_THAT(
      expectConverted("a.cpp").Err,
      AllOf(HasSubstr("each command is a guess"), HasSubstr("bear --")));
  EXPECT_THAT(read("a.cpp"), HasSubstr("CHECKED_ASSERT(n"));
}

TEST_F(Database, AnErrorCostsOnlyItsFunction) {
  write("a.c",
        std::string(Plain) + "void g(int n) { assert(n); unknown = 1; }\n");
  database({"cc -c a.c"});
  EXPECT_THAT(run("assert-tidy fix").sites(), ElementsAre("a.c:5"));
}

TEST_F(Database, ACrashOfTheParserCostsOnlyItsFile) {
  write("a.c", Plain);
  write("crash.c", std::string(Plain) + "#pragma clang __debug parser_crash\n");
  write("deep.c", std::string(Plain) + "int g(int n) { return " +
                      std::string(3000000, '~') + "n; }\n");
  database({"cc -c a.c", "cc -c crash.c", "cc -c deep.c"});
  EXPECT_THAT(run("assert-tidy fix"),
              AllOf(failsWith("crash.c"), failsWith("deep.c")));
  EXPECT_THAT(read("a.c"), HasSubstr("CHECKED_ASSERT(n"));
  EXPECT_THAT(read("crash.c"), HasSubstr(Plain));
}

} // namespace
} // namespace assert_tidy
