// Kernels whose innermost loop has a check.
#include "mode.cuh"
#include "workload.h"

namespace {

__device__ int thread_id() { return blockIdx.x * blockDim.x + threadIdx.x; }

struct view {
  const float *data;
  int size;

  __device__ float operator[](int i) const {
    REQUIRE(i >= 0 && i < size, i, size);
    return data[i];
  }
};

constexpr int side = 1024;

/// A naive matrix product.
__global__ void product(inputs in) {
  const view a = {in.values, in.size},
             b = {in.values + ptrdiff_t{side} * side, in.count};
  const int row = thread_id() / side, column = thread_id() % side;
  float total = 0;
  for (int k = 0; k < side; ++k)
    total += a[row * side + k] * b[k * side + column];
  in.results[thread_id()] = total;
}

/// The pull of 1,024 bodies on each point.
__global__ void bodies(inputs in) {
  const float x = in.values[thread_id()], y = in.values[thread_id() + 1];
  const float4 *const others = reinterpret_cast<const float4 *>(in.values);
  float pull = 0;
  for (int i = 0; i < 1024; ++i) {
    const float4 other = others[i];
    const float dx = other.x - x, dy = other.y - y,
                square = dx * dx + dy * dy + other.z * other.z + 0.01F;
    REQUIRE(square > 0, square);
    const float inverse = rsqrtf(square);
    pull += other.w * dx * inverse * inverse * inverse;
  }
  in.results[thread_id()] = pull;
}

/// A sparse matrix times a vector, with rows of 16 to 47 entries.
__global__ void sparse(inputs in) {
  const view x = {in.values, in.size};
  const int row = thread_id(), rows = gridDim.x * blockDim.x,
            length = 16 + in.indices[row / 32] % 32;
  float total = 0;
  for (int entry = 0; entry < length; ++entry)
    total += in.values[entry * rows + row] *
             x[in.indices[entry * rows + row] & 0x3fff];
  in.results[row] = total;
}

/// A filter whose length the compiler does not know.
__global__ void filter(inputs in) {
  const view signal = {in.values, in.size};
  const int taps = (in.size - in.count) / 1024;
  float total = 0;
  for (int tap = 0; tap < taps; ++tap)
    total += signal[thread_id() + tap] * in.values[tap];
  in.results[thread_id()] = total;
}

/// Finds the nearest of 64 centres in 8 dimensions.
__global__ void nearest(inputs in) {
  constexpr int dimensions = 8;
  const view centres = {in.values, in.size};
  float point[dimensions], least = dimensions;
  for (int d = 0; d < dimensions; ++d)
    point[d] = in.values[d * side * side + thread_id()];
  for (int centre = 0; centre < 64; ++centre) {
    float distance = 0;
    for (int d = 0; d < dimensions; ++d) {
      const float gap = point[d] - centres[centre * dimensions + d];
      distance += gap * gap;
    }
    least = fminf(least, distance);
  }
  in.results[thread_id()] = least;
}

const registration registered[] = {
    registration({"product", MODE, product, side * side}),
    registration({"bodies", MODE, bodies, element_count / 128}),
    registration({"sparse", MODE, sparse, element_count / 64}),
    registration({"filter", MODE, filter, element_count / 8}),
    registration({"nearest", MODE, nearest, side * side}),
};

} // namespace
