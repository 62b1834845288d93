// assert-tidy-clangd, through real LSP traffic.
#include "support/LspClient.h"
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class Clangd : public Sandbox {
protected:
  void SetUp() override {
    if (!has("assert-tidy-clangd"))
      GTEST_SKIP() << "built without clangd";
    write("src/a.cpp", "");
    database({"c++ -std=c++20 -DNDEBUG -c src/a.cpp"});
  }

  std::string server(StringRef Options = "") const {
    return shellCommand(
        "exec timeout 120 assert-tidy-clangd --background-index=false " +
        Options + " 2>../log");
  }
};

TEST_F(Clangd, AQuickFixKeepsCrlf) {
  must("assert-tidy init");
  LspClient Editor(server());
  llvm::json::Array Found =
      Editor.show(Root + "/src/a.cpp",
                  "#include <cassert>\r\nvoid f(int n) { assert(n); }\r\n");
  ASSERT_EQ(Found.size(), 1U);
  auto Fixes = Editor.quickFixes(Found[0]);
  ASSERT_THAT(Fixes, Not(IsEmpty()));
  for (StringRef Text : llvm::make_second_range(Fixes))
    EXPECT_EQ(Text.count("\r\n"), Text.count('\n'));
}

TEST_F(Clangd, FollowsTheUnsavedBufferWithNoConfiguration) {
  LspClient Editor(server());
  EXPECT_EQ(Editor
                .show(Root + "/src/a.cpp",
                      "#include <cassert>\n#define M(x) "
                      "assert(x)\nvoid f(int n) { assert(n); }")
                .size(),
            2U);
  EXPECT_EQ(Editor
                .show(Root + "/src/a.cpp",
                      "#include <stddef.h>\nsize_t f(int n) { return n; }")
                .size(),
            0U);
  EXPECT_THAT(Editor.all(), IsEmpty());
  EXPECT_EQ(Editor
                .show(Root + "/src/a.h",
                      "#pragma once\n#include <cassert>\ninline "
                      "void f(int n) { assert(n); }")
                .size(),
            1U);
  EXPECT_EQ(Editor
                .show(Root + "/tests/t.cpp",
                      "#include <cassert>\nvoid f(int n) { assert(n); }")
                .size(),
            0U);
}

TEST_F(Clangd, EachQuickFixCompilesAndClearsItsDiagnostic) {
  write(".clang-tidy", "Checks: asserts-*");
  must("assert-tidy init");
  LspClient Editor(server());
  llvm::json::Array Found = Editor.show(
      Root + "/src/a.cpp", "#include <cassert>\nvoid e(int n) { assert(n); "
                           "}\nvoid f(int n) {\n  assert(n > 0);\n}\n");
  ASSERT_EQ(Found.size(), 2U);
  std::vector<std::string> Titles;
  for (const auto &[Title, Text] : Editor.quickFixes(Found[1])) {
    Titles.push_back(Title);
    write("src/a.cpp", Text);
    must("c++ -DNDEBUG -c src/a.cpp");
    EXPECT_EQ(Editor.show(Root + "/src/a.cpp", Text).size(), 1U) << Text;
  }
  EXPECT_THAT(
      Titles,
      ElementsAre("throw std::invalid_argument",
                  "use CHECKED_INTERNAL, which throws an internal error",
                  "use CHECKED_ASSERT, which aborts and never throws",
                  HasSubstr("suppress it")));
}

TEST_F(Clangd, HonoursTheBaselineAndTheConfiguration) {
  std::string Old = "#include <cassert>\nvoid f(int n) { assert(n); }\n";
  write("src/a.cpp", Old);
  write(".clang-tidy", "Checks: '-*,bugprone-sizeof-expression'");
  write("off/.clang-tidy", "Checks: -asserts-*");
  must("assert-tidy baseline");
  LspClient Editor(server());
  EXPECT_EQ(
      Editor
          .show(Root + "/src/a.cpp",
                Old +
                    "int g(int n) { assert(n > 1); return sizeof(sizeof n); }")
          .size(),
      1U);
  EXPECT_EQ(Editor.all().size(), 2U);
  EXPECT_EQ(Editor.show(Root + "/off/a.cpp", Old).size(), 0U);
  EXPECT_EQ(LspClient(server("--clang-tidy=false"))
                .show(Root + "/src/b.cpp", Old)
                .size(),
            0U);
}

TEST_F(Clangd, SurvivesHalfTypedCode) {
  must("assert-tidy init");
  LspClient Editor(server());
  std::string Prefix = "#include <cassert>\n";
  std::string Code =
      "template <class T> struct S : T { int n; S(int a) try : n((assert(a), "
      "a)) {} catch (...) {}\n"
      "#define M(x) assert(x && \"m\")\n void f(int *p) { auto [a, b] = *this; "
      "for (int i : p) [&] { assert(p[i] < n.x); }();\n"
      "#ifndef NDEBUG\n ++n;\n#endif\n switch (a) { default: assert(sizeof(T) "
      "> R\"(1)\" /* c */); } } };\n";
  for (size_t Typed = 0; Typed <= Code.size() && !HasFailure(); ++Typed) {
    Editor.show(Root + "/src/a.cpp", Prefix + Code.substr(0, Typed));
    Editor.show(Root + "/src/a.cpp",
                Prefix + Code.substr(0, Typed) +
                    Code.substr(std::min(Typed + 7, Code.size())) +
                    "\n// hole");
  }
  EXPECT_EQ(Editor.show(Root + "/src/a.cpp", Prefix + Code).size(), 4U);
}

TEST_F(Clangd, ReadsAnNvccDatabase) {
  if (!hasCuda())
    GTEST_SKIP() << "no CUDA Toolkit that this clang can read";
  write("flags.rsp", "-DROWS=4");
  write("src/k.cu", "");
  std::string Nvcc = "nvcc --options-file flags.rsp "
                     "--generate-code=arch=compute_80,code=[sm_80] "
                     "-Xcompiler=-fPIC -c src/k.cu";
  database({Nvcc});
  must("assert-tidy init");
  LspClient Editor(server());
  std::string Kernel =
      "#include <cassert>\n__global__ void k(int i) { assert(i < ROWS); }\n";
  EXPECT_EQ(Editor.show(Root + "/src/k.cuh", Kernel).size(), 1U);
  EXPECT_EQ(Editor.all().size(), 1U);
  llvm::json::Array Found = Editor.show(
      Root + "/src/k.cu", Kernel + "void f() { k<<<1, 1>>>(0); }\n");
  ASSERT_EQ(Found.size(), 2U);
  EXPECT_EQ(Editor.all().size(), 2U);
  for (auto [Diagnostic, Expected] : llvm::zip(
           Found, std::array{"CHECKED_ASSERT(i < ROWS, i)",
                             "CHECKED_CUDA_ASSERT(cudaGetLastError())"})) {
    write("src/k.cu", Editor.quickFixes(Diagnostic).at(0).second);
    EXPECT_THAT(read("src/k.cu"), HasSubstr(Expected));
    must(Nvcc);
  }
}

} // namespace
} // namespace assert_tidy
