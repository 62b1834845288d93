// `assert-tidy fix` keeps only the edits that the project's own compiler, and
// its tests, accept.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class Verify : public Sandbox {
protected:
  /// Fixes, and then builds as the database says. One sound site must be
  /// converted whatever happens to the others.
  Result fix(std::vector<std::string> Commands) const {
    write("src/sound.c",
          "#include <assert.h>\nvoid sound(int n) { assert(n); }\n");
    Commands.emplace_back("cc -DNDEBUG -c src/sound.c");
    database(Commands);
    Result R = run("assert-tidy fix");
    EXPECT_THAT(read("src/sound.c"), HasSubstr("CHECKED_ASSERT(n")) << R;
    for (const std::string &Command : Commands)
      must(Command + " -fsyntax-only");
    return R;
  }
};

TEST_F(Verify, WithdrawsOnlyTheEditThatAddsAWarning) {
  write("src/a.cpp", "#include <cassert>\nvoid f(int i, unsigned n) noexcept "
                     "{\nassert(i < n);\nassert(n);\n}\n");
  Result R = fix({"g++ -Wall -Werror -DNDEBUG -c src/a.cpp"});
  EXPECT_THAT(R.sites(), ElementsAre("src/a.cpp:5"));
  EXPECT_THAT(R.Out, HasSubstr("-Werror=sign-compare"));
}

TEST_F(Verify, AddsNoWarningAboutAnAddress) {
  write("src/a.cpp", "#include <cassert>\nstruct Key { char text[4]; };\nvoid "
                     "f(const Key &k) { assert(k.text != nullptr); }\n");
  fix({"g++ -Wall -Werror -DNDEBUG -c src/a.cpp"});
}

TEST_F(Verify, CountsAWarningThatDoesNotStopTheBuild) {
  write("src/a.c",
        "#include <assert.h>\nvoid f(int i, unsigned n) { assert(i < n); }\n");
  EXPECT_THAT(fix({"gcc -Wsign-compare -DNDEBUG -c src/a.c"}).Out,
              HasSubstr("the fix adds a warning"));
}

TEST_F(Verify, DoesNotBlameAnEditForAnOldWarning) {
  write("src/a.c",
        "#include <assert.h>\nvoid f(int n) { int idle; assert(n); }\n");
  EXPECT_THAT(fix({"gcc -Wall -DNDEBUG -c src/a.c"}), exits(0));
}

TEST_F(Verify, CompilesEachUnitThatInstantiatesATemplate) {
  write("src/t.h", "#include <cassert>\ntemplate <class T> void use(T t) { "
                   "assert(t > 0); }\n");
  write("src/a.cpp", "#include \"t.h\"\nvoid a() { use(1); }\n");
  write("tests/b.cpp", "#include \"../src/t.h\"\nstruct Opaque {};\nvoid b() { "
                       "use(Opaque()); }\n");
  EXPECT_THAT(
      fix({"c++ -DNDEBUG -c src/a.cpp", "c++ -DNDEBUG -c tests/b.cpp"}).sites(),
      ElementsAre("src/t.h:2"));
}

TEST_F(Verify, SeesAnIncluderInsideANamespace) {
  write("src/t.h", "#include <cassert>\ninline void f(int n) { assert(n); }\n");
  write("src/a.cpp", "#include \"t.h\"\n");
  write("src/b.cpp",
        "#include <cassert>\nnamespace simd {\n#include \"t.h\"\n}\n");
  EXPECT_THAT(fix({"c++ -c src/a.cpp", "c++ -c src/b.cpp"}).Out,
              HasSubstr("included inside a namespace"));
}

TEST_F(Verify, IsNotFooledByAPrecompiledHeader) {
  write("src/debug.h", "#ifndef NDEBUG\n#include <stdlib.h>\n#endif\n");
  for (std::string Name : {"a", "b", "c"})
    write("src/" + Name + ".cpp",
          "#include <assert.h>\n#include \"debug.h\"\nvoid " + Name +
              "(int n) { assert(abs(n) < 8); }\n");
  EXPECT_EQ(fix({"c++ -DNDEBUG -c src/a.cpp", "c++ -DNDEBUG -c src/b.cpp",
                 "c++ -DNDEBUG -c src/c.cpp"})
                .sites()
                .size(),
            3U);
}

TEST_F(Verify, MakesNoTrigraph) {
  write(
      "src/a.cpp",
      "#include <cassert>\nvoid f(int n) { assert(n > 0 && \"empty??\"); }\n");
  EXPECT_THAT(fix({"g++ -Wall -Werror -DNDEBUG -c src/a.cpp"}), exits(0));
}

TEST_F(Verify, LeavesAWrapperThatIsUsedWithoutASemicolon) {
  write(".clang-tidy", "CheckOptions: {asserts-strippable.ExtraMacros: NEED}");
  write("src/a.c",
        "#include <assert.h>\n#ifdef NDEBUG\n#define NEED(c) "
        "{}\n#else\n#define NEED(c) { assert(c); }\n#endif\n"
        "#ifdef _WIN32\nvoid f(int n) { NEED(n) { ++n; } }\n#endif\n");
  fix({"cc -DNDEBUG -c src/a.c"});
  must("cc -DNDEBUG -D_WIN32 -c src/a.c");
}

TEST_F(Verify, HonoursTheOldestDeclaredStandard) {
  write("CMakeLists.txt", "add_library(a src/a.cpp)\ntarget_compile_features(a "
                          "PUBLIC cxx_std_11)\n");
  write("src/a.cpp",
        "#include <cassert>\nvoid f() { assert(sizeof(char) == 1); }\n");
  EXPECT_THAT(fix({"c++ -std=c++20 -c src/a.cpp"}), exits(0));
  must("c++ -std=c++11 -pedantic-errors -c src/a.cpp");
}

TEST_F(Verify, WritesNothingIntoTheProjectOnADryRun) {
  write("a.c", "#include <assert.h>\nvoid f(int n) { assert(n); }\n");
  database({"gcc -Wp,-MMD,a.d -MD -MF b.d -Werror --coverage -save-temps -o "
            "a.o -c a.c"});
  std::string Before = must("ls -A");
  EXPECT_THAT(run("assert-tidy fix --dry-run").Out,
              HasSubstr("Would fix 1 of 1"));
  EXPECT_EQ(must("ls -A"), Before);
}

TEST_F(Verify, SaysWhenClangStandsInForAMissingCompiler) {
  write("a.c", "#include <arm_neon.h>\n#include <assert.h>\nfloat32x4_t "
               "f(float *p) { assert(p); return vld1q_f32(p); }\n");
  write("third_party/assert.h",
        "#define assert(c) ((c) ? (void)0 : __builtin_trap())\n");
  write("third_party/stdio.h", "");
  write(".clang-tidy", "CheckOptions: {asserts-strippable.AssertMacro: NEED, "
                       "asserts-strippable.MacroHeader: need.h}");
  write("need.h", "#define NEED(c) ((c) ? (void)0 : __builtin_trap())\n");
  database({"aarch64-none-elf-gcc -ffreestanding -isystem third_party -c a.c"});
  Result R = run("assert-tidy fix");
  EXPECT_THAT(R.Err, HasSubstr("'aarch64-none-elf-gcc' is not installed"));
  EXPECT_THAT(read("a.c"), HasSubstr("NEED(p)")) << R;
}

class UserTests : public Sandbox {
protected:
  UserTests() {
    write("a.c", "#include <assert.h>\nint f(int n) {\n  assert(n > 0);\n  "
                 "assert(n < 5);\n  assert(n != 3);\n  return 0;\n}\n");
    write("tests/t.c", "int f(int);\nint main(void) { return f(7); }\n");
    database({"cc -DNDEBUG -c a.c"});
  }

  Result fix(StringRef Then) const {
    return run("assert-tidy fix --test 'cc -DNDEBUG a.c tests/t.c && " + Then +
               "'");
  }
  void expectOnlyTheWrongAssertLeft(const Result &R) const {
    EXPECT_THAT(R.Out, HasSubstr("the test command fails with its fix"));
    EXPECT_THAT(read("a.c"), HasSubstr("CHECKED_ASSERT(n > 0, n);\n  assert(n "
                                       "< 5);\n  CHECKED_ASSERT(n != 3, n);"));
  }
};

TEST_F(UserTests, WithdrawTheCheckThatTheyName) {
  Result R = fix("./a.out");
  expectOnlyTheWrongAssertLeft(R);
  EXPECT_EQ(StringRef(R.Err).count("Running the test command"), 2U);
}

TEST_F(UserTests, AreBisectedIfTheyNameNone) {
  expectOnlyTheWrongAssertLeft(fix("./a.out 2>/dev/null"));
}

TEST_F(UserTests, ThatFailAnywayAreAnError) {
  EXPECT_THAT(fix("false"), failsWith("fails without the fixes too"));
  EXPECT_THAT(run("assert-tidy check"), exits(0));
}

} // namespace
} // namespace assert_tidy
