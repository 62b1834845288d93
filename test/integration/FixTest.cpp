// `assert-tidy fix`: what it reads, what it chooses, and house style.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

using Fix = Sandbox;

TEST_F(Fix, MakesAReleaseBuildThrowWithItsBuildFilesUntouched) {
  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(ring "
        "CXX)\nadd_executable(t tests/t.cpp src/deep/ring.cpp)\n"
        "target_include_directories(t PRIVATE include)\n");
  write("include/ring/ring.h", "#pragma once\nnamespace ring { void resize(int "
                               "n); void step(int n); }\n");
  write("src/deep/ring.cpp", "#include \"ring/ring.h\"\n#include "
                             "<cassert>\nvoid grow(int n) { assert(n != 1); }\n"
                             "void ring::resize(int n) { assert(n > 0); "
                             "}\nvoid ring::step(int n) { grow(n); }\n");
  write("tests/t.cpp", "#include \"ring/ring.h\"\n#include <cstdio>\n#include "
                       "<stdexcept>\nint main() {\n"
                       "try { ring::resize(-2); } catch (const "
                       "std::invalid_argument &e) { puts(e.what()); }\n"
                       "try { ring::step(1); } catch (const std::exception &e) "
                       "{ puts(e.what()); } }\n");
  EXPECT_THAT(
      must("cmake -B out/rel -DCMAKE_BUILD_TYPE=Release "
           "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON && assert-tidy fix"),
      AllOf(HasSubstr("src/deep/ring.cpp: resize: std::invalid_argument"),
            HasSubstr("1  throw\n      1  internal-check")));
  EXPECT_THAT(must("cmake --build out/rel && out/rel/t"),
              AllOf(HasSubstr("resize: expected n > 0, got n = -2"),
                    HasSubstr("internal ring error, please report")));
}

TEST_F(Fix, TakesTheSafestOfAHeadersContexts) {
  write("lib.hpp",
        "#include <cassert>\ninline void f(int n) { assert(n > 0); }\n");
  write("other.hpp", "");
  write("a.cpp", "#include \"lib.hpp\"\n");
  write("tests/b.cpp", "#ifdef __linux__\n#include \"../lib.hpp\"\n#endif\n");
  database({"c++ -c a.cpp"});
  EXPECT_THAT(run("assert-tidy fix --diff").Out,
              HasSubstr("CHECKED_ARG(n > 0, n)"));
  database({"c++ -c a.cpp", "c++ -fno-exceptions -c tests/b.cpp"});
  EXPECT_THAT(run("assert-tidy fix --diff").Out,
              HasSubstr("CHECKED_ASSERT(n > 0, n)"));
}

TEST_F(Fix, SurvivesUnitsThatCannotBeParsed) {
  write("a.c", "#include <assert.h>\nvoid f(int n) { assert(n); }\n");
  write("unrelated.c", "#error never parsed\n");
  database({"cc -c a.c", "cc -c unrelated.c",
            "cc -march=some-other-processor -c a.c"});
  EXPECT_THAT(run("assert-tidy fix"), exits(0));
}

TEST_F(Fix, ListsWhatNoConfigurationCompiles) {
  write("win.cpp",
        "#include <windows.h>\nvoid f(int n) { assert(n > 0); }\n#ifndef "
        "NDEBUG\nint k;\n#endif\nvoid g() { assert(k); }\n");
  Result R = run("assert-tidy fix");
  EXPECT_THAT(
      R.Out,
      HasSubstr("unverified, and never to throw:\n  win.cpp: 1 assert\n"));
  EXPECT_THAT(R.sites(), ElementsAre("win.cpp:8"));
  EXPECT_THAT(read("win.cpp"), HasSubstr("CHECKED_ASSERT(n > 0)"));
}

TEST_F(Fix, PutsItsIncludeBeforeASiteAtTheFirstByte) {
  write("a.c", "assert(a);");
  must("assert-tidy fix");
  EXPECT_EQ(read("a.c"),
            "#include \"checked/checked.h\"\n\nCHECKED_ASSERT(a);");
}

TEST_F(Fix, LeavesACppLibraryWithACApiLinkableFromC) {
  write("src/impl.cpp", "#include <cassert>\nint third(int n) { assert(n % 3 "
                        "== 0); return n / 3; }\n");
  write("src/api.cpp", "int third(int);\nextern \"C\" int lib_third(int n) { "
                       "return third(n); }\n");
  write("tests/t.c",
        "int lib_third(int);\nint main(void) { return lib_third(0); }\n");
  database({"c++ -DNDEBUG -c src/impl.cpp", "c++ -DNDEBUG -c src/api.cpp"});
  must("assert-tidy fix && c++ -O2 -DNDEBUG -c src/*.cpp && cc tests/t.c *.o "
       "&& ./a.out");
}

TEST_F(Fix, TakesTheDebugFormFromASecondDatabase) {
  write("a.c", "#if TRACE\n#include <assert.h>\n#else\n#define assert(c) "
               "((void)0)\n#endif\nint calls;\n"
               "void f(int n) {\n#if "
               "TRACE\n++calls;\n#endif\nassert(calls);\nassert(n);\n}\n");
  database({"cc -DTRACE=1 -c a.c"});
  must("mv compile_commands.json ../debug.json");
  database({"cc -DNDEBUG -c a.c"});
  EXPECT_THAT(run("assert-tidy fix").sites(), ElementsAre("a.c:11", "a.c:12"));
  EXPECT_THAT(run("assert-tidy fix --debug-db ../debug.json").Out,
              HasSubstr("'calls' is changed by debug code (a.c:9)"));
  EXPECT_THAT(read("a.c"), HasSubstr("assert(calls);\nCHECKED_ASSERT(n"));
}

TEST_F(Fix, SeesAChangedHeaderThroughAWarmCache) {
  write("a.h", "extern int k;\nstatic inline void touch(void) {}\n");
  write("a.c", "#include <assert.h>\n#include \"a.h\"\nvoid f(void) { touch(); "
               "assert(k); }\n");
  database({"cc -DNDEBUG -c a.c"});
  EXPECT_THAT(run("assert-tidy fix --dry-run").sites(), IsEmpty());
  write("a.h", "extern int k;\nstatic inline void touch(void) {\n#ifndef "
               "NDEBUG\n++k;\n#endif\n}\n");
  EXPECT_THAT(run("assert-tidy fix --dry-run").sites(), ElementsAre("a.c:3"));
}

TEST_F(Fix, ConvertsOnlyTheChosenClasses) {
  write(
      "a.cpp",
      "#include <cassert>\nint k;\nvoid f(int n) {\nassert(n > 0);\nassert(k > "
      "0);\n"
      "while (k--) assert(k != 5);\n}\nint g() { assert(false); return 1; }\n");
  database({"c++ -c a.cpp"});
  auto Left = [&](StringRef Options) {
    return run("assert-tidy fix --dry-run " + Options).sites();
  };
  EXPECT_THAT(Left(""), ElementsAre("a.cpp:8"));
  EXPECT_THAT(Left("--unsafe-fixes"), IsEmpty());
  EXPECT_THAT(Left("--only caller"),
              ElementsAre("a.cpp:5", "a.cpp:6", "a.cpp:8"));
  EXPECT_THAT(Left("--skip-loops"), ElementsAre("a.cpp:6", "a.cpp:8"));
  EXPECT_EQ(Left("--only device").size(), 4U);
  EXPECT_THAT(run("assert-tidy fix --dry-run --skip-loops").Out,
              HasSubstr("1  not-selected, because of --skip-loops"));
  EXPECT_THAT(
      run("assert-tidy fix --dry-run --output-format json").Out,
      HasSubstr(
          R"("class":"caller","evidence":"a public function checks its parameter 'n'","remedy":"throw")"));
}

TEST_F(Fix, KeepsAssertsThatUpdateTheSameNameTogether) {
  write("a.c", "#include <assert.h>\nint depth;\nvoid in(void) { "
               "assert(++depth == 1); }\n"
               "void out(int n) { while (n--) assert(--depth == 0); }\n");
  database({"cc -c a.c"});
  EXPECT_THAT(run("assert-tidy fix --skip-loops").sites(),
              ElementsAre("a.c:3", "a.c:4"));
}

class HouseStyle : public Sandbox {
protected:
  HouseStyle() {
    write("lib/error.h",
          "#pragma once\n#include <cassert>\n#include <stdexcept>\n"
          "#define REQUIRE(c) if (!(c)) throw std::runtime_error(#c)\n"
          "#define REQUIRE_MSG(c, m) if (!(c)) throw std::runtime_error(m)\n"
          "#ifdef NDEBUG\n#define SOFT(c) (void)(c)\n#else\n#define SOFT(c) "
          "REQUIRE(c)\n#endif\n");
    write("lib/a.cpp", "#include <cassert>\nint f(int n, int k) {\n  assert(n "
                       "> 0 && \"size\");\n  assert(n < 99 && \"99%\");\n"
                       "  if (k) assert(n != 1); else k = 1;\n  return "
                       "assert(n != 2), k;\n}\n");
    database({"c++ -c lib/a.cpp"});
  }

  void mapArgumentTo(StringRef Macro) const {
    write(".clang-tidy",
          ("CheckOptions:\n  asserts-strippable.ArgumentMacro: " + Macro +
           "\n  asserts-strippable.ArgumentMessageMacro: REQUIRE_MSG\n"
           "  asserts-strippable.MacroHeader: lib/error.h\n")
              .str());
  }
};

TEST_F(HouseStyle, IsUsedWhereAStatementCanStand) {
  mapArgumentTo("REQUIRE");
  must("assert-tidy fix && c++ -Wall -Werror -DNDEBUG -c lib/a.cpp");
  EXPECT_THAT(read("lib/a.cpp"),
              AllOf(HasSubstr("#include \"error.h\""),
                    HasSubstr("REQUIRE_MSG(n > 0, \"size\");"),
                    HasSubstr("REQUIRE(n < 99 && \"99%\");"),
                    HasSubstr("if (k) { REQUIRE(n != 1); } else"),
                    HasSubstr("return CHECKED_ARG(n != 2, n), k;")));
}

TEST_F(HouseStyle, IsRefusedIfItVanishes) {
  for (StringRef Macro : {"SOFT", "DCHECK"}) {
    mapArgumentTo(Macro);
    EXPECT_THAT(run("assert-tidy fix"), failsWith("vanishes under NDEBUG"));
  }
  EXPECT_THAT(read("lib/a.cpp"), HasSubstr("assert(n > 0"));
}

TEST_F(HouseStyle, IsWithdrawnIfADependencyEmptiesIt) {
  mapArgumentTo("DEP_CHECK");
  write("vendor/dep.h", "#define DEP_CHECK(c) ((void)0)\n");
  database({"c++ -isystem vendor -include dep.h -c lib/a.cpp"});
  EXPECT_THAT(run("assert-tidy fix").Out,
              HasSubstr("'DEP_CHECK' checks nothing"));
  EXPECT_THAT(read("lib/a.cpp"), Not(HasSubstr("DEP_CHECK")));
}

TEST_F(HouseStyle, CanTurnThrowsOff) {
  write(".clang-tidy", "CheckOptions: {asserts-strippable.Exceptions: false}");
  EXPECT_THAT(must("assert-tidy fix"), HasSubstr("4  never-throwing-check"));
}

} // namespace
} // namespace assert_tidy
