// `assert-tidy init`.
#include "support/Sandbox.h"
#include "workspace/TidyConfig.h"

namespace assert_tidy {
namespace {

class Init : public Sandbox {
protected:
  std::string option(StringRef Name) const {
    return llvm::cantFail(TidyConfig::forFolder(Root))
        .Options.lookup((StrippableName + "." + Name).str());
  }
};

TEST_F(Init, ReadsTheProjectsOwnMacros) {
  write("lib/error.h",
        "#include <cassert>\n#include <cstdlib>\n"
        "#define LIB_CHECK(c) do { if (!(c)) abort(); } while (0)\n"
        "#define LIB_THROW_IF(c) do { if (c) throw 1; } while (0)\n"
        "#define LIB_REQUIRE(c) do { if (!(c)) throw 1; } while (0)\n"
        "#define LIB_REQUIRE_MSG(c, m) do { if (!(c)) throw m; } while (0)\n"
        "#define DCHECK(c) LIB_CHECK(c)\n#define ENSURE assert\n"
        "#ifdef NDEBUG\n#define LIB_DCHECK(c)\n#define LIB_ASSERT(c)\n#define "
        "LIB_LOG(m)\n#else\n"
        "#define LIB_DCHECK(c) LIB_CHECK(c)\n#define LIB_ASSERT(c) "
        "assert(c)\n#define LIB_LOG(m) puts(m)\n#endif\n"
        "#define LIB_ASSERT_NULL(p) LIB_ASSERT((p) == 0)\n");
  write("lib/a.h", "void f(int n);\n");
  write(
      "lib/a.cpp",
      "#include \"a.h\"\n#include \"error.h\"\nint k;\nvoid "
      "f(int n) {\nLIB_ASSERT(n > "
      "0);\nLIB_DCHECK(k);\nENSURE(k > 1);\nDCHECK(n < 9);\n"
      "}\nvoid g(int n) { LIB_THROW_IF(!n); LIB_REQUIRE(n); LIB_CHECK(n); }\n");
  write("tests/t.cpp", "");
  EXPECT_THAT(must("assert-tidy init"), AllOf(HasSubstr("has 3 asserts"),
                                              HasSubstr("assert-tidy baseline"),
                                              HasSubstr("repo: local")));
  EXPECT_EQ(option("ExtraMacros"),
            "ENSURE; LIB_ASSERT; LIB_ASSERT_NULL=?; LIB_DCHECK=LIB_CHECK");
  EXPECT_EQ(option("IgnoredMacros"), "DCHECK");
  EXPECT_EQ(option("ArgumentMacro"), "LIB_REQUIRE");
  EXPECT_EQ(option("ArgumentMessageMacro"), "LIB_REQUIRE_MSG");
  EXPECT_EQ(option("AssertMacro"), "LIB_CHECK");
  EXPECT_EQ(option("Exceptions"), "true");
  EXPECT_THAT(read(".clang-tidy"),
              AllOf(HasSubstr("# tests."),
                    HasSubstr("LibraryDirs\n  #   value: 'lib'")));

  database({"c++ -DNDEBUG -c lib/a.cpp"});
  must("assert-tidy fix && c++ -DNDEBUG -c lib/a.cpp");
  EXPECT_THAT(read("lib/a.cpp"),
              HasSubstr("LIB_REQUIRE(n > 0);\nLIB_CHECK(k);\nLIB_REQUIRE(k > "
                        "1);\nDCHECK(n < 9);"));
}

TEST_F(Init, SeesThatExceptionsAreOff) {
  write("CMakeLists.txt",
        "project(Store)\nadd_compile_options(-fno-exceptions)\n");
  write("include/store/api.h", "assert(1);");
  must("assert-tidy init");
  EXPECT_EQ(option("Exceptions"), "false");
  EXPECT_THAT(read("include/store/checked/checked.h"),
              HasSubstr("#define CHECKED_PROJECT \"Store\""));
}

TEST_F(Init, JudgesExceptionsByWhatTheCodeDoes) {
  for (auto [Code, Expected] : {
           std::pair("// We never throw.\nvoid f() throw();\n", "false"),
           {"#define RAISE(e) throw e\nvoid f() { RAISE(1); }\n", "true"},
           {"#include <pybind11/pybind11.h>\n", "true"},
       }) {
    write("CMakeLists.txt", "# Not built with -fno-exceptions.\n");
    write("src/a.cpp", Code);
    must("rm -f .clang-tidy && assert-tidy init");
    EXPECT_EQ(option("Exceptions"), Expected) << Code;
  }
}

TEST_F(Init, SeesThatCythonTakesExceptions) {
  write("src/a.cpp", "void f();\n");
  write("python/lib/a.pxd", "cdef extern from *:\n  void f() except +\n");
  must("assert-tidy init");
  EXPECT_EQ(option("Exceptions"), "true");
}

TEST_F(Init, FindsAWrapperWhateverSwitchesIt) {
  write("src/a.h",
        "#ifdef LIB_AUDIT\n#define LIB_NEED(c) do { if (!(c)) abort(); } while "
        "(0)\n#else\n#define LIB_NEED(c)\n#endif\n");
  must("assert-tidy init");
  EXPECT_EQ(option("ExtraMacros"), "LIB_NEED");
}

TEST_F(Init, FindsAWrapperThatAnotherMacroSwitches) {
  write(
      "src/a.h",
      "#ifdef L2DEBUG\n#define DEBUG_CODE(x) { x }\n#else\n#define "
      "DEBUG_CODE(x)\n#endif\n"
      "#define SASSERT(c) DEBUG_CODE(if (on() && !(c)) stop();)\n"
      "#ifdef AUDIT\n#define AUDITED(x) x\n#else\n#define AUDITED(x)\n#endif\n"
      "#define SLOW_ASSERT(c) AUDITED(if (!(c)) stop())\n"
      "#define ASSERT_HELD(m) AUDITED(assert_capability(m))\n"
      "#define L_CHECK(c) do { if (!(c)) abort(); } while (0)\n"
      "#ifdef NDEBUG\n#define L_DCHECK(c) IGNORE(c)\n#else\n#define L_DCHECK "
      "L_CHECK\n#endif\n");
  write("src/a.c",
        "void f(int n) { SASSERT(n); SLOW_ASSERT(n); L_DCHECK(n); }\n");
  EXPECT_THAT(run("assert-tidy check").Err,
              AllOf(HasSubstr("assert-tidy: warning: "),
                    HasSubstr("L_DCHECK, SASSERT")));
  EXPECT_THAT(must("assert-tidy init"), HasSubstr("has 3 asserts"));
  EXPECT_EQ(option("ExtraMacros"), "L_DCHECK=L_CHECK; SASSERT; SLOW_ASSERT=?");
}

TEST_F(Init, CopiesNothingForAHeaderThatOnlyIncludesCuda) {
  write("api/include/api/gpu.h",
        "#include <cuda_runtime_api.h>\nvoid use(cudaStream_t);\n");
  write("core/include/core/wait.h",
        "#include <cuda_runtime_api.h>\ninline void wait() { "
        "cudaDeviceSynchronize(); }\n");
  EXPECT_THAT(
      must("assert-tidy init"),
      AllOf(HasSubstr("core/checked/checked_cuda.h"), Not(HasSubstr("api/"))));
}

TEST_F(Init, LeavesTheProjectsOwnAssert) {
  write("src/a.c", "#include <stdlib.h>\n#define assert(c) do { if (!(c)) "
                   "abort(); } while (0)\nvoid f(int n) { assert(n); }\n");
  must("assert-tidy init");
  EXPECT_THAT(run("assert-tidy check"), exits(0));
}

TEST_F(Init, ExtendsEveryLayoutByInsertionAlone) {
  for (StringRef Text : {
           "# only a comment",
           "Checks: misc-* # why\r\nWarningsAsErrors: '*'",
           "---\nChecks: '-*,\n  misc-*'\nCheckOptions:\n    a.B: 1 # one\n\n# "
           "end\n...\n",
           "Checks: \"-*,\\\n  misc-*\"\nCheckOptions:\n- key: a.B\n  value: "
           "1\nHeaderFilterRegex: src\n",
           "\xEF\xBB\xBF"
           "Checks: >\n  -*,\n  misc-*,\n\nCheckOptions: [{key: a.B, value: "
           "1}]\n",
           "Checks:\n  # why\n  - misc-*\nCheckOptions: {}\n",
           "Checks: [misc-*, \"cert-*\"]\nCheckOptions:\n  - { key: a.B, "
           "value: 1 }\n",
           "Checks: ''\nCheckOptions:\n  asserts-strippable.Exceptions: "
           "false\n",
       }) {
    write(".clang-tidy", Text);
    EXPECT_THAT(must("assert-tidy init >/dev/null && clang-tidy --load $PLUGIN "
                     "--list-checks"),
                HasSubstr("asserts-strippable"))
        << Text.str();
    std::string Once = read(".clang-tidy");
    size_t Kept = 0;
    for (char C : Once)
      Kept += Kept < Text.size() && C == Text[Kept];
    EXPECT_EQ(Kept, Text.size()) << Once;
    must("assert-tidy init");
    EXPECT_EQ(read(".clang-tidy"), Once);
  }
}

TEST_F(Init, LeavesALayoutThatItCannotExtend) {
  write(".clang-tidy", "{Checks: misc-*}");
  EXPECT_THAT(run("assert-tidy init"), failsWith("add 'asserts-*' to Checks"));
  EXPECT_EQ(read(".clang-tidy"), "{Checks: misc-*}");
}

TEST_F(Init, ReplacesACopyOfTheRuntimeOnlyOnRequest) {
  write("a.c", "assert(a);");
  must("assert-tidy init && echo '// mine' >>checked/checked.h && assert-tidy "
       "init && assert-tidy fix");
  EXPECT_THAT(read("checked/checked.h"), HasSubstr("// mine"));
  must("assert-tidy init --update-runtime");
  EXPECT_THAT(read("checked/checked.h"), Not(HasSubstr("// mine")));
}

} // namespace
} // namespace assert_tidy
