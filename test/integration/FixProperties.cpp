// On generated programs: the fixed program compiles, stops in a release build
// on exactly the inputs where the original stopped in a debug build, and is not
// changed by a second fix.
#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

namespace assert_tidy {
namespace {

class ProgramGenerator {
public:
  ProgramGenerator(unsigned Seed, bool IsCxx) : Random(Seed), IsCxx(IsCxx) {}

  /// It prints how each function fares, in a process of its own, on each input.
  std::string program() {
    constexpr int Functions = 24;
    std::string Text = "#include <assert.h>\n#include <stdio.h>\n#include "
                       "<sys/wait.h>\n#include <unistd.h>\n"
                       "#define TWICE(s) do { s; s; } while (0)\n#define "
                       "ABOVE(v, n) assert((v) > (n))\nint ticks;\n"
                       "int tick(void) { return ++ticks; }\n";
    std::string Table;
    for (int I = 0; I < Functions; ++I) {
      std::string Name = "f" + std::to_string(I);
      Text += fill(function(), {{'N', Name},
                                {'B', "int r = a + b;\n" + statement(2) +
                                          statement(2) + "return r;"}}) +
              "\n";
      Table += "case " + std::to_string(I) + ": return " + Name + "(a, b);\n";
    }
    return Text + "int call(int f, int a, int b) { switch (f) {\n" + Table +
           "} return 0; }\n"
           "int main(void) { for (int n = 0; n < " +
           std::to_string(Functions) +
           " * 9; ++n) { int status;\n"
           "if (!fork()) _exit((call(n / 9, n % 3 - 1, n / 3 % 3) + 7 * ticks) "
           "& 63);\n"
           "wait(&status); printf(\"%d \", WIFEXITED(status) ? "
           "WEXITSTATUS(status) : -1); fflush(stdout); } return 0; }\n";
  }

private:
  std::string pick(std::initializer_list<const char *> Choices) {
    return Choices.begin()[Random() % Choices.size()];
  }

  /// Replaces each "$X".
  static std::string fill(StringRef Pattern,
                          const std::map<char, std::string> &Values) {
    std::string Text;
    for (size_t I = 0; I < Pattern.size(); ++I)
      Text += Pattern[I] == '$' ? Values.at(Pattern[++I])
                                : std::string(1, Pattern[I]);
    return Text;
  }

  std::string function() {
    if (!IsCxx)
      return pick({"int $N(int a, int b) { $B }",
                   "static int $N(int a, int b)\n{\n$B\n}"});
    return pick(
        {"int $N(int a, int b) { $B }", "int $N(int a, int b) {\n  $B\n}",
         "static int $N(int a, int b) { $B }",
         "int $N(int a, int b) noexcept { $B }",
         "extern \"C\" int $N(int a, int b) { $B }",
         "template <class T> int $N(T a, int b) { $B }",
         "auto $N = [](int a, int b) { $B };",
         "int $N(int a, int b) { try { $B } catch (...) { return 0; } }",
         ("struct C$N { static int run(int a, int b) { $B } };\nint $N(int a, "
          "int b) { return C$N::run(a, b); }")});
  }

  std::string check() {
    std::string Condition =
        pick({"a >= 0", "b != 2", "a < b || b == 0", "r", "a + 1 && b < 2",
              "tick() < 3", "sizeof(int) > 1", "a ? b : 1", "(r -= 1) != 1",
              "a /* , */ <=\n b", "b % 2 == 0", "r < 9"});
    return fill(
        pick({"assert($C)", "assert($C)", "assert($C && \"50% \\\"of\\\" {}\")",
              "assert (\"first\" && ($C))", "ABOVE(b, -1 + a)"}),
        {{'C', Condition}});
  }

  std::string statement(int Depth) {
    if (!Depth)
      return check() + ";\n";
    return fill(pick({"$A;\n", "$A; // note\n", "$A; r += 2;\n",
                      "if (a) $A; else r++;\n", "if (b) { $S } else $A;\n",
                      "for (int i = 0; i < b; $A, ++i) { $S }\n",
                      "switch (b) { case 1: $A; break; default: { $S } }\n",
                      "r += ($A, 1);\n", "TWICE($A);\n",
                      "if (a > 0 && b > 1) assert(!\"never\");\n"}),
                {{'A', check()}, {'S', statement(Depth - 1)}});
  }

  std::mt19937 Random;
  bool IsCxx;
};

class FixProperty : public Sandbox,
                    public testing::WithParamInterface<unsigned> {};

TEST_P(FixProperty, ReleaseStopsExactlyWhereDebugDid) {
  bool IsCxx = GetParam() % 3;
  std::string File = IsCxx ? "a.cpp" : "a.c",
              Compile = (IsCxx ? "c++ -w " : "cc -w ") + File;
  write(File, ProgramGenerator(GetParam(), IsCxx).program());
  std::string Debug = must(Compile + " && ./a.out");
  ASSERT_THAT(Debug, AllOf(HasSubstr("-1 "), testing::ContainsRegex(" [0-9]")));

  if (GetParam() % 2)
    write(".clang-format", "ColumnLimit: 50");
  database({Compile});
  must("assert-tidy fix --unsafe-fixes");
  std::string Once = read(File);
  EXPECT_EQ(must(Compile + " -DNDEBUG && ./a.out"), Debug) << Once;
  must("assert-tidy fix --unsafe-fixes");
  EXPECT_EQ(read(File), Once);
}

INSTANTIATE_TEST_SUITE_P(Seeds, FixProperty, testing::Range(0U, 12U));

} // namespace
} // namespace assert_tidy
