// What a check costs: profiles, budgets, hot code and side effects.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class Budget : public Sandbox {
protected:
  Budget() {
    write("CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.20)\nproject(a C)\n"
          "add_executable(t src/a.c tests/t.c)\n"
          "enable_testing()\nadd_test(t t)\n");
    write("src/a.c", R"(#include <assert.h>
static int at(const int *v, int i) {
  assert(i < 100000);
  return v[i % 4];
}
int sum(const int *v, int n) {
  int total = 0;
  assert(n >= 0);
  for (int i = 0; i < n; i++)
    total += at(v, i);
  return total;
}
int mix(int n) {
  assert(n != 7);
  for (int i = 0; i < 100000; i++)
    n = (n * 3 + i) % 1000;
  return n;
}
)");
    write("tests/t.c", "int sum(const int *, int), mix(int), v[4];\n"
                       "int main(int n, char **a) { return n > 1 ? sum(v, 1) + "
                       "!mix(1) * 0 : sum(v, 99999); }\n");
    database({"cc -O2 -DNDEBUG -c src/a.c"});
  }

  bool isKept(StringRef Condition) const {
    return StringRef(read("src/a.c")).contains((" assert(" + Condition).str());
  }
};

TEST_F(Budget, KeepsTheHotAssertAndRevisitsItWithANewProfile) {
  EXPECT_THAT(
      must("assert-tidy profile && assert-tidy fix --profile assert-tidy.lcov"),
      AllOf(testing::ContainsRegex("99,999 runs +kept +src/a.c:3"),
            HasSubstr("never ran them:\n  src/a.c:14"),
            HasSubstr("for a budget of 1.0%")));
  EXPECT_TRUE(isKept("i <"));
  EXPECT_FALSE(isKept("n >="));
  EXPECT_THAT(read("src/a.c"), HasSubstr("% of the run"));
  must("assert-tidy check --unused-nolint --require-reason");

  EXPECT_THAT(run("assert-tidy fix --profile assert-tidy.lcov"),
              failsWith("stale"));
  must("assert-tidy profile --run './t other' -o new.lcov && "
       "assert-tidy fix --profile new.lcov && cc -Werror -c src/a.c");
  EXPECT_FALSE(isKept("i <"));
  EXPECT_THAT(read("src/a.c"), Not(HasSubstr("of the run")));
}

TEST_F(Budget, AddsProfilesUpAndSpendsALargerBudget) {
  EXPECT_THAT(must("assert-tidy profile -o a && assert-tidy fix --profile a "
                   "--profile a --budget 100"),
              testing::ContainsRegex("199,998 runs +converted"));
  EXPECT_FALSE(isKept("i <"));
}

TEST_F(Budget, ProfilesAProjectThatPrefersClang) {
  EXPECT_THAT(must("CC=clang assert-tidy profile && assert-tidy fix --profile "
                   "assert-tidy.lcov"),
              testing::ContainsRegex("99,999 runs +kept"));
}

TEST_F(Budget, NamesWhatIsWrongWithAProfile) {
  std::string Before = read("src/a.c");
  for (auto [Text, Cause] :
       {std::pair("", "it is empty"),
        {"<html>\n", "line 1: this is no line of an lcov tracefile"},
        {"SF:src/a.c\nDA:4,x\n", "line 2: expected 'DA:LINE,COUNT'"},
        {"SF:src/a.c\nDA:4,1\n", "cut short"},
        {"SF:src/a.c\nDA:4,0\nend_of_record\n", "no line of the library ran"},
        {"SF:src/a.c\nDA:99,1\nend_of_record\n", "stale"},
        {"SF:src/a.c\nDA:4,9\nend_of_record\n", "no count for any assert"},
        {"SF:b.c\nDA:1,1\nend_of_record\n", "none of its files"}}) {
    write("p", Text);
    EXPECT_THAT(run("assert-tidy fix --profile p"), failsWith(Cause));
  }
  EXPECT_THAT(run("assert-tidy fix --budget 2"), failsWith("needs --profile"));
  EXPECT_EQ(read("src/a.c"), Before);
}

TEST_F(Budget, WithNoProfileHotFollowsCalls) {
  EXPECT_THAT(run("assert-tidy fix --dry-run").Out,
              HasSubstr("that loops call: 1. --profile"));
  EXPECT_THAT(run("assert-tidy fix --skip-loops").Out,
              HasSubstr("--skip-loops leaves it out"));
  EXPECT_TRUE(isKept("i <"));
  EXPECT_FALSE(isKept("n >="));
}

TEST_F(Budget, NothingBuriesASideEffect) {
  write("src/a.c", "#include <assert.h>\nstatic int used;\n"
                   "static int take(void) { return ++used; }\n"
                   "int f(int n) {\n  while (n--)\n    assert(take());\n"
                   "  assert(++n);\n  return used + n;\n}\n");
  EXPECT_THAT(run("assert-tidy check").Out, HasSubstr("side effect"));
  EXPECT_THAT(run("tidy -checks='asserts-*' src/a.c --").Out,
              HasSubstr("side effect"));
  for (StringRef Command :
       {"fix --skip-loops", "check --add-nolint=hot", "baseline", "check"})
    EXPECT_THAT(run("assert-tidy " + Command).sites(),
                ElementsAre("src/a.c:6", "src/a.c:7"))
        << Command.str();

  write(".assert-tidy-baseline",
        "# assert-tidy baseline, format 1\n"
        "src/a.c\tassert(++n)\nsrc/a.c\tassert(take())\n");
  must("assert-tidy baseline && assert-tidy check");
}

} // namespace
} // namespace assert_tidy
