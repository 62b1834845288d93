// `assert-tidy fix`: planning, verification, house style and delivery.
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
  write("a.cpp", "#include \"lib.hpp\"\n");
  write("tests/b.cpp", "#ifdef __linux__\n#include \"../lib.hpp\"\n#endif\n");
  database({"c++ -c a.cpp"});
  EXPECT_THAT(run("assert-tidy fix --diff").Out,
              HasSubstr("CHECKED_ARG(n > 0, n)"));
  database({"c++ -c a.cpp", "c++ -fno-exceptions -c tests/b.cpp"});
  EXPECT_THAT(run("assert-tidy fix --diff").Out,
              HasSubstr("CHECKED_ASSERT(n > 0, n)"));
}

TEST_F(Fix, ParsesOnlyTheUnitsItNeeds) {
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
      R.Out, HasSubstr("unverified, and never to throw:\n  win.cpp: line 4\n"));
  EXPECT_THAT(R.sites(), ElementsAre("win.cpp:8"));
  EXPECT_THAT(read("win.cpp"), HasSubstr("CHECKED_ASSERT(n > 0)"));
}

TEST_F(Fix, PutsItsIncludeBeforeASiteAtTheFirstByte) {
  write("a.c", "assert(a);");
  must("assert-tidy fix");
  EXPECT_EQ(read("a.c"),
            "#include \"checked/checked.h\"\n\nCHECKED_ASSERT(a);");
}

/// Its tokens are not read, so only a compiler can tell what it does.
class Verify : public Sandbox {
protected:
  Result fix(StringRef Body) const {
    write("third_party/dep.h",
          "#include <cassert>\n#ifdef NDEBUG\n#define ONLY_DEBUG(x)\nconstexpr "
          "bool slow = false;\n"
          "struct Dep {};\n#else\n#define ONLY_DEBUG(x) x\nconstexpr bool slow "
          "= true;\n"
          "struct Dep { int age; };\nint audit();\n#endif\n");
    write("a.cpp", ("#include \"third_party/dep.h\"\nint n;\nvoid fine() { "
                    "assert(n > 0); }\n" +
                    Body)
                       .str());
    database({"c++ -DNDEBUG -c a.cpp"});
    Result R = run("assert-tidy fix");
    EXPECT_THAT(read("a.cpp"), HasSubstr("CHECKED_INTERNAL(n > 0)"));
    must("c++ -DNDEBUG -c a.cpp && c++ -c a.cpp");
    EXPECT_THAT(R, exits(1));
    return R;
  }
};

TEST_F(Verify, WithdrawsAnEditThatDoesNotCompile) {
  EXPECT_THAT(fix("void f() { assert(audit()); }").Out,
              HasSubstr("under NDEBUG: use of undeclared identifier 'audit'"));
}

TEST_F(Verify, WithdrawsAnEditThatBreaksAnInstantiation) {
  EXPECT_THAT(fix("template <class T> void f(T t) { assert(t.age); }\nvoid g() "
                  "{ f(Dep()); }")
                  .Out,
              HasSubstr("no member named 'age'"));
}

TEST_F(Verify, WithdrawsAnEditThatBreaksAMacrosUse) {
  EXPECT_THAT(fix("#define NEED(c) assert(c)\nvoid f() { NEED(audit()); }").Out,
              HasSubstr("undeclared identifier 'audit'"));
}

TEST_F(Verify, WithdrawsACheckThatWouldNotRun) {
  Result R = fix(
      "void f() { ONLY_DEBUG(assert(n)); }\nvoid g() { if (slow) assert(n); }");
  EXPECT_EQ(StringRef(R.Out).count("would not run under NDEBUG"), 2U) << R;
}

TEST_F(Verify, SeesWhatOnlyADebugIncludeDeclares) {
  EXPECT_THAT(fix("#ifndef NDEBUG\n#include <bitset>\n#endif\nvoid f() { "
                  "assert(std::bitset<4>(n).any()); }")
                  .Out,
              HasSubstr("does not compile under NDEBUG"));
}

TEST_F(Verify, SeesADefinitionThatAnotherFileDrops) {
  write("other.cpp",
        "#ifndef NDEBUG\nbool balanced() { return true; }\n#endif\n");
  EXPECT_THAT(fix("bool balanced();\nvoid f() { assert(balanced()); }").Out,
              HasSubstr("only in debug code (other.cpp:2)"));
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
  database({"c++ -include vendor/dep.h -c lib/a.cpp"});
  EXPECT_EQ(
      StringRef(run("assert-tidy fix").Out).count("would not run under NDEBUG"),
      2U);
  EXPECT_THAT(read("lib/a.cpp"), Not(HasSubstr("DEP_CHECK")));
}

TEST_F(HouseStyle, CanTurnThrowsOff) {
  write(".clang-tidy", "CheckOptions: {asserts-strippable.Exceptions: false}");
  EXPECT_THAT(must("assert-tidy fix"), HasSubstr("4  never-throwing-check"));
}

class Delivery : public Sandbox {
protected:
  Delivery() {
    write("src/a.cpp", Original);
    database({"c++ -c src/a.cpp"});
  }

  std::string Original = "\xEF\xBB\xBF#include <cassert>\r\n// caf\xE9\r\nvoid "
                         "f(int n) {\r\n\tassert(n /* \xE9 */ > 0);\r\n}";
  std::string Fixed =
      "\xEF\xBB\xBF#include <cassert>\r\n#include <stdexcept>\r\n#include "
      "<string>\r\n// caf\xE9\r\n"
      "void f(int n) {\r\n\tif (!(n /* \xE9 */ > 0)) {\r\n\t\tthrow "
      "std::invalid_argument(\"f: expected n > 0, "
      "got n = \" + std::to_string(n));\r\n\t}\r\n}";
};

TEST_F(Delivery, KeepsBytesModeAndSymlinks) {
  must("mv src/a.cpp ../real.cpp && ln -s ../../real.cpp src/a.cpp && chmod "
       "751 ../real.cpp && assert-tidy fix");
  EXPECT_EQ(read("../real.cpp"), Fixed);
  EXPECT_EQ(must("test -L src/a.cpp && stat -c %a ../real.cpp && ls -A .."),
            "751\nproject\nreal.cpp\n");
}

TEST_F(Delivery, DiffAppliesToTheSameResult) {
  write("src/b.c", "void g(int n) { assert(n); }");
  EXPECT_THAT(run("assert-tidy fix --diff >fix.diff"), exits(1));
  EXPECT_EQ(read("src/a.cpp"), Original);
  must("test ! -e src/checked && patch --binary -p1 <fix.diff && cc -Werror -c "
       "src/b.c");
  EXPECT_EQ(read("src/a.cpp"), Fixed);
}

TEST_F(Delivery, ShardsApplyToTheSameResult) {
  write("src/b.c", "void g(int n) { assert(n); }");
  run("mkdir fixes; for f in a.cpp b.c; do assert-tidy fix src/$f "
      "--export-fixes fixes/$f.yaml; done");
  EXPECT_EQ(read("src/a.cpp"), Original);
  must("clang-apply-replacements fixes && assert-tidy check && cc -Werror -c "
       "src/b.c");
  EXPECT_EQ(read("src/a.cpp"), Fixed);
}

TEST_F(Delivery, LosesNothingWhenTheDiskIsFull) {
  write("src/a.cpp", Original += "// " + std::string(5000, 'x'));
  EXPECT_THAT(run("ulimit -f 4; assert-tidy fix"),
              failsWith("src/a.cpp: File too large"));
  EXPECT_EQ(read("src/a.cpp"), Original);
  EXPECT_EQ(must("ls -A src"), "a.cpp\n");
}

// The program has read the source once it opens the database, here a FIFO.
TEST_F(Delivery, LeavesAFileThatChangedMeanwhile) {
  EXPECT_THAT(run("mkfifo db.json; { echo '// new' >>src/a.cpp; cat "
                  "compile_commands.json; } >db.json &\n"
                  "assert-tidy fix -p db.json"),
              failsWith("src/a.cpp: the file changed meanwhile"));
  EXPECT_EQ(read("src/a.cpp"), Original + "// new\n");
}

TEST_F(Delivery, FormatsOnlyTheLinesItTouches) {
  write(".clang-format", "BasedOnStyle: Google\nInsertBraces: true\n");
  write("src/a.cpp",
        "#include <cassert>\nint   ugly;\nvoid f() noexcept {\n  ugly  =  1;\n"
        "  if (ugly)\n    assert(ugly + 1000000000 > 1000000000 && ugly + "
        "200000000 > 2000000);\n  ugly  =  2;\n}\n");
  must("assert-tidy fix");
  EXPECT_THAT(
      read("src/a.cpp"),
      HasSubstr("int   ugly;\nvoid f() noexcept {\n  ugly  =  1;\n  if (ugly)\n"
                "    CHECKED_ASSERT(ugly + 1000000000 > 1000000000 &&\n"
                "                   ugly + 200000000 > 2000000);\n  ugly  =  "
                "2;\n}\n"));
}

TEST_F(Delivery, ShowsProgressOnlyOnATerminal) {
  EXPECT_THAT(run("assert-tidy fix --dry-run").Err, Not(HasSubstr("Reading")));
  EXPECT_THAT(run("script -qc 'assert-tidy fix --dry-run' /dev/null").Out,
              HasSubstr("#] 1/1"));
}

} // namespace
} // namespace assert_tidy
