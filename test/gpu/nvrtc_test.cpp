// The runtime under NVRTC, which has no standard library.
#include "support.h"

#include <nvrtc.h>

using namespace testing;

namespace {

const char *const source = R"(
#include "checked/checked_cuda.h"

extern "C" __global__ void jitted(int n, float scale) {
  CHECKED_ARG(n != 1, "one is out", n, scale);
  CHECKED_INTERNAL(n != 2);
  CHECKED_ASSERT(n != 3, n);
  if (n == 4)
    CHECKED_UNREACHABLE();
  if (n == 5)
    CHECKED_UNREACHABLE("five", n);
  if (n == 6)
    CHECKED_THROW(never::declared, "six is " + undeclared(n));
  CHECKED_TRAP(n != 7, n);
}
)";

/// Returns PTX, and expects no warning.
std::string compile(const char *mode, const char *standard = "-std=c++17") {
  nvrtcProgram program = nullptr;
  EXPECT_EQ(
      nvrtcCreateProgram(&program, source, "jitted.cu", 0, nullptr, nullptr),
      NVRTC_SUCCESS);
  const char *const options[] = {"-I" RUNTIME_DIRECTORY, "-DNDEBUG", mode,
                                 standard};
  EXPECT_EQ(nvrtcCompileProgram(program, std::size(options), options),
            NVRTC_SUCCESS);
  const auto fetch = [&](auto get_size, auto get_text) {
    std::size_t size = 0;
    get_size(program, &size);
    std::vector<char> text(size + 1);
    get_text(program, text.data());
    return std::string(text.data());
  };
  EXPECT_EQ(fetch(nvrtcGetProgramLogSize, nvrtcGetProgramLog), "");
  std::string ptx = fetch(nvrtcGetPTXSize, nvrtcGetPTX);
  nvrtcDestroyProgram(&program);
  return ptx;
}

const char *const default_mode = "-DNO_MODE";

TEST(nvrtc, compiles_in_each_mode_and_standard) {
  isolated([] {
    for (const char *standard : {"-std=c++11", "-std=c++20"}) {
      EXPECT_THAT(compile(default_mode, standard), HasSubstr("__assertfail"));
      EXPECT_THAT(compile("-DCHECKED_DEVICE_RECOVERABLE", standard),
                  HasSubstr("%gridid"));
      EXPECT_THAT(compile("-DCHECKED_DEVICE_SMALL", standard),
                  AllOf(HasSubstr("trap;"), Not(HasSubstr(".global"))));
    }
  });
}

#if CUDART_VERSION >= 12080
class jitted_module {
public:
  explicit jitted_module(const char *mode) : ptx_(compile(mode)) {
    CHECKED_CUDA(cudaLibraryLoadData(&library_, ptx_.c_str(), nullptr, nullptr,
                                     0, nullptr, nullptr, 0));
  }

  void attach() const {
    void *symbol = nullptr;
    CHECKED_CUDA(cudaLibraryGetGlobal(&symbol, nullptr, library_,
                                      checked::module_symbol));
    checked::attach_module(symbol);
  }

  void launch(int n) const {
    cudaKernel_t kernel = nullptr;
    CHECKED_CUDA(cudaLibraryGetKernel(&kernel, library_, "jitted"));
    float scale = 0.5F;
    void *arguments[] = {&n, &scale};
    EXPECT_EQ(cudaLaunchKernel(kernel, 64, 64, arguments, 0, nullptr),
              cudaSuccess);
  }

private:
  std::string ptx_;
  cudaLibrary_t library_ = nullptr;
};

using jitted = gpu_test;

TEST_F(jitted, a_throw_of_an_undeclared_type_prints_one_line) {
  const auto lines = isolated([] {
    const jitted_module module(default_mode);
    module.launch(0);
    checked::synchronize();
    module.launch(6);
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorAssert);
  });
  EXPECT_THAT(lines, ElementsAre(AllOf(
                         StartsWith("jitted.cu:13: jitted: "),
                         HasSubstr("threw never::declared, \"six is \""))));
}

TEST_F(jitted, a_trap_has_its_line) {
  isolated([] {
    const jitted_module module(default_mode);
    module.attach();
    module.launch(7);
    EXPECT_EQ(failure_of().failure().line, 14U);
  });
}

TEST_F(jitted, an_attached_module_throws_and_recovers) {
  isolated([] {
    const jitted_module module("-DCHECKED_DEVICE_RECOVERABLE");
    module.attach();
    module.launch(1);
    EXPECT_THAT(failure_of().what(),
                StartsWith("one is out in compiled CUDA code (jitted): "
                           "expected n != 1 (n = 1, scale = 0.5)"));
    module.launch(0);
    checked::synchronize();
  });
}
#endif

} // namespace
