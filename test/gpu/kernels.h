// kernels.cu is compiled once for each launcher here.
#pragma once

#include <cuda_runtime_api.h>

constexpr int block_size = 256;

/// Thread i fails its check when i >= limit, and else sets out[i].
struct launch {
  const char *kernel;
  int limit;
  cudaStream_t stream = nullptr;
  int blocks = 1;
  int *out = nullptr;
  /// Goes through CHECKED_LAUNCH, at one of two places, if not 0.
  int site = 0;
};

constexpr int no_failure = 1 << 30;

using launcher = void(const launch &);

#pragma GCC visibility push(default)
extern "C" {
launcher launch_fatal;
launcher launch_second_file; ///< The default mode, like launch_fatal.
launcher launch_recoverable;
launcher launch_small;
launcher launch_in_library; ///< The default mode, in a linked shared library.
launcher launch_in_plugin;  ///< Recoverable, in a library for dlopen.
/// In the linked library, which has its own copy of CUDA's runtime.
bool launch_is_clean_after_a_failed_call();
}
#pragma GCC visibility pop
