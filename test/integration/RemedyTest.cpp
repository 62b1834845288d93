// The remedy table, one snippet a row. Each goes through `fix` and the plugin,
// which must agree, and the result is compiled.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

struct Row {
  const char *Name, *Code;
  /// Part of the fixed code, or after "!" of the reason for leaving it.
  const char *Expected;
  const char *Command = "c++ -std=c++17 -c src/a.cpp";
};

const Row Rows[] = {
    {"CallerGetsAThrow", "void resize(int n) { assert(n > 0); }",
     R"(if (n <= 0) { throw std::invalid_argument("resize: expected n > 0, got n = " + std::to_string(n)); })"},
    {"WhatIsNotExportedIsInternal",
     "__attribute__((visibility(\"default\"))) void api();\nvoid grow(int n) { "
     "assert(n > 0); }",
     "CHECKED_INTERNAL(n > 0)", "c++ -fvisibility=hidden -c src/a.cpp"},
    {"WhatLacksTheExportMacroIsInternal",
     "#define LIB_API\nextern \"C\" { LIB_API void api(); void grow(int n) { "
     "assert(n > 0); } }",
     "CHECKED_ASSERT(n > 0);"},
    {"AMethodThatMustNotBeCalled",
     "struct In { void put() { assert(false); abort(); } };",
     "throw std::logic_error(\"In::put: must not be called\")"},
    {"IndexIsOutOfRange",
     "struct V { int size_; void at(int i) { assert(i < size_); } };",
     "std::out_of_range(\"V::at:"},
    {"MessageIsKept", "void f(double x) { assert(x < 1 && \"a ratio\"); }",
     "if (!(x < 1)) { throw std::invalid_argument(\"f: expected x < 1 (a "
     "ratio)"},
    {"ExceptionsAreOptional",
     "#ifndef LIB_NO_EXCEPTIONS\n#include <new>\n#endif\nvoid f(int n) { "
     "assert(n > 0); }",
     "CHECKED_ARG(n > 0, n)"},
    {"NoElseIsStolen",
     "void f(int n) { if (n % 2) assert(n > 0); else n = 0; }",
     "if (n % 2) CHECKED_ARG(n > 0, n); else"},
    {"UnsafeValuesAreNotRead",
     "void f(int *p, volatile int v, int n) { assert(v && (!p || p[n] > 0)); }",
     "got n = \" + std::to_string(n));"},
    {"SizeIsShown",
     "#include <vector>\nvoid f(const std::vector<int> &v) { assert(v.size() > "
     "2); }",
     "std::to_string(v.size())"},
    {"ValuesInATemplate",
     "struct B { bool operator<(B) const; };\ntemplate <class T> void f(T a, T "
     "b) { assert(a < b); }\ntemplate void f(int, int);\ntemplate void f(B, "
     "B);",
     "CHECKED_ARG(a < b, a, b)"},
    {"MemberPointerIsNotShown",
     "struct B { int n; };\ntemplate <class T> void f(T a, T b) noexcept { "
     "assert(a != b); }\ntemplate void f(int B::*, int B::*);",
     "CHECKED_ASSERT(a != b)"},
    {"NullPointerIsNamed", "void f(int *p) { assert(p); }",
     "f: p must not be null"},
    {"CommentIsTheMessage",
     "void f(int n) noexcept {\nassert(n % 8 == 0); // must be aligned\n}",
     "CHECKED_ASSERT(n % 8 == 0, \"must be aligned\", n);\n"},
    {"DataThroughAParameter",
     "int decode(const char *);\nvoid f(const char *in) { int magic = "
     "decode(in); assert(magic == 7); }",
     "std::invalid_argument"},
    {"DefaultThatACallerReaches",
     "void f(int n) { switch (n) { case 1: break; default: assert(false); "
     "abort(); } }",
     "f: unexpected value, got n"},
    {"WrongState",
     "class C { bool open_; public: void close() { assert(open_); } };",
     "throw std::logic_error"},
    {"FailedAllocation",
     "void f() { void *p = malloc(9); assert(p); free(p); }",
     "CHECKED_ASSERT(p, \"null pointer\")"},
    {"FailedSystemCall",
     "#include <stdio.h>\nvoid f() { [[maybe_unused]] int r = remove(\"x\"); "
     "assert(r == 0); }",
     "throw std::runtime_error"},
    {"NothingOfCxx11InCxx98", "void f(int n) { assert(n > 0); }", "(n <= 0)",
     "c++ -std=c++98 -pedantic -c src/a.cpp"},
    {"OwnedByASmartPointer",
     "#include <memory>\nvoid f(int n) { int *p = new int; "
     "std::unique_ptr<int> own(p); assert(n > 0); }",
     "throw std::invalid_argument"},
    {"DeadCastsGo",
     "void f(int a, int b, int c) noexcept {\n(void)a;\nassert(a < "
     "b);\n(void)b;\n(void)c;\n}",
     "{\nCHECKED_ASSERT(a < b, a, b);\n(void)c;\n}"},
    {"CastBetweenTwoSites",
     "void f(int a) noexcept {\nassert(a < 9);\n(void)a;\nassert(a > 0);\n}",
     "a);\nCHECKED_ASSERT(a > 0"},
    {"StaticIsInternal",
     "[[maybe_unused]] static void f(int n) { assert(n > 0); }",
     "CHECKED_INTERNAL(n > 0)"},
    {"DetailIsInternal",
     "namespace detail { void f(int n) { assert(n > 0); } }",
     "CHECKED_INTERNAL(n > 0)"},
    {"PrivateIsInternal",
     "class C { void f(int n) { assert(n > 0 && \"why\"); } };",
     "CHECKED_INTERNAL(n > 0, \"why\")"},
    {"ChangedParameterIsInternal", "void f(int n) { n /= 2; assert(n < 9); }",
     "CHECKED_INTERNAL(n < 9)"},
    {"PostconditionIsInternal",
     "void get(int *); void f(int *out) { get(out); assert(*out > 0); }",
     "CHECKED_INTERNAL(*out > 0)"},
    {"DetailIsAPrefixToo",
     "namespace detail_io { void f(int n) { assert(n > 0); } }",
     "CHECKED_INTERNAL(n > 0)"},
    {"OverloadedAndIsNotSplit",
     "struct B { bool operator&&(const char *) const { return true; } };\nvoid "
     "f(B b) noexcept { assert(b && \"why\"); }",
     "CHECKED_ASSERT(b && \"why\")"},
    {"ConstantAfterAnEarlyReturn",
     "void f() { if (sizeof(long) < 8) return; assert(sizeof(long) >= 8); }",
     "CHECKED_INTERNAL(sizeof"},
    {"AlwaysTrue", "void f(int n) { switch (n) { default: assert(1); } }",
     "!likely a bug"},
    {"TwinThatInverts",
     "#define CHECK(status) do { if ((status) != 0) exit(1); } while "
     "(0)\n#define DCHECK(c) assert(c)\nvoid f(int n) noexcept { DCHECK(n > "
     "0); }",
     "CHECKED_ASSERT(n > 0"},
    {"FalseIsUnreachable", "void f() { assert(!\"never\"); abort(); }",
     "CHECKED_UNREACHABLE(\"never\")"},
    {"Constant", "void f() { assert(sizeof(int) >= 2 && \"tiny\"); }",
     "static_assert(sizeof(int) >= 2, \"tiny\")"},
    {"ConstantInCxx11", "void f() { assert(sizeof(int) >= 2); }",
     "static_assert(sizeof(int) >= 2, \"sizeof(int) >= 2\")",
     "c++ -std=c++11 -c src/a.cpp"},
    {"ConstantInC11", "void f(void) { assert(sizeof(int) >= 2); }",
     "static_assert(sizeof(int) >= 2, ", "cc -std=c11 -c src/a.c"},
    {"ConstantInC99", "void f(void) { assert(sizeof(int) >= 2); }",
     "CHECKED_ASSERT(sizeof", "cc -std=c99 -c src/a.c"},
    {"ConstantOfOnePlatform",
     "void f() { if (sizeof(void *) >= 2) { assert(sizeof(long) >= 4); } }",
     "CHECKED_INTERNAL(sizeof"},
    {"ConstantOfOneConfiguration",
     "#ifdef SMALL\n#define N 1\n#else\n#define N 2\n#endif\nvoid f() { "
     "assert(N == 2); }",
     "CHECKED_INTERNAL(N"},
    {"ConstantFromCommandLine", "void f() { assert(N == 2); }",
     "CHECKED_INTERNAL(N", "c++ -DN=2 -c src/a.cpp"},
    {"NoExceptions", "void f(int n) { assert(n > 0); }",
     "CHECKED_ASSERT(n > 0, n)", "c++ -fno-exceptions -c src/a.cpp"},
    {"OpenMPWithoutTheFlag",
     "void f(int n) {\n#pragma omp parallel\n{ assert(n > 0); } }",
     "CHECKED_ASSERT(n > 0, n)", "c++ -Wno-unknown-pragmas -c src/a.cpp"},
    {"LockHeld",
     "struct M { void lock(); } m; void f(int n) { m.lock(); assert(n > 0); }",
     "CHECKED_ASSERT(n > 0, n)"},
    {"OtherPlatform",
     "void f([[maybe_unused]] int n) {\n#ifdef _WIN32\nassert(n > "
     "0);\n#endif\n}",
     "CHECKED_ASSERT(n > 0)"},
    {"CommentsSurvive",
     "int n; void f() noexcept { assert(n // one\n && \"two\" /* three */); }",
     "CHECKED_ASSERT(n, // one\n \"two\" /* three */)"},
    {"Twin",
     "#define CHECK_EQ(a, b) if ((a) != (b)) abort()\n#ifdef NDEBUG\n#define "
     "DCHECK_EQ(a, b) "
     "while (false) CHECK_EQ(a, b)\n#else\n#define DCHECK_EQ(a, b) CHECK_EQ(a, "
     "b)\n#endif\n"
     "void f(int n) { DCHECK_EQ(n, 1); }",
     "{ CHECK_EQ(n, 1); }"},
    {"OtherLibrarysMessage",
     "#define BOOST_ASSERT_MSG(c, m) assert((c) && (m))\nint n; void f() "
     "noexcept { "
     "BOOST_ASSERT_MSG(n, \"m\"); }",
     "CHECKED_ASSERT(n, \"m\")"},
    {"NoTwin", "#define DCHECK_EQ(a, b) (void)0\nvoid f() { DCHECK_EQ(1, 1); }",
     "!no always-on form"},
    {"String", "void f() { assert(\"oops\"); }", "!likely a bug"},
    {"Assignment", "int n; void f() { assert(n = 1); }", "!likely a bug"},
    {"ErrorReturn", "int f() { assert(0); return 22; }",
     "!release builds go on"},
    {"SameTestAgain",
     "int f(int *p) { assert(p != NULL); if (!p) return -1; return 0; }",
     "!test the same condition"},
    {"InsideItsOwnHandler",
     "int f(int n) { if (n < 0) { assert(n >= 0); return -1; } return 0; }",
     "!release builds go on"},
    {"AnotherTest",
     "int f(int n) noexcept { assert(n >= 0); if (n == 0) return 1; return 0; "
     "}",
     "CHECKED_ASSERT(n >= 0, n)"},
    {"WalksAContainer",
     "#include <algorithm>\nvoid f([[maybe_unused]] int *p) { "
     "assert(std::is_sorted(p, p + 9)); }",
     "!walks its argument"},
    {"DroppedByAMacro", "#define SKIP(x)\nvoid f() { SKIP(assert(rand())); }",
     "!'SKIP' leaves it out"},
    {"NameOfTheRuntimeIsTaken",
     "#define CHECKED_ARG 1\nvoid f(int n) noexcept { assert(n); }",
     "!defines its own 'CHECKED_ARG'"},
};

class RemedyTable : public Sandbox, public testing::WithParamInterface<Row> {};

TEST_P(RemedyTable, Holds) {
  StringRef Expected = GetParam().Expected, Command = GetParam().Command,
            File = Command.rsplit(' ').second;
  std::string Original =
      std::string("#include <assert.h> /* Stays. */\n#include <stdlib.h>\n") +
      GetParam().Code + "\n";
  write(".clang-tidy", "Checks: asserts-*");
  write(File, Original);
  database({Command.str()});
  must("assert-tidy init");
  Result Plugin = run("tidy --extra-arg=-w --fix " + File);
  std::string ByPlugin = read(File);
  write(File, Original);
  Result Fix = run("assert-tidy fix");
  EXPECT_EQ(read(File), ByPlugin);
  if (Expected.consume_front("!")) {
    EXPECT_EQ(read(File), Original);
    EXPECT_THAT(Fix.Out, HasSubstr(Expected.str()));
    EXPECT_THAT(Plugin.Out, HasSubstr(Expected.str()));
  } else {
    EXPECT_THAT(read(File), HasSubstr(Expected.str()));
    must(Command +
         " -DNDEBUG -Wall -Werror -Wno-unknown-pragmas -fsyntax-only");
  }
}

INSTANTIATE_TEST_SUITE_P(Rows, RemedyTable, testing::ValuesIn(Rows),
                         [](const auto &Info) { return Info.param.Name; });

} // namespace
} // namespace assert_tidy
