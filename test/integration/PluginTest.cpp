// What is particular to running inside clang-tidy.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class Plugin : public Sandbox {
protected:
  void writeSharedHeaders() const {
    write("include/lib/api.h",
          "#pragma once\n#include <cassert>\nnamespace lib {\n"
          "inline int half(int n) { assert(n % 2 == 0); return n / 2; }\n"
          "#ifdef WIDE\ninline void wide(int n) { assert(n > 64); }\n#endif\n"
          "inline void sizes() { assert(sizeof(int) >= 2); }\n}\n");
    write("src/both.h", "#pragma once\n#include <assert.h>\nstatic inline void "
                        "both(int n) { assert(n); }\n");
    write("src/a.cpp", "#include \"lib/api.h\"\n#include \"both.h\"\nstruct A "
                       "{ ~A() { lib::half(2); } };\n");
    write("src/b.cpp", "#include \"../include/lib/api.h\"\n");
    write("src/c.c", "#include \"./both.h\"\n");
    write("tests/t.cpp", "#include \"lib/api.h\"\nint main() { "
                         "assert(lib::half(2)); return lib::half(3); }\n");
    must("assert-tidy init");
  }

  void expectHeadersFixedOnce() const {
    std::string Api = read("include/lib/api.h");
    EXPECT_EQ(StringRef(Api).count("checked.h"), 1U) << Api;
    EXPECT_THAT(Api, HasSubstr("CHECKED_ASSERT(n % 2 == 0, n)"));
    EXPECT_THAT(read("tests/t.cpp"), HasSubstr("assert("));
    must("assert-tidy check && cc -c src/c.c && c++ -DWIDE -Iinclude -c "
         "src/a.cpp src/b.cpp\n"
         "c++ -DNDEBUG -Iinclude tests/t.cpp -o t");
    EXPECT_THAT(run("./t").Err, HasSubstr("half: expected n % 2 == 0 (n = 3)"));
  }

  std::vector<std::string> Commands = {"c++ -std=c++14 -Iinclude -c src/a.cpp",
                                       "c++ -std=c++20 -DWIDE -c src/b.cpp",
                                       "cc -c src/c.c",
                                       "c++ -Iinclude -c tests/t.cpp"};
};

TEST_F(Plugin, FixesASharedHeaderThroughRunClangTidy) {
  writeSharedHeaders();
  database(Commands);
  must("run-clang-tidy -quiet -load $PLUGIN -fix");
  expectHeadersFixedOnce();
}

TEST_F(Plugin, FixesASharedHeaderInOneProcess) {
  writeSharedHeaders();
  database(Commands);
  must("tidy --fix src/a.cpp src/b.cpp src/c.c tests/t.cpp");
  expectHeadersFixedOnce();
}

TEST_F(Plugin, AgreesOnAHeaderWhenOneUnitLacksExceptions) {
  writeSharedHeaders();
  Commands[1] = "c++ -fno-exceptions -c src/b.cpp";
  database(Commands);
  must("run-clang-tidy -quiet -load $PLUGIN -fix");
  expectHeadersFixedOnce();
}

TEST_F(Plugin, JudgesAHeaderByItsOwnPathAndConfiguration) {
  write("src/lib.h", "inline void f(int n) { assert(n); }\n");
  write("old/lib.h", "inline void g(int n) { assert(n); }\n");
  write("old/.clang-tidy",
        "CheckOptions: {asserts-strippable.IgnoredMacros: assert}");
  write("../outside.h", "inline void h(int n) { assert(n); }\n");
  write("tests/t.cpp",
        "#include <cassert>\n#include \"../src/lib.h\"\n#include "
        "\"../old/lib.h\"\n"
        "#include \"../../outside.h\"\nvoid t() { assert(0); }\n");
  EXPECT_THAT(run("tidy tests/t.cpp --").sites(),
              ElementsAre("tests/../src/lib.h:1"));
}

TEST_F(Plugin, WithholdsFixesUntilTheRuntimeIsThere) {
  write("a.cpp", "#include <cassert>\nint n;\nvoid f() { assert(n); }\nvoid "
                 "g(int k) { assert(k > 0); }\n");
  EXPECT_THAT(must("tidy --fix a.cpp --"), HasSubstr("run 'assert-tidy init'"));
  EXPECT_THAT(read("a.cpp"), AllOf(HasSubstr("assert(n)"),
                                   HasSubstr("throw std::invalid_argument"),
                                   Not(HasSubstr("checked.h"))));
  must("c++ -c a.cpp");
}

TEST_F(Plugin, OffersOtherRemediesAsNotes) {
  write(".clang-tidy", "Checks: asserts-*");
  write("a.cpp", "#include <cassert>\ntemplate <int N> void f() { assert(N > "
                 "1); }\nint g() { assert(false); return 1; }\n");
  EXPECT_THAT(must("assert-tidy init && tidy a.cpp -- -std=c++17"),
              AllOf(HasSubstr("note: or use static_assert"),
                    HasSubstr("static_assert(N > 1)"),
                    HasSubstr("note: no automatic fix: release builds go on"),
                    HasSubstr("note: use CHECKED_UNREACHABLE")));
}

TEST_F(Plugin, BringsItsIncludeUnderALineFilter) {
  write("a.c", "#include <assert.h>\nvoid f(int n) { assert(n); }\nvoid g(int "
               "n) { assert(n); }\n");
  must(
      R"(assert-tidy init && tidy --fix --line-filter='[{"name":"a.c","lines":[[3,3]]}]' a.c -- && cc -Werror -c a.c)");
  EXPECT_THAT(run("assert-tidy check").sites(), ElementsAre("a.c:4"));
}

TEST_F(Plugin, LeavesAFileThatIsIncludedInsideANamespace) {
  write("part.h", "inline void f(int n) { assert(n); }\n");
  write("a.cpp",
        "#include <cassert>\nnamespace lib {\n#include \"part.h\"\n}\n");
  EXPECT_THAT(must("assert-tidy init && tidy --fix a.cpp -- && c++ -c a.cpp"),
              HasSubstr("included inside a namespace"));
}

TEST_F(Plugin, SeesThatAHeadersFunctionIsDefinedOnlyInDebug) {
  write("heap.h", "#include <cassert>\nbool heap_ok();\ninline void top() { "
                  "assert(heap_ok()); }\n");
  write("heap.cpp",
        "#ifndef NDEBUG\nbool heap_ok() { return true; }\n#endif\n");
  write("use.cpp", "#include \"heap.h\"\n");
  EXPECT_THAT(must("assert-tidy init && tidy use.cpp -- -DNDEBUG"),
              HasSubstr("'heap_ok'"));
}

TEST_F(Plugin, ThrowsOnlyWhereTheLastFixSawEveryCaller) {
  write(".clang-tidy", "Checks: asserts-*");
  write("lib.h", "void open(int n);\nvoid shut(int n);\n");
  write("a.cpp", "#include <cassert>\n#include \"lib.h\"\nvoid open(int n) { "
                 "assert(n > 0); }\nvoid shut(int n) { assert(n > 1); }\n");
  write("b.cpp",
        "#include \"lib.h\"\nstruct File { ~File() { shut(2); } } file;\n");
  database({"c++ -c a.cpp", "c++ -c b.cpp"});
  must("assert-tidy init && cp a.cpp ../a.cpp && tidy --fix a.cpp");
  EXPECT_THAT(read("a.cpp"), HasSubstr("CHECKED_ASSERT(n > 0, n)"));
  run("cp ../a.cpp a.cpp; assert-tidy fix --dry-run; tidy --fix a.cpp");
  EXPECT_THAT(read("a.cpp"), AllOf(HasSubstr("invalid_argument(\"open:"),
                                   HasSubstr("CHECKED_ASSERT(n > 1, n)")));
}

TEST_F(Plugin, ReadsSuppressionsAsClangTidyDoes) {
  // google-runtime-int reports the `long` on each line, under the same
  // comments.
  write("a.cpp", "#include <cassert>\nvoid f(int n) {\n"
                 "{ long a; assert(n); } // @(*)\n"
                 "{ long a; assert(n); } // @( asserts-* , google-* )\n"
                 "{ long a; assert(n); } // @()\n"
                 "{ long a; assert(n); } // @(-asserts-*,-google-*)\n"
                 "{ long a; assert(n); } // @ED\n"
                 "{ long a; assert(n); } // @(unclosed\n"
                 "// @BEGIN(other)\n{ long a; assert(n); }\n// @BEGIN\n{ long "
                 "a; assert(n); }\n// @END\n// @END(other)\n"
                 "/* @NEXTLINE(*-strippable,*-int) */ { long a; assert(n); "
                 "}\n{ long a; assert(n); }\n}\n");
  must("sed -i 's/@/NO''LINT/' a.cpp");
  std::vector<std::string> Theirs =
      run("clang-tidy --checks=-*,google-runtime-int a.cpp --").sites("google");
  EXPECT_EQ(Theirs.size(), 5U);
  EXPECT_EQ(run("assert-tidy check").sites(), Theirs);
  EXPECT_EQ(run("tidy a.cpp --").sites(), Theirs);
}

TEST_F(Plugin, DeclaresItsOptions) {
  write("a.c", "");
  EXPECT_THAT(must("assert-tidy init && clang-tidy --load $PLUGIN "
                   "--verify-config && tidy --dump-config"),
              HasSubstr("asserts-unchecked-launch.CheckMacros"));
}

TEST_F(Plugin, RunsFromCMake) {
  write("src/a.cpp", "#include <cassert>\nvoid f(int n) { assert(n); }\n");
  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(a CXX)\nadd_library(a "
        "src/a.cpp)\n"
        "find_package(AssertTidy REQUIRED)\nassert_tidy(a)\n");
  must("cmake -B build -DCMAKE_PREFIX_PATH=$BUILD && cmake --build build");
  Result R = run("cmake --build build --target a-assert-tidy");
  EXPECT_THAT(R.sites(), ElementsAre("src/a.cpp:2"));
  EXPECT_THAT(R, Not(exits(0)));
  must("assert-tidy fix && cmake --build build --target a-assert-tidy");
}

} // namespace
} // namespace assert_tidy
