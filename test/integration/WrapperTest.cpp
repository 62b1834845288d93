// A project's own wrapper of assert is fixed where it is defined.
#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {
namespace {

const char *const Overridable = R"(#ifndef LIB_ASSERT
#  include <assert.h>
#  define LIB_ASSERT(x) assert(x)
#endif
)";
const char *const EitherOr = R"(#include <assert.h>
#ifdef NDEBUG
#define LIB_ASSERT(x) ((void)0)
#else
#define LIB_ASSERT assert
#endif
)";
const char *const WithOwnHandler = R"(#include <stdlib.h>
#ifdef LIB_CHECKS
#define LIB_ASSERT(x) do { if (!(x)) exit(7); } while (0)
#else
#define LIB_ASSERT(x)
#endif
)";
const char *const Sound = R"(#include "lib.h"
int calls;
void f(int n) {
  LIB_ASSERT(n != 1);
  LIB_ASSERT(n != 2);
  LIB_ASSERT(n != 3);
  LIB_ASSERT(n != 4);
  LIB_ASSERT(n != 5);
}
)";
const char *const Counting = "void g(void) { LIB_ASSERT(++calls); }\n";

class Wrappers : public Sandbox {
protected:
  void project(StringRef Header, const Twine &Code) const {
    write("src/lib.h", Header);
    write("src/other.h", "");
    write("src/lib.c", Code.str());
    write("CMakeLists.txt", "target_compile_definitions(lib PUBLIC "
                            "$<$<CONFIG:Debug>:LIB_CHECKS>)\n");
    write("../main.c", "extern int calls;\nvoid f(int), g(void) "
                       "__attribute__((weak));\nint main(int n, char **v) { "
                       "(void)v; f(n - 1); if (g) g(); return calls; }\n");
    database({"cc -DNDEBUG -c src/lib.c"});
    must("assert-tidy init && git add -A && git commit -qm before");
  }
  /// Exits with the number of side effects. With an argument, a check fails.
  Result program(const Twine &Flags, StringRef Argument = "") const {
    return run("cc -Wall -Werror " + Flags +
               " src/lib.c ../main.c -o ../a && ../a " + Argument);
  }
};

TEST_F(Wrappers, ChangesTheDefinitionAlone) {
  for (const char *Header : {Overridable, EitherOr, WithOwnHandler}) {
    SCOPED_TRACE(Header);
    must("rm -rf .clang-tidy src");
    project(Header, Sound);
    EXPECT_THAT(must("assert-tidy fix && assert-tidy check"),
                HasSubstr("5  wrapper"));
    EXPECT_EQ(read("src/lib.c"), Sound);
    EXPECT_THAT(program("-DNDEBUG"), exits(0));
    EXPECT_THAT(program("-DNDEBUG", "bad").Err,
                HasSubstr("lib.c:4: f: expected n != 1"));
    EXPECT_THAT(run("assert-tidy check").Err, Not(HasSubstr("macros too")));
  }
  EXPECT_THAT(program("-DLIB_CHECKS", "bad"), exits(7));
}

TEST_F(Wrappers, InitKnowsOneByWhatItExpandsTo) {
  write("a.h", "#include <assert.h>\n#define _need(a) assert((a))\n#ifndef "
               "NDEBUG\n#define B_ASSERT(c) ((void)((!!(c)) || (stop(#c), "
               "0)))\n#else\n#define B_ASSERT(...) ((void)0)\n#endif\n");
  must("assert-tidy init");
  EXPECT_THAT(read(".clang-tidy"), HasSubstr("'B_ASSERT; _need'"));
}

TEST_F(Wrappers, ReadsOneThatAReleaseOptionTurnsOff) {
  project("#include <stdlib.h>\n#ifdef LIB_NO_CHECKS\n#define LIB_ASSERT(x) "
          "((void)0)\n#else\n#define LIB_ASSERT(x) ((x) ? (void)0 : "
          "abort())\n#endif\n",
          Sound);
  write("CMakeLists.txt",
        "add_compile_definitions($<$<NOT:$<CONFIG:Debug>>:LIB_NO_CHECKS>)\n");
  database({"cc -DNDEBUG -DLIB_NO_CHECKS -c src/lib.c"});
  must("assert-tidy fix");
  EXPECT_THAT(program("-DNDEBUG -DLIB_NO_CHECKS", "bad").Err,
              HasSubstr("n != 1"));
}

TEST_F(Wrappers, MergesTwoArmsThatWouldBeTheSame) {
  project(EitherOr, Sound);
  must("assert-tidy fix");
  EXPECT_THAT(read("src/lib.h"),
              AllOf(HasSubstr("#define LIB_ASSERT(x) CHECKED_ASSERT(x)\n"),
                    Not(HasSubstr("NDEBUG"))));
}

TEST_F(Wrappers, KeepsTheFewUnsafeUsesDebugOnly) {
  for (const char *Header : {Overridable, EitherOr, WithOwnHandler}) {
    SCOPED_TRACE(Header);
    must("rm -rf .clang-tidy src");
    project(Header, Twine(Sound) + Counting);
    EXPECT_THAT(run("assert-tidy fix").sites(), ElementsAre("src/lib.c:10"));
    EXPECT_EQ(read("src/lib.c"),
              std::string(Sound) +
                  "void g(void) { LIB_ASSERT_DEBUG_ONLY(++calls); }\n");
    EXPECT_THAT(program("-DNDEBUG"), exits(0));
    EXPECT_THAT(program("-DLIB_CHECKS"), exits(1));
    EXPECT_THAT(program("-DNDEBUG", "bad").Err, HasSubstr("n != 1"));
    EXPECT_THAT(run("assert-tidy check").sites(), ElementsAre("src/lib.c:10"));
    EXPECT_THAT(run("assert-tidy fix").Out, HasSubstr("Fixed 0 of 1"));
  }
}

TEST_F(Wrappers, UndefinesTheDebugOnlyFormWithTheWrapper) {
  project(Overridable, Twine(Sound) + Counting + "#undef LIB_ASSERT\n");
  run("assert-tidy fix");
  EXPECT_THAT(
      read("src/lib.c"),
      testing::EndsWith("#undef LIB_ASSERT\n#undef LIB_ASSERT_DEBUG_ONLY\n"));
}

TEST_F(Wrappers, KeepsTheUsersOverrideForEveryUse) {
  project(Overridable, Twine(Sound) + Counting);
  run("assert-tidy fix");
  EXPECT_THAT(program("-DNDEBUG '-DLIB_ASSERT(c)=(void)(c)'", "bad"), exits(1));
}

TEST_F(Wrappers, RewritesNoUseThatAUserCouldOverride) {
  project(Overridable, Sound);
  EXPECT_THAT(run("assert-tidy fix src/lib.c").Out,
              HasSubstr("users may define 'LIB_ASSERT' themselves"));
  run("tidy -p . --extra-arg=-UNDEBUG --fix src/lib.c");
  must("git diff --exit-code");
}

TEST_F(Wrappers, LeavesSuppressedUsesAsTheyRan) {
  project(Overridable,
          Twine(Sound) + "void g(void) { LIB_ASSERT(calls); } // NOLINT\n");
  must("assert-tidy baseline && assert-tidy fix && git diff --exit-code && rm "
       ".assert-tidy-baseline && assert-tidy fix");
  EXPECT_THAT(program("-DNDEBUG"), exits(0));
}

TEST_F(Wrappers, TakesAUseThatFailsTheTestsOutAlone) {
  project(Overridable, Twine(Sound) + "void g(void) { LIB_ASSERT(calls); }\n");
  run("assert-tidy fix --test 'cc -DNDEBUG src/lib.c ../main.c -o ../a && "
      "../a'");
  EXPECT_THAT(read("src/lib.c"), HasSubstr("LIB_ASSERT_DEBUG_ONLY(calls)"));
  EXPECT_THAT(program("-DNDEBUG", "bad").Err, HasSubstr("n != 1"));
  EXPECT_THAT(read(".clang-tidy"),
              HasSubstr("LIB_ASSERT_DEBUG_ONLY=LIB_ASSERT"));
}

TEST_F(Wrappers, IsNotHeldBackByATestThatOverridesIt) {
  project(Overridable, Sound);
  write("tests/t.c",
        "#define LIB_ASSERT(x) if (!(x)) ++calls\n#include \"../src/lib.c\"\n");
  database({"cc -DNDEBUG -c src/lib.c", "cc -DNDEBUG -c tests/t.c"});
  EXPECT_THAT(must("assert-tidy fix"), HasSubstr("5  wrapper"));
}

TEST_F(Wrappers, StaysOffIfATestWouldNotCompile) {
  write("tests/t.c", "#include \"../src/lib.h\"\n#ifndef NDEBUG\nint "
                     "seen;\n#endif\nvoid t(void) { LIB_ASSERT(seen); }\n");
  project(Overridable, Sound);
  database({"cc -DNDEBUG -c src/lib.c", "cc -DNDEBUG -c tests/t.c"});
  EXPECT_THAT(run("assert-tidy fix").Out, HasSubstr("5  does-not-compile"));
  must("git diff --exit-code src .clang-tidy");
}

TEST_F(Wrappers, ThePatchHoldsTheConfigurationAndKeepsCrlf) {
  project(llvm::join(llvm::split(StringRef(Overridable).rtrim(), '\n'), "\r\n"),
          Twine(Sound) + Counting);
  run("assert-tidy fix --diff >../fix.diff");
  must("patch --binary -p1 <../fix.diff && ! grep -v $'\\r$' src/lib.h");
  EXPECT_THAT(run("assert-tidy check").sites(), ElementsAre("src/lib.c:10"));
  EXPECT_THAT(program("-DNDEBUG"), exits(0));
}

TEST_F(Wrappers, CheckSaysWhenOneHidesAsserts) {
  for (const char *Header : {Overridable, EitherOr, WithOwnHandler}) {
    write("lib.h", Header);
    EXPECT_THAT(run("assert-tidy check").Err,
                HasSubstr("were not checked: LIB_ASSERT."));
  }
  write(".clang-tidy",
        "CheckOptions: {asserts-strippable.IgnoredMacros: LIB_ASSERT}");
  EXPECT_THAT(run("assert-tidy check").Err, Not(HasSubstr("macros too")));
}

TEST_F(Wrappers, LeavesTheProjectsOwnAssertWithoutInit) {
  write("own.c", "#include <stdlib.h>\n#define assert(c) do { if (!(c)) "
                 "exit(7); } while (0)\nvoid f(int n) { assert(n); }\n");
  write("usual.c", "#include <assert.h>\nvoid g(int n) { assert(n); }\n");
  database({"cc -DNDEBUG -c own.c", "cc -DNDEBUG -c usual.c"});
  Result R = run("assert-tidy fix");
  EXPECT_THAT(R.sites(), ElementsAre("own.c:3"));
  EXPECT_THAT(R.Out, HasSubstr("1  already-on"));
}

} // namespace
} // namespace assert_tidy
