// Fixes that fail as the project itself does: by its results, or by the checks
// of the library that it builds on.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class OwnWay : public Sandbox {
protected:
  /// The file after a default fix. It must still compile.
  std::string fixed(StringRef File, const Twine &Code) const {
    std::string Command = ((File.ends_with(".c") ? "cc" : "c++") +
                           Twine(" -DNDEBUG -isystem ../sdk -c ") + File)
                              .str();
    write(File, ("#include <assert.h>\n" + Code).str());
    database({Command});
    run("assert-tidy fix");
    must(Command + " -Wall -Werror -o ../a.o");
    return read(File);
  }
};

const char *const SetsSize = R"(#include <errno.h>
int set_size(int *size, int n) {
  assert(size);
  if (n < 0)
    return -EINVAL;
  *size = n;
  return 0;
}
)";

TEST_F(OwnWay, ReturnsTheFunctionsOwnError) {
  EXPECT_THAT(fixed("a.c", SetsSize),
              HasSubstr("  if (!size)\n    return -EINVAL;\n"));
  write("../main.c",
        "#include <errno.h>\nint set_size(int *, int);\nint main(void) { int "
        "n; return set_size(0, 1) != -EINVAL || set_size(&n, 1); }\n");
  EXPECT_THAT(run("cc ../main.c ../a.o -o ../a && ../a"), exits(0));
}

TEST_F(OwnWay, ReturnsNoErrorThatACallerDrops) {
  EXPECT_THAT(
      fixed("a.c",
            SetsSize + Twine("void reset(int *p) { set_size(p, 0); }\n")),
      Not(HasSubstr("if (!size)")));
}

TEST_F(OwnWay, ReturnsNoErrorForAnInvariant) {
  EXPECT_THAT(fixed("a.c",
                    "#include <errno.h>\nint used;\nint f(int n) { assert(used "
                    "< 9); if (n < 0) return -EINVAL; return 0; }\n"),
              HasSubstr("ASSERT(used < 9"));
}

TEST_F(OwnWay, ReturnsNoErrorPastAnAllocation) {
  EXPECT_THAT(fixed("a.c", "#include <errno.h>\n#include <stdlib.h>\nint f(int "
                           "n, int m) { if (m < 0) return -EINVAL; void *p = "
                           "malloc(9); assert(n > 0); free(p); return 0; }\n"),
              HasSubstr("ASSERT(n > 0"));
}

TEST_F(OwnWay, ReturnsNoFalseFromAQuestion) {
  EXPECT_THAT(fixed("a.c", "int is_even(int n, int m) { assert(m > 0); if (n % "
                           "2) return 0; return 1; }\n"),
              HasSubstr("ASSERT(m > 0"));
}

TEST_F(OwnWay, ReturnsNoErrorThatNamesAnotherCause) {
  EXPECT_THAT(
      fixed("a.c",
            "enum { LIB_EEXIST = -17, LIB_EINVAL = -22 };\nint f(int n, int m) "
            "{ assert(m > 0); if (n) return LIB_EEXIST; return 0; }\nint g(int "
            "n) { if (n) return LIB_EINVAL; return 0; }\n"),
      HasSubstr("if (m <= 0) return LIB_EINVAL;"));
}

TEST_F(OwnWay, ReturnsNoErrorHalfwayThroughAChange) {
  EXPECT_THAT(
      fixed("a.cpp",
            "#include <atomic>\nstruct Status { static Status "
            "InvalidArgument(const char *); };\nstruct C { std::atomic<int> "
            "used; Status add(int n, int m); };\nStatus C::add(int n, int m) { "
            "used += n; assert(used >= n); assert(m); return {}; }\n"),
      AllOf(HasSubstr("CHECKED_INTERNAL(used >= n)"),
            Not(HasSubstr("return Status"))));
}

TEST_F(OwnWay, ReturnsWhatTheFilesBesideItDo) {
  write("b.c", "#include <assert.h>\nint work(int);\nint b(int n) { assert(n); "
               "if (work(n)) return 0; return 1; }\nint c(int n) { if "
               "(work(n)) return 0; return 1; }\n");
  write("a.c", "#include <assert.h>\nint work(int), fail(void);\nint flush(int "
               "n) { assert(n > 0); if (work(n)) return fail(); return 1; }\n");
  database({"cc -c a.c", "cc -c b.c"});
  must("assert-tidy fix");
  EXPECT_THAT(read("a.c"), HasSubstr("if (n <= 0) return 0;"));
}

TEST_F(OwnWay, ReturnsAStatusWithAMessage) {
  EXPECT_THAT(
      fixed("a.cpp",
            "struct Status { static Status InvalidArgument(const char *); "
            "};\nStatus open(int n) { assert(n > 0); return {}; }\n"),
      HasSubstr("return Status::InvalidArgument(\"open: expected n > 0\");"));
}

TEST_F(OwnWay, NegatesSoThatANanIsRefused) {
  EXPECT_THAT(fixed("a.c",
                    "#include <errno.h>\nint f(double x, int n) { assert(x < "
                    "1); if (n < 0) return -EINVAL; return 0; }\n"),
              HasSubstr("if (!(x < 1))"));
}

TEST_F(OwnWay, ReturnsWhatTheConfigurationNames) {
  write(".clang-tidy",
        "CheckOptions: {asserts-strippable.ErrorReturns: 'long=-7; *=0'}");
  EXPECT_THAT(
      fixed("a.c", "long f(int n) { assert(n > 0); return n; }\nint *g(int *p, "
                   "int n) { assert(n != 3); return p + n; }\n"),
      AllOf(HasSubstr("if (n <= 0) { return -7; }"),
            HasSubstr("if (n == 3) { return 0; }")));
  write(".clang-tidy", "CheckOptions: {asserts-strippable.ErrorReturns: long}");
  EXPECT_THAT(run("assert-tidy check"), failsWith("is not TYPE=VALUE"));
}

TEST_F(OwnWay, UsesTheArgumentMacroInC) {
  write(".clang-tidy",
        "CheckOptions: {asserts-strippable.ArgumentMacro: NEED}");
  EXPECT_THAT(fixed("a.c",
                    "#include <stdlib.h>\n#define NEED(c) do { if (!(c)) "
                    "exit(2); } while (0)\nvoid f(int n) { assert(n > 0); }\n"),
              HasSubstr("NEED(n > 0);"));
}

TEST_F(OwnWay, LeavesTheOtherLinesOfAMacro) {
  write(".clang-format", "BasedOnStyle: LLVM\n");
  EXPECT_THAT(fixed("a.c",
                    "#define TAKE(p) {   \\\n      p++;          \\\n      "
                    "assert(p);    \\\n}\nvoid f(int n) { TAKE(n) }\n"),
              HasSubstr("\n      p++;          \\\n      CHECKED_ASSERT(p);"));
}

TEST_F(OwnWay, DropsTheHeaderOnceNothingUsesIt) {
  const char *Code = "void f(int n) { assert(n); }\n";
  EXPECT_THAT(fixed("a.c", Code),
              testing::StartsWith("#include \"checked/checked.h\"\nvoid"));
  EXPECT_THAT(fixed("a.c", Code + Twine("static_assert(1, \"\");\n")),
              HasSubstr("<assert.h>"));
  EXPECT_THAT(
      fixed("a.c", Code + Twine("void g(int n) { assert(n); } // NOLINT\n")),
      HasSubstr("<assert.h>"));
  write("leans.h", "#define NEED(c) assert(c) // NOLINT\n");
  EXPECT_THAT(fixed("a.c", Code), HasSubstr("<assert.h>"));
}

TEST_F(OwnWay, KeepsSortedIncludesSorted) {
  write(".clang-format", "BasedOnStyle: LLVM\nIncludeBlocks: Regroup\n");
  EXPECT_THAT(
      fixed("a.c", "#include <stdio.h>\nvoid f(int n) { assert(n); }\n"),
      testing::StartsWith(
          "#include \"checked/checked.h\"\n\n#include <stdio.h>\n"));
}

TEST_F(OwnWay, NamesWhatCallersWillNotice) {
  write("a.c", Twine("#include <assert.h>\n").concat(SetsSize).str());
  write("tests/a_test.h", "TEST(A, B) {\nEXPECT_DEATH(set_size(0, 1), "
                          "\"\");\nEXPECT_DEATH(other(), \"\");\n}\n");
  database({"cc -c a.c"});
  EXPECT_THAT(
      must("assert-tidy fix"),
      AllOf(
          HasSubstr("error returns from public functions:\n  a.c: set_size\n"),
          HasSubstr("may need changing: tests/a_test.h:2\n")));
}

TEST_F(OwnWay, DescribesThePullRequestThroughCalls) {
  write("a.h",
        "void outer(int), caught(int), apart(int), quiet(int) noexcept;\n");
  write("b.h", "");
  write("a_*.cpp", R"(#include <cassert>
#include <exception>
#include "a.h"
static void inner(int n) { assert(n); }
static void plain(int n) { assert(n); static int k; assert(k++); }
void outer(int n) { inner(n); }
void apart(int) {}
void quiet(int n) noexcept { plain(n); }
)");
  write("tests/a_test.h", "TEST(A, B) { EXPECT_DEATH(outer(0), \"\"); }\n");
  database({"c++ -c a_*.cpp"});
  std::string Text = run("assert-tidy fix --output-format markdown").Out;
  EXPECT_THAT(
      Text,
      AllOf(HasSubstr("| `internal-check` | 1 |"),
            HasSubstr("exceptions from public functions\n\n    a_*.cpp: outer: "
                      "checked::internal_error\n\n"),
            HasSubstr("aborts in public functions\n\n    a_*.cpp: quiet\n\n"),
            HasSubstr("need changing\n\n    tests/a_test.h:1\n"),
            HasSubstr("    a_*.cpp:5: it has a side effect")));
  EXPECT_THAT(run("assert-tidy check --output-format markdown"), exits(2));
}

TEST_F(OwnWay, UsesTheChecksOfAbseil) {
  write(
      "../sdk/absl/log/absl_check.h",
      "#define ABSL_CHECK(c) do { if (!(c)) __builtin_abort(); } while (0)\n");
  EXPECT_THAT(
      fixed("a.cpp", "#include <absl/log/absl_check.h>\nvoid f(int n) noexcept "
                     "{ assert(n > 0); }\n"),
      AllOf(HasSubstr("ABSL_CHECK(n > 0)"), Not(HasSubstr("checked.h"))));
}

TEST_F(OwnWay, UsesTheAbortOfKokkos) {
  write("../sdk/Kokkos_Core.hpp",
        "namespace Kokkos { [[noreturn]] void abort(const char *); }\n");
  EXPECT_THAT(
      fixed("a.cpp", "#include <Kokkos_Core.hpp>\nvoid f(int n) noexcept { "
                     "assert(n > 0); }\n"),
      HasSubstr("if (n <= 0) { Kokkos::abort(\"f: expected n > 0\"); }"));
}

TEST_F(OwnWay, UsesTheCheckOfCccl) {
  write("../sdk/cuda/version", "#define _CCCL_API\n#define _CCCL_VERIFY(c, m) "
                               "((c) ? (void)0 : __builtin_abort())\n");
  EXPECT_THAT(fixed("a.cpp", "#include <cuda/version>\n_CCCL_API void f(int n) "
                             "noexcept { assert(n > 0); }\n"),
              HasSubstr("_CCCL_VERIFY(n > 0, \"n > 0\")"));
}

TEST_F(OwnWay, ThrowsThroughNanobind) {
  write("../sdk/nanobind/nanobind.h",
        "namespace nanobind { struct module_ { template <class F> void "
        "def(const char *, F f) { f(1); } }; }\n");
  EXPECT_THAT(fixed("a.cpp",
                    "#include <nanobind/nanobind.h>\nvoid f(int n) { assert(n "
                    "> 0); }\nextern \"C\" void init(nanobind::module_ &m) { "
                    "m.def(\"f\", [](int n) { f(n); }); }\n"),
              HasSubstr("throw std::invalid_argument"));
}

TEST_F(OwnWay, ThrowsToPython) {
  write("../sdk/pybind11/pybind11.h",
        "namespace pybind11 { struct module_ { template <class F> void "
        "def(const char *, F f) { f(1); } }; }\n");
  EXPECT_THAT(fixed("a.cpp",
                    "#include <pybind11/pybind11.h>\nvoid f(int n) { assert(n "
                    "> 0); }\nextern \"C\" void init(pybind11::module_ &m) { "
                    "m.def(\"f\", &f); }\n"),
              HasSubstr("throw std::invalid_argument"));
}

TEST_F(OwnWay, UsesTheChecksOfPyTorch) {
  write("../sdk/torch/extension.h",
        "#define TORCH_CHECK(c, ...) do { if (!(c)) throw 1; } while (0)\n");
  EXPECT_THAT(
      fixed("a.cpp",
            "#include <torch/extension.h>\nvoid f(int n) { assert(n > 0); }\n"),
      AllOf(HasSubstr("TORCH_CHECK(n > 0)"), Not(HasSubstr("checked.h"))));
}

TEST_F(OwnWay, UsesTheChecksOfGlog) {
  write("../sdk/glog/logging.h",
        "#define CHECK(c) do { if (!(c)) __builtin_abort(); } while (0)\n");
  EXPECT_THAT(fixed("a.cpp", "#include <glog/logging.h>\nvoid f(int n) "
                             "noexcept { assert(n > 0); }\n"),
              AllOf(HasSubstr("CHECK(n > 0)"), Not(HasSubstr("checked.h"))));
}

} // namespace
} // namespace assert_tidy
