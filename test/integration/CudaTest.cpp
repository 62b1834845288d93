// The checks on CUDA code, through the database that CMake writes for nvcc.
#include "project/Checks.h"
#include "support/CudaSandbox.h"

namespace assert_tidy {
namespace {

class Cuda : public CudaSandbox {
protected:
  /// Fixes src/a.cu with the plugin and with `fix`, and compiles the result.
  std::string fixBothWays(const std::string &Code) const {
    write("src/a.cu", Code);
    write(".clang-tidy", "Checks: asserts-*\n" + Options);
    database({Nvcc});
    run("assert-tidy init && assert-tidy compile-db -o db && tidy -p db "
        "--fix-errors src/a.cu");
    std::string ByPlugin = read("src/a.cu");
    write("src/a.cu", Code);
    EXPECT_THAT(run("assert-tidy fix"), Not(exits(2)));
    // Only `fix` knows whether the header is dead.
    auto WithoutHeader = [](StringRef Text) {
      Text.consume_front("#include <cassert>\n");
      return Text.ltrim().str();
    };
    EXPECT_EQ(WithoutHeader(read("src/a.cu")), WithoutHeader(ByPlugin));
    must(Nvcc);
    return ByPlugin;
  }

  std::string Options;
};

TEST_F(Cuda, TheFixtureIsExactlyWhatTheToolWrites) {
  database({"nvcc -O3 -DNDEBUG -c src/sparse.cu",
            "nvcc -O3 -DNDEBUG -gencode arch=compute_90a,code=sm_90a -c "
            "src/stages.cu"});
  for (auto [Flag, Copy] :
       {std::pair("", "rewritten"), {"--recoverable", "recoverable"}})
    must("cp -r $SOURCE/test/gpu/fixture/original/src . && assert-tidy fix " +
         Twine(Flag) + " && diff -ru -x checked $SOURCE/test/gpu/fixture/" +
         Copy + "/src src");
}

TEST_F(Cuda, ReadsWhatCMakeWrites) {
  write(
      "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.20)\nset(CMAKE_CUDA_ARCHITECTURES "
      "80)\nproject(a CUDA CXX)\n"
      "add_library(a src/a.cu)\ntarget_include_directories(a PRIVATE include)\n"
      "target_compile_options(a PRIVATE --extended-lambda -Xcompiler=-Wall)\n");
  write("include/wrap.cuh",
        "#pragma once\n#include <cassert>\n#define HD __host__ __device__\n"
        "HD inline int wrap(int i, int n) {\n#ifdef __CUDA_ARCH__\n  assert(i "
        "< n);\n#else\n  assert(n > i);\n#endif\n"
        "  return i % n;\n}\n");
  write("src/a.cu", "#include \"wrap.cuh\"\n#include "
                    "<cub/warp/warp_reduce.cuh>\n#include <thrust/for_each.h>\n"
                    "#include <thrust/execution_policy.h>\n"
                    "void f(int *p) { thrust::for_each(thrust::device, p, p + "
                    "1, [] __device__(int v) { assert(v > 0); }); }\n");
  must("cmake -B build -DCMAKE_BUILD_TYPE=Release "
       "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON && grep -q options-file "
       "build/compile_commands.json");
  Result Plugin = run("assert-tidy compile-db -o db && tidy -p db src/a.cu");
  EXPECT_THAT(Plugin.sites(), ElementsAre("include/wrap.cuh:6",
                                          "include/wrap.cuh:8", "src/a.cu:5"));
  EXPECT_THAT(Plugin, exits(0));
  EXPECT_THAT(
      must("assert-tidy fix -p build && cmake --build build"),
      AllOf(HasSubstr("3  device-check"), Not(HasSubstr("Not compiled"))));
  EXPECT_THAT(read("include/wrap.cuh"),
              AllOf(HasSubstr("CHECKED_ASSERT(i < n, i, n)"),
                    HasSubstr("CHECKED_ASSERT(n > i, n, i)")));
}

TEST_F(Cuda, NamesAnElementThatTheConditionHasRead) {
  EXPECT_THAT(fixBothWays("#include <cassert>\n__global__ void k(const int "
                          "*tags, int i) { assert(tags[i] >= 0); }\n"),
              HasSubstr("CHECKED_ASSERT(tags[i] >= 0, tags[i], i)"));
}

TEST_F(Cuda, RewritesEachThrowThatTheDeviceCanReach) {
  std::string Fixed = fixBothWays(
      "#include <stdexcept>\nstruct Oops {};\n"
      "__host__ __device__ int both(int i) { if (i < 0) throw "
      "std::out_of_range(\"index\"); return i; }\n"
      "constexpr int reached(int i) { if (i == 1) throw Oops{}; return i; }\n"
      "constexpr int host_only(int i) { if (i == 2) throw Oops(); return i; }\n"
      "__host__ __device__ void guarded() {\n#ifndef __CUDA_ARCH__\n  throw "
      "Oops();\n#endif\n}\n"
      "__device__ void only(int i) { if (i) throw std::logic_error(\"at \" + "
      "std::to_string(i)); }\n"
      "__device__ void literal(int i) { if (i) throw "
      "std::length_error(\"long\"); }\n"
      "__global__ void k(int *p) { auto f = [](int i) { if (i) throw "
      "std::runtime_error(\"lambda\"); }; f(both(reached(*p))); }\n");
  EXPECT_THAT(
      Fixed, AllOf(HasSubstr("CHECKED_THROW(std::out_of_range, \"index\");"),
                   HasSubstr("(i == 1) CHECKED_THROW(Oops);"),
                   HasSubstr("(i == 2) throw Oops();"),
                   HasSubstr("CHECKED_THROW(std::length_error, \"long\")"),
                   HasSubstr("\n  throw Oops();"),
                   HasSubstr("CHECKED_THROW(std::runtime_error, \"lambda\")")));
}

TEST_F(Cuda, ExplainsAThrowThatItCannotRewrite) {
  write("a.cu", "__device__ int f(int i) { return i ? i : throw 1; }\n");
  database({"nvcc -c a.cu"});
  Result R = run("assert-tidy fix");
  EXPECT_THAT(R.sites(DeviceThrowName), ElementsAre("a.cu:1"));
  EXPECT_THAT(R.Out, HasSubstr("does not construct its exception in place"));
}

TEST_F(Cuda, ChecksEachLaunchAndSynchronisation) {
  std::string Fixed = fixBothWays(
      "__global__ void k() {}\n#define LAUNCH() k<<<1, 1>>>()\n"
      "void plain() {\n  k<<<1, 1>>>(); // go\n  cudaDeviceSynchronize();\n}\n"
      "void branch(bool b) { if (b) k<<<1, 1>>>(); else return; }\n"
      "struct S { ~S() { cudaStreamSynchronize(0); } };\n"
      "template <int N> void generic() { LAUNCH(); }\n"
      "void ignored() { k<<<2, 2>>>(); cudaGetLastError(); }\n");
  EXPECT_THAT(Fixed,
              AllOf(HasSubstr("  CHECKED_LAUNCH(k, 1, 1)(); // go\n  "
                              "CHECKED_CUDA(cudaDeviceSynchronize());"),
                    HasSubstr("if (b) CHECKED_LAUNCH(k, 1, 1)(); else"),
                    HasSubstr("CHECKED_CUDA_ASSERT(cudaStreamSynchronize(0))"),
                    HasSubstr("LAUNCH(); CHECKED_CUDA(cudaGetLastError());"),
                    HasSubstr("CHECKED_LAUNCH(k, 2, 2)();")));
  EXPECT_THAT(must("assert-tidy fix"), HasSubstr("0 of 0"));
}

TEST_F(Cuda, FixesALaunchAndTheAssertInsideItAtOnce) {
  EXPECT_THAT(
      fixBothWays("#include <cassert>\ntemplate <class F> __global__ void k(F "
                  "f) { f(1); }\n"
                  "void run(bool b) { if (b) k<<<1, 1>>>([] __device__(int i) "
                  "{ assert(i); }); }\n"),
      HasSubstr("CHECKED_LAUNCH(k, 1, 1)([] __device__(int i) { "
                "CHECKED_ASSERT(i); });"));
}

TEST_F(Cuda, AcceptsAnyWayOfReadingTheError) {
  Options = "CheckOptions: {asserts-unchecked-launch.CheckMacros: 'AFTER_*'}";
  std::string Code =
      "__global__ void k() {}\n#define OK(call) do { if ((call) != "
      "cudaSuccess) return; } while (0)\n"
      "#define AFTER_RUN()\ninline void settle() { OK(cudaGetLastError()); }\n"
      "void a() { k<<<1, 1>>>(); k<<<1, 1>>>(); OK(cudaPeekAtLastError()); }\n"
      "cudaError_t b() { k<<<1, 1>>>(); return cudaGetLastError(); }\n"
      "void c() { k<<<1, 1>>>(); settle(); }\nvoid d() { k<<<1, 1>>>(); "
      "AFTER_RUN(); }\n"
      "void e() { cudaDeviceSynchronize(); OK(cudaGetLastError()); "
      "(void)cudaDeviceSynchronize(); }\n";
  EXPECT_EQ(fixBothWays(Code), Code);
}

TEST_F(Cuda, FindsADiscardedResultInHostOnlyCode) {
  write("a.cpp", "#include <cuda_runtime_api.h>\nvoid wait() { "
                 "cudaDeviceSynchronize(); }\n");
  database({"nvcc -c a.cpp"});
  must("assert-tidy fix && nvcc -c a.cpp");
  EXPECT_THAT(read("a.cpp"),
              HasSubstr("CHECKED_CUDA(cudaDeviceSynchronize());"));
}

} // namespace
} // namespace assert_tidy
