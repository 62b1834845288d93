// Which launches go unchecked, and how each project has them checked.
#include "support/CudaSandbox.h"

namespace assert_tidy {
namespace {

using Launches = CudaSandbox;

const std::string Kernel = "__global__ void k() {}\n";

TEST_F(Launches, AreFoundOnEveryPathAndInEveryApi) {
  write("a.cu", "#include <cuda.h>\n" + Kernel + R"(void stop();
void early(bool b) {
  if (b) { k<<<1, 1>>>(); return; }
  k<<<2, 1>>>();
  if (cudaGetLastError()) stop();
}
void waits() { k<<<1, 1>>>(); if (cudaDeviceSynchronize()) stop(); }
void call() { cudaLaunchKernel((void *)k, 1, 1, nullptr, 0, 0); }
void graph(cudaGraphExec_t g) { cudaGraphLaunch(g, 0); }
void driver(CUfunction f) { cuLaunchKernel(f, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0); }
static void helper() { k<<<1, 1>>>(); }
cudaError_t reads() { helper(); return cudaGetLastError(); }
)");
  database({"nvcc -c a.cu"});
  llvm::json::Value All =
      run("assert-tidy fix --dry-run --no-verify --output-format json").json();
  std::vector<int64_t> Lines;
  for (const llvm::json::Value &F : *All.getAsArray())
    Lines.push_back(F.getAsObject()->getInteger("line").value_or(0));
  EXPECT_THAT(Lines, ElementsAre(5, 9, 10, 11, 12));
}

TEST_F(Launches, ReturnTheirStatusWhereTheFunctionHasOne) {
  EXPECT_THAT(
      fixed(Kernel +
            "cudaError_t f() { k<<<1, 1>>>(); return cudaSuccess; }\n"),
      HasSubstr(
          "if (cudaError_t failure = cudaGetLastError()) return failure;"));
}

TEST_F(Launches, GetTheProjectsOwnMacro) {
  write("src/must.h", "#pragma once\n#define MUST(x) do { if (cudaError_t e = "
                      "(x)) throw e; } while (0)\n");
  EXPECT_THAT(fixed("#include \"must.h\"\n" + Kernel +
                    "void wait() { MUST(cudaDeviceSynchronize()); }\n"
                    "void f() { k<<<1, 1>>>(); }\n"),
              AllOf(HasSubstr("k<<<1, 1>>>(); MUST(cudaGetLastError());"),
                    Not(HasSubstr("checked"))));
}

TEST_F(Launches, AreLeftWhereTheBuildConvertsThemToHip) {
  write("CMakeLists.txt", "execute_process(COMMAND hipify-perl src/a.cu)\n");
  std::string Code = Kernel + "void f() { k<<<1, 1>>>(); }\n";
  EXPECT_EQ(fixed(Code), Code);
  EXPECT_THAT(Said.Out, HasSubstr("also builds for HIP"));
}

TEST_F(Launches, CostLittleInAnUnoptimisedObject) {
  write("src/a.cu", Kernel + "void f() { k<<<1, 1>>>(); }\n");
  must(Nvcc + " -o before.o");
  EXPECT_THAT(fixed(read("src/a.cu")), HasSubstr("CHECKED_LAUNCH(k, 1, 1)();"));
  EXPECT_LT(read("a.o").size() - read("before.o").size(), 40000U);
}

TEST_F(Launches, AndThrowsGoIntoTheBaseline) {
  std::string Code = Kernel + "void f() { k<<<1, 1>>>(); }\n"
                              "__device__ void g() { throw 1; }\n";
  write("a.cu", Code);
  database({"nvcc -c a.cu"});
  EXPECT_THAT(must("assert-tidy baseline"), HasSubstr("lists 2 findings"));
  write("a.cu", "\n" + Code + "void h() { k<<<2, 1>>>(); }\n");
  EXPECT_THAT(run("assert-tidy fix --dry-run --no-verify").Out,
              HasSubstr("1 of 1 finding"));
}

TEST_F(Launches, AreLookedForWithNoDatabase) {
  write("a.cu", Kernel + "void f() { k<<<1, 1>>>(); }\n");
  EXPECT_THAT(run("assert-tidy fix --dry-run").Out, HasSubstr("of 1 finding"));
}

TEST_F(Launches, InAFileThatCannotBeParsedAreSaidToBeUnchecked) {
  write("a.cu",
        "#include <absent.h>\n" + Kernel + "void f() { k<<<1, 1>>>(); }\n");
  EXPECT_THAT(run("assert-tidy fix").Err,
              AllOf(HasSubstr("did not run on 1 file"), HasSubstr("absent.h")));
}

TEST_F(Launches, AStatusInAnAssertIsReportedWithItsCode) {
  fixed("#include <cassert>\nvoid grab() {\n  cudaError_t status = "
        "cudaSetDevice(0);\n  assert(status == cudaSuccess);\n}\n");
  write("main.cpp", "#include <cstdio>\n#include <exception>\nvoid grab();\n"
                    "int main() { try { grab(); } catch (std::exception &e) { "
                    "std::puts(e.what()); } }\n");
  EXPECT_THAT(must("nvcc a.o main.cpp && CUDA_VISIBLE_DEVICES= ./a.out"),
              HasSubstr("(cudaError"));
}

TEST_F(Launches, ThrowThoughAnotherFileHasNoExceptions) {
  write("quiet.cpp", "#include <checked/checked_cuda.h>\n"
                     "void quiet() { checked::synchronize(); }\n");
  write("main.cpp", R"(#include <checked/checked_cuda.h>
int main() {
  try { checked::synchronize(); } catch (checked::cuda_error &) { puts("caught"); }
  for (int code : {2, 226, 721, 810, 911})
    try { CHECKED_CUDA(cudaError_t(code)); } catch (checked::cuda_error &e) { printf("%d", e.context_lost()); }
}
)");
  EXPECT_EQ(must("nvcc -I$SOURCE/checks/runtime -Xcompiler=-fno-exceptions -c "
                 "quiet.cpp && nvcc -I$SOURCE/checks/runtime quiet.o main.cpp "
                 "&& CUDA_VISIBLE_DEVICES= ./a.out"),
            "caught\n01111");
}

} // namespace
} // namespace assert_tidy
