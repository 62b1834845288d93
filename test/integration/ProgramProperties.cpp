// On generated programs of several files, with debug-only state, fallbacks,
// locks and callbacks: a default fix changes no correct run, and neither the
// speed-ups nor the named paths change the fix.
#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

namespace assert_tidy {
namespace {

/// "$" stands for the feature's number, "@c" for a condition on `a`, and "@x"
/// for its negation. `run$` is the entry point.
struct Feature {
  const char *Header, *Here, *Elsewhere;
  /// Release code copes with every failure of its asserts.
  bool IsHandled = false;
};

const Feature Features[] = {
    {"", "int run$(int a) { assert(@c); return a * 2; }", ""},
    {"int step$(int a);", "int run$(int a) { return step$(a) + 1; }",
     "int step$(int a) { assert(@c); return a; }"},
    // State that only debug builds keep.
    {"extern int seen$; void note$();",
     "int run$(int a) { note$(); assert(seen$ > 0); return a; }",
     "int seen$;\nvoid note$() {\n#ifndef NDEBUG\n++seen$;\n#endif\n}"},
    {"extern int seen$; void note$(); bool noted$();",
     "int run$(int a) { note$(); assert(noted$()); return a; }",
     "int seen$;\nvoid note$() { if (debugging) seen$ = 1; }\nbool noted$() { "
     "return seen$; }"},
    {"void bump$(int *p);",
     "int run$(int a) { int n = 0;\n#ifndef "
     "NDEBUG\nbump$(&n);\n#endif\nassert(n == 1); return a; }",
     "void bump$(int *p) { ++*p; }"},
    {"struct S$ { int tag = 0; S$(); };",
     "int run$(int a) { S$ s; assert(s.tag == 7); return a; }",
     "S$::S$() { IF_DEBUG(tag = 7); }"},
    {"bool valid$(int a);", "int run$(int a) { assert(valid$(a)); return a; }",
     "#ifndef NDEBUG\nbool valid$(int a) { return @c; }\n#endif"},
    {"template <class T> struct Box$ { T v{}; void put() { v.push_back('x'); } "
     "bool any() const { return !v.empty(); } };",
     "int run$(int a) { Box$<std::string> b; IF_DEBUG(b.put()); "
     "assert(b.any()); return a; }",
     ""},
    // Side effects, which release builds skip.
    {"extern int count$; int next$();",
     "int run$(int a) { assert(next$() > 0); return a + count$; }",
     "int count$;\nint next$() { return ++count$; }"},
    // Fallbacks.
    {"", "int run$(int a) { assert(@c); if (@x) return -1; return a; }", "",
     true},
    {"", "int run$(int a) { int r = -1; assert(@c); if (@c) r = a; return r; }",
     "", true},
    {"", "int run$(int a) { assert(@c); GIVE_UP_IF(@x); return a; }", "", true},
    {"", "int run$(int a) { if (@x) { assert(false); return -1; } return a; }",
     "", true},
    {"", "int run$(int a) { assert(@c); return @c ? a : -1; }", "", true},
    {"int guarded$(int a);",
     "int run$(int a) { assert(a >= 0); return guarded$(a); }",
     "int guarded$(int a) { if (a < 0) return -1; return a; }", true},
    // Places that an exception must not leave.
    {"int step$(int a);",
     "int run$(int a) { take(); int r = step$(a); give(); return r; }",
     "int step$(int a) { assert(@c); return a; }"},
    {"int step$(int a);", "int run$(int a) { return c_apply(step$, a); }",
     "int step$(int a) { assert(@c); return a; }"},
    {"int step$(int a);",
     "int run$(int a) { try { return step$(a); } catch (...) { return 0; } }",
     "int step$(int a) { assert(@c); return a; }"},
};

constexpr int Inputs = 4, Files = 3;

class ProgramProperty : public Sandbox,
                        public testing::WithParamInterface<unsigned> {
protected:
  void SetUp() override {
    std::mt19937 Random(GetParam());
    std::string Header = R"(#pragma once
#include <assert.h>
#include <pthread.h>
#include <string>
#ifdef NDEBUG
constexpr bool debugging = false;
#define IF_DEBUG(s)
#else
constexpr bool debugging = true;
#define IF_DEBUG(s) s
#endif
#define GIVE_UP_IF(c) do { if (c) return -1; } while (0)
extern pthread_mutex_t guard;
inline void take() { pthread_mutex_lock(&guard); }
inline void give() { pthread_mutex_unlock(&guard); }
extern "C" int c_apply(int (*)(int), int);
)",
                Table;
    std::array<std::string, Files> Sources;
    Sources.fill("#include \"lib.h\"\n");
    Sources[0] += "pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;\n";
    for (size_t I = 0; I < 2 * std::size(Features); ++I) {
      const Feature &F = Features[I < 2 ? I : Random() % std::size(Features)];
      const std::pair<const char *, const char *> Conditions[] = {
          {"a >= 0", "a < 0"},
          {"a != 1", "a == 1"},
          {"a < 2", "!(a < 2)"},
          {"a", "a == 0"},
          {"a > -1 && a < 2", "a >= 2 || a < 0"}};
      auto Condition = Conditions[Random() % std::size(Conditions)];
      auto Fill = [&](StringRef Pattern) {
        std::string Text;
        for (size_t At = 0; At < Pattern.size(); ++At)
          if (Pattern[At] == '@')
            Text += Pattern[++At] == 'c' ? Condition.first : Condition.second;
          else
            Text += Pattern[At] == '$' ? std::to_string(I)
                                       : std::string(1, Pattern[At]);
        return Text + "\n";
      };
      Header += Fill(F.Header) + Fill("int run$(int a);");
      Sources[Random() % Files] += Fill(F.Here);
      Sources[Random() % Files] += Fill(F.Elsewhere);
      Table += Fill("run$,");
      IsHandled.push_back(F.IsHandled);
    }
    write("include/lib.h", Header);
    std::vector<std::string> Commands = {"cc -DNDEBUG -c src/apply.c"};
    for (auto [I, Text] : llvm::enumerate(Sources)) {
      std::string Path = "src/part" + std::to_string(I) + ".cpp";
      write(Path, Text);
      Commands.push_back("c++ -DNDEBUG -Iinclude -c " + Path);
    }
    database(Commands);
    write("src/apply.c", "int c_depth;\nint c_apply(int (*f)(int), int a) { "
                         "++c_depth; a = f(a); --c_depth; return a; }\n");
    write("tests/main.cpp",
          "#include \"lib.h\"\n#include <stdio.h>\n#include "
          "<sys/wait.h>\n#include <unistd.h>\n"
          "extern \"C\" int c_depth;\nint (*const table[])(int) = {" +
              Table + R"(};
int main() {
  for (auto run : table)
    for (int a = -1; a < )" +
              std::to_string(Inputs - 1) + R"(; ++a) {
      int status;
      if (!fork()) {
        try { printf("%d\n", run(a)); }
        catch (...) { puts(c_depth || pthread_mutex_trylock(&guard) ? "stuck" : "stopped"); }
        fflush(stdout);
        _exit(0);
      }
      wait(&status);
      if (status) { puts("stopped"); fflush(stdout); }
    }
})");
  }

  /// One line for each feature and input.
  std::vector<std::string> outcomes(StringRef Mode) const {
    std::string Out = must("cc -c src/apply.c && c++ -w -Iinclude " + Mode +
                           " src/*.cpp tests/main.cpp apply.o && ./a.out");
    std::vector<std::string> Lines;
    for (StringRef Line : llvm::split(StringRef(Out).rtrim(), '\n'))
      Lines.push_back(Line.str());
    return Lines;
  }

  std::vector<bool> IsHandled;
};

TEST_P(ProgramProperty, NoCorrectRunChanges) {
  std::vector<std::string> Debug = outcomes(""), Before = outcomes("-DNDEBUG");
  std::string Diff = run("assert-tidy fix --diff; assert-tidy fix >&2").Out;
  std::vector<std::string> After = outcomes("-DNDEBUG");
  ASSERT_EQ(After.size(), IsHandled.size() * Inputs);
  for (size_t I = 0; I < After.size(); ++I)
    if (Debug[I] != "stopped" || IsHandled[I / Inputs])
      EXPECT_EQ(After[I], Before[I]) << "run" << I / Inputs << '\n' << Diff;
    else
      EXPECT_THAT(After[I], testing::AnyOf("stopped", Before[I]))
          << "run" << I / Inputs << '\n'
          << Diff;
  // The first two features have nothing to fear.
  EXPECT_TRUE(
      std::equal(After.begin(), After.begin() + 2L * Inputs, Debug.begin()))
      << Diff;
}

TEST_P(ProgramProperty, TheResultIsTheSameHoweverItIsReached) {
  auto Sites = [&](const Twine &Options) {
    llvm::json::Value Found =
        run("assert-tidy fix --dry-run --output-format json " + Options).json();
    return std::move(*Found.getAsArray());
  };
  llvm::json::Array Cold = Sites("");
  ASSERT_GT(Cold.size(), std::size(Features));
  for (StringRef Options :
       {"", "--without=cache", "--without=cache,preambles",
        "--without=cache,shared-bodies", "--without=cache,directives",
        "--without=cache -j1"})
    EXPECT_TRUE(Sites(Options) == Cold) << Options.str();
  llvm::json::Array Pieces;
  for (int I = 0; I < Files; ++I)
    for (llvm::json::Value &Site :
         Sites((I % 2 ? "--without=cache src/part" : "src/part") + Twine(I) +
               ".cpp"))
      Pieces.push_back(std::move(Site));
  EXPECT_TRUE(Pieces == Cold);
}

INSTANTIATE_TEST_SUITE_P(Seeds, ProgramProperty, testing::Range(0U, 8U));

} // namespace
} // namespace assert_tidy
