#include "kernels.h"

#include "checked/checked_cuda.h"

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>

#ifdef CALLS_OTHER_FILE
__device__ void check_in_other_file(int i, int limit);
#endif

namespace {

__device__ int thread_id() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ void finish(int *out, int result = 1) {
  if (out)
    out[thread_id()] = result;
}

#define KERNEL(name, ...)                                                      \
  __global__ void name(int limit, int *out) {                                  \
    const int i = thread_id();                                                 \
    __VA_ARGS__;                                                               \
    finish(out);                                                               \
  }

KERNEL(bare, CHECKED_ASSERT(i < limit))
KERNEL(message_only, CHECKED_ASSERT(i < limit, "100%s \"odd\", "
                                               "text"))
KERNEL(values_only, CHECKED_ASSERT(min(i, i) < limit, i, min(i, limit)))
KERNEL(internal, CHECKED_INTERNAL(i < limit, "lost count", i))
KERNEL(unreachable, if (i >= limit) CHECKED_UNREACHABLE())
KERNEL(unreachable_with_text,
       if (i >= limit) CHECKED_UNREACHABLE("no such case", i))
KERNEL(throws, if (i >= limit)
                   CHECKED_THROW(std::out_of_range, "row " + std::to_string(i)))
KERNEL(throws_no_text, if (i >= limit) CHECKED_THROW(std::bad_alloc))

KERNEL(trap_bare, CHECKED_TRAP(i < limit))
KERNEL(trap_narrow, const float half = i / -2.F;
       CHECKED_TRAP(i < limit, "past the end", -i, half))
KERNEL(trap_wide, const long long wide = -(1LL << 40) - i;
       CHECKED_TRAP(i < limit, wide, i, i / 4., i > 0))
KERNEL(stops_alone, CHECKED_RECOVERABLE(i < limit, i))

__global__ void validate_tags(int limit, int *out) {
  const int i = thread_id(), tag = limit - 1 - i;
#line 1000
  CHECKED_ARG(tag >= 0, "tags[i] < 0", i, tag);
  finish(out);
}

#define BELOW(a, b) ((a) < (b))
__global__ void unexpanded(int limit, int *out) {
  CHECKED_ASSERT(BELOW(thread_id(), limit));
  finish(out);
}

enum class colour : char { red = 3 };

__global__ void integers(int limit, int *out) {
  const std::int64_t low = INT64_MIN;
  const std::uint64_t high = UINT64_MAX;
  const bool flag = true;
  const colour hue = colour::red;
  const struct {
    unsigned bits : 3;
  } field = {5};
  const char *const name = "abc", *const none = nullptr;
  const void *const address = reinterpret_cast<void *>(0xbeef0);
  CHECKED_ASSERT(thread_id() < limit, low, high, flag, hue, field.bits, name,
                 none, address);
  finish(out);
}

// Under -rdc this links only if the failure path fits in 32 registers.
#if __CUDA_ARCH__ == 900
#define FULL_OCCUPANCY __launch_bounds__(1024, 2)
#else
#define FULL_OCCUPANCY
#endif

__global__ void FULL_OCCUPANCY reals(int limit, int *out) {
  const float a = -1.5F, b = 0.1F, c = 0, d = __int_as_float(0x7fc00000);
  const double e = 1234567.125, f = 2.5e-300, g = 1e22,
               h = __hiloint2double(-0x100000, 0);
  CHECKED_ASSERT(thread_id() < limit, a, b, c, d, e, f, g, h);
  finish(out);
}

__global__ void long_string(int limit, int *out) {
  __shared__ char text[8192];
  for (char &c : text)
    c = &c == text + sizeof text - 1 ? '\0' : 'x';
  CHECKED_ASSERT(thread_id() < limit, text);
  finish(out);
}

/// Sets out[i] to how often the condition and the value ran.
__global__ void counts_runs(int limit, int *out) {
  int runs = 0;
  CHECKED_ASSERT(++runs <= limit, runs += 10);
  finish(out, runs);
}

constexpr int unannotated(int i, int limit) {
  return CHECKED_ARG(i < limit, i), i;
}
KERNEL(calls_constexpr, unannotated(i, limit))
KERNEL(calls_lambda, [&] { CHECKED_ASSERT(i < limit, i); }())

/// Sets out[i] to how many threads of the block met at the barrier.
__global__ void barrier(int limit, int *out) {
  CHECKED_ASSERT(thread_id() < limit);
  __syncthreads();
  finish(out, __syncthreads_count(1));
}

/// Sets out[i] to lane 0's thread number plus one.
__global__ void shuffle(int limit, int *out) {
  CHECKED_ASSERT(thread_id() < limit);
  finish(out, __shfl_sync(~0U, thread_id() + 1, 0));
}

/// Runs for `limit` milliseconds.
__global__ void linger(int limit, int *) {
  for (int left = limit; left; --left)
    __nanosleep(1000000);
}

__global__ void in_three_dimensions(int limit, int *) {
  CHECKED_ASSERT(limit || blockIdx.x + blockIdx.y + blockIdx.z + threadIdx.x +
                                  threadIdx.y + threadIdx.z <
                              21);
}

__global__ void bad_address(int, int *out) { *out = 1; }

#ifdef CALLS_OTHER_FILE
/// With a limit of 0, threads fail in both files at once.
KERNEL(two_files, if (i % 2) check_in_other_file(i, limit);
       else CHECKED_ASSERT(i < limit))
#endif

} // namespace

#ifdef IS_OTHER_FILE
__device__ void check_in_other_file(int i, int limit) {
  CHECKED_ASSERT(i < limit, i);
}
#endif

#ifdef FAILS_A_CALL
bool launch_is_clean_after_a_failed_call() {
  try {
    CHECKED_CUDA(cudaSetDevice(4096));
  } catch (const checked::cuda_error &) {
    return cudaGetLastError() == cudaSuccess;
  }
  return false;
}
#endif

void LAUNCHER(const launch &request) {
#define ENTRY(name)                                                            \
  {                                                                            \
    #name, name                                                                \
  }
  static const std::map<std::string, void (*)(int, int *)> kernels = {
      ENTRY(bare),
      ENTRY(trap_bare),
      ENTRY(trap_narrow),
      ENTRY(trap_wide),
      ENTRY(stops_alone),
      ENTRY(message_only),
      ENTRY(values_only),
      ENTRY(internal),
      ENTRY(unreachable),
      ENTRY(unreachable_with_text),
      ENTRY(throws),
      ENTRY(throws_no_text),
      ENTRY(validate_tags),
      ENTRY(unexpanded),
      ENTRY(integers),
      ENTRY(reals),
      ENTRY(long_string),
      ENTRY(counts_runs),
      ENTRY(calls_constexpr),
      ENTRY(calls_lambda),
      ENTRY(barrier),
      ENTRY(shuffle),
      ENTRY(linger),
      ENTRY(in_three_dimensions),
      ENTRY(bad_address),
#ifdef CALLS_OTHER_FILE
      ENTRY(two_files),
#endif
  };
  const auto kernel = kernels.at(request.kernel);
  const bool cube = kernel == in_three_dimensions;
  const dim3 grid = cube ? dim3(2, 3, 4) : dim3(request.blocks);
  const dim3 block = cube ? dim3(5, 6, 7) : dim3(block_size);
  const auto first = kernel, second = kernel;
  if (request.site == 1)
    CHECKED_LAUNCH(first, grid, block, 0, request.stream)(request.limit,
                                                          request.out);
  else if (request.site == 2)
    CHECKED_LAUNCH(second, grid, block, 0, request.stream)(request.limit,
                                                           request.out);
  else
    kernel<<<grid, block, 0, request.stream>>>(request.limit, request.out);
  if (cudaPeekAtLastError() == cudaErrorNoKernelImageForDevice)
    throw std::runtime_error("the kernels were not built for this GPU");
}
