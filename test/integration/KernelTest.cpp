// Device code as nvcc reads it, and what a check may cost a kernel.
#include "support/CudaSandbox.h"

namespace assert_tidy {
namespace {

using Kernels = CudaSandbox;

TEST_F(Kernels, AreReadAsNvccReadsThem) {
  Nvcc = "bin/nvcc -arch=sm_120f -DNDEBUG -c src/a.cu";
  must("mkdir bin && printf '#!/bin/sh\\nexec %s \"$@\"\\n' $(command -v nvcc) "
       ">bin/nvcc && chmod +x bin/nvcc");
  fixed(R"(__global__ void k(unsigned *p) {
#ifdef __CUDA_ARCH__
  assert(p);
#endif
  asm("mov.u32 %0, %laneid;" : "=r"(*p));
}
#include <cassert>
int run(int n) {
  assert(n > 0);
  k << <min(n, __CUDACC_VER_MAJOR__), 32 >> >(nullptr);
  return cudaGetLastError();
}
)");
  EXPECT_THAT(Said.Out, HasSubstr("Fixed 2 of 2"));
}

TEST_F(Kernels, AnotherLibrarysExecutionSpaceMeansDeviceCode) {
  write("../dep/space.h", "#define KOKKOS_INLINE_FUNCTION inline\n");
  write("a.cpp",
        "#include <cassert>\n#include <space.h>\n"
        "KOKKOS_INLINE_FUNCTION int f(int n) { assert(n); return n; }\n");
  database({"c++ -isystem ../dep -DNDEBUG -c a.cpp"});
  must("assert-tidy fix");
  EXPECT_THAT(read("a.cpp"), HasSubstr("CHECKED_ASSERT(n"));
}

TEST_F(Kernels, InARawStringAreReportedAndLeft) {
  write("jit.cpp", "auto a = R\"(__global__ void k(int n) { assert(n); })\";\n"
                   "auto b = R\"(call assert(n) here)\";\n");
  EXPECT_THAT(run("assert-tidy check").sites(), ElementsAre("jit.cpp:1"));
  EXPECT_THAT(run("assert-tidy fix").Out, HasSubstr("Fixed 0 of 1"));
}

TEST_F(Kernels, KeepTheirTensorCorePipeline) {
  must("cp -r $SOURCE/test/gpu/fixture/original/src .");
  Nvcc = "nvcc -O3 -DNDEBUG -gencode arch=compute_90a,code=sm_90a -c src/a.cu";
  EXPECT_THAT(fixed(read("src/stages.cu"), "src/a.cu"),
              HasSubstr("CHECKED_TRAP(steps < limit"));
  EXPECT_THAT(must(Nvcc + " -Xptxas=-v 2>&1"), Not(HasSubstr("serialized")));
}

TEST_F(Kernels, KeepAPipelineThatIsOpenAtTheCheck) {
  Nvcc = "nvcc -O3 -DNDEBUG -gencode arch=compute_90a,code=sm_90a -c src/a.cu";
  EXPECT_THAT(fixed(R"cuda(#include <cassert>
__global__ void __launch_bounds__(128) k(float *out, long steps, int *depths) {
  float a = 0, b = 0, c = 0, d = 0;
  for (long step = 0; step < steps; ++step) {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
    asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0,%1,%2,%3}, %4, %4, 1, 1, 1, 0, 0;"
                 : "+f"(a), "+f"(b), "+f"(c), "+f"(d) : "l"(step));
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
    assert(depths[step] < 9);
    asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
  }
  asm volatile("wgmma.wait_group.sync.aligned 0;" : "+f"(a), "+f"(b), "+f"(c), "+f"(d) :: "memory");
  *out = a + b + c + d;
}
)cuda"),
              Not(HasSubstr("CHECKED_ASSERT")));
  EXPECT_THAT(must(Nvcc + " -Xptxas=-v 2>&1"), Not(HasSubstr("serialized")));
}

TEST_F(Kernels, WithLaunchBoundsStillLinkAndRaiseNoWarning) {
  write("src/b.cu",
        "__device__ int at(int *, int);\n__global__ void "
        "__launch_bounds__(1024, 2) k(int *p) { *p = at(p, *p); }\n");
  write("src/a.cu", "#include <cassert>\n__device__ int at(int *p, int i) { "
                    "assert(i < 9); return p[i]; }\n");
  Nvcc = "nvcc -arch=sm_90 -rdc=true -Xptxas=-warn-spills -DNDEBUG ";
  database({Nvcc + "-c src/a.cu", Nvcc + "-c src/b.cu"});
  EXPECT_THAT(must("assert-tidy fix"), HasSubstr("Fixed 1 of 1"));
  EXPECT_EQ(must(Nvcc + "-dlink src/a.cu src/b.cu 2>&1"), "");
}

TEST_F(Kernels, ThatChangeAreListed) {
  fixed("#include <cassert>\n__global__ void fill(int *p) { assert(*p); *p = "
        "1; }\n");
  EXPECT_THAT(Said.Out, testing::ContainsRegex(
                            "Kernels that changed:\n.* registers .* fill\n"));
}

TEST_F(Kernels, ThatCountOnEveryThreadAreNotMadeRecoverable) {
  std::string Fixed = fixed(R"(#include <cassert>
#include <cooperative_groups.h>
__global__ void plain(int a) { assert(a); __syncthreads(); }
__global__ void grid(int b) { assert(b); cooperative_groups::this_grid().sync(); }
__global__ void counted(int c) { assert(c); asm volatile("bar.sync 1, 64;"); }
__device__ void lock(int *p) { while (atomicCAS(p, 0, 1)) {} }
__global__ void spins(int *d) { assert(d); lock(d); }
)",
                            "--recoverable");
  EXPECT_THAT(Fixed, HasSubstr("CHECKED_RECOVERABLE(a"));
  EXPECT_EQ(StringRef(Fixed).count("CHECKED_RECOVERABLE"), 1U);
  EXPECT_THAT(Said.Out,
              AllOf(HasSubstr("'grid' reaches"), HasSubstr("'counted' reaches"),
                    HasSubstr("'spins' reaches")));
}

} // namespace
} // namespace assert_tidy
