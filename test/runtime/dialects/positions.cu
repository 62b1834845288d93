// Wherever assert may stand in CUDA. It must compile without a warning.
extern "C" {
#include "checked/checked_cuda.h"
}

constexpr int ceil_div(int a, int b) {
  return CHECKED_ARG(b > 0, "no divisor", b), (a + b - 1) / b;
}
constexpr int half(int n) { return CHECKED_TRAP(n % 2 == 0, "odd", n), n / 2; }
static_assert(half(4) == 2, "so does a trap");
static_assert(ceil_div(5, 2) == 3, "checks leave a constant constant");

struct limits {
  static const int most = 8;
};

struct pin {
  unsigned count : 4;
  __device__ ~pin() { CHECKED_ASSERT(count == 0, count, limits::most); }
};

__host__ __device__ int does_not_return(int kind, double scale) {
  if (kind == 0)
    CHECKED_THROW(std::range_error, "kind " + std::to_string(kind));
  if (kind == 1)
    return kind;
  if (kind == 2)
    CHECKED_UNREACHABLE();
  CHECKED_UNREACHABLE("unknown", kind, scale);
}

template <class Body> __global__ void for_each(int n, Body body) {
  const pin held{0};
  CHECKED_INTERNAL(warpSize == 32, warpSize, threadIdx.x, blockDim.x);
  if (n < 0)
    CHECKED_THROW(std::length_error, std::to_string(n));
  CHECKED_TRAP(n);
  CHECKED_TRAP(n < 9, n, held.count, &n, 1.5);
  CHECKED_RECOVERABLE(n < 8, "many", n);
  const auto inner = [&](int i) { return CHECKED_ASSERT(i < n, i, n), i; };
  body(inner(ceil_div(n, does_not_return(n, 1))));
}

void host_only(long double wide) { CHECKED_ARG(wide > 0, wide); }

int scale(float *data, int n, int spare) try {
  CHECKED_ARG(data != nullptr, data);
  const checked::label scope("while scaling");
  for_each<<<1, 32>>>(
      n, [=] __device__(int i) { CHECKED_ASSERT(data[i] > 0, i, spare); });
  CHECKED_LAUNCH(for_each, 1, dim3{32, 1})(n, [=] __host__ __device__(int i) {
    CHECKED_ARG(i < n, "past the end", spare, data);
  });
  CHECKED_CUDA(cudaGetLastError());
  CHECKED_CUDA_ASSERT(cudaDeviceSynchronize());
  return 0;
} catch (const checked::internal_error &) {
  return 1;
}
