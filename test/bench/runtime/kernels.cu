// Kernels that range from memory-bound to issue-bound. Each check passes the
// values that a fix-it would.
#include "mode.cuh"
#include "workload.h"

namespace {

__device__ int thread_id() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void gather(inputs in) {
  const int i = thread_id();
  const int source = in.indices[i];
  REQUIRE(source >= 0 && source < in.size, source, in.size);
  in.results[i] = in.values[source];
}

constexpr int bag_size = 64;

/// Sums rows of a small table, as an embedding bag does.
__global__ void bag(inputs in) {
  const int i = thread_id();
  const int bags = in.count / bag_size;
  float total = 0;
#pragma unroll 8
  for (int entry = 0; entry < bag_size; ++entry) {
    const int row = in.indices[entry * bags + i];
    REQUIRE(row >= 0 && row < in.size, row, in.size);
    total += in.values[row & 0xffff];
  }
  in.results[i] = total;
}

__global__ void stencil(inputs in) {
  constexpr int width = 4096, side = 5;
  const int i = thread_id();
  float total = 0;
#pragma unroll
  for (int dy = 0; dy < side; ++dy)
#pragma unroll
    for (int dx = 0; dx < side; ++dx) {
      const int cell = i + dy * width + dx;
      REQUIRE(cell < in.size, cell, in.size);
      total += in.values[cell] * (dy * side + dx + 1);
    }
  in.results[i] = total;
}

/// The inner loop of a matrix product: a 6x6 tile in registers.
__global__ void tile(inputs in) {
  constexpr int side = 6, staged = 2048;
  __shared__ float stage[staged];
  for (int i = threadIdx.x; i < staged; i += blockDim.x)
    stage[i] = in.values[i];
  __syncthreads();

  float products[side][side] = {};
  for (int step = 0; step < 128; ++step) {
    float column[side], row[side];
#pragma unroll
    for (int i = 0; i < side; ++i) {
      const int left = step * 8 + i + threadIdx.x / 16;
      const int right = 1000 + step * side + i + threadIdx.x % 16;
      REQUIRE(left < in.size, left, in.size);
      column[i] = stage[left];
      REQUIRE(right < in.size, right, in.size);
      row[i] = stage[right];
    }
#pragma unroll
    for (int y = 0; y < side; ++y)
#pragma unroll
      for (int x = 0; x < side; ++x)
        products[y][x] += column[y] * row[x];
  }
  float total = 0;
#pragma unroll
  for (int i = 0; i < side * side; ++i)
    total += products[i / side][i % side] * (i + 1);
  in.results[thread_id()] = total;
}

constexpr int items_per_thread = 16;

/// A block-wide sum: strided loads, then a tree in shared memory.
__global__ void reduction(inputs in) {
  __shared__ float partial[block_size];
  const int first = blockIdx.x * block_size * items_per_thread + threadIdx.x;
  float total = 0;
#pragma unroll
  for (int item = 0; item < items_per_thread; ++item) {
    const int i = first + item * block_size;
    REQUIRE(i < in.size, i, in.size);
    total += in.values[i];
  }
  partial[threadIdx.x] = total;
#pragma unroll
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) {
      const unsigned other = threadIdx.x + half;
      REQUIRE(other < blockDim.x, other);
      partial[threadIdx.x] += partial[other];
    }
  }
  if (threadIdx.x == 0)
    in.results[blockIdx.x] = partial[0];
}

/// Each thread follows a chain of dependent loads through a cached table.
__global__ void walk(inputs in) {
  int node = thread_id();
#pragma unroll 4
  for (int hop = 0; hop < 32; ++hop) {
    REQUIRE(node >= 0 && node < in.size, node, in.size);
    node = in.indices[(node + hop) & 0xfff];
  }
  in.results[thread_id()] = node;
}

const registration registered[] = {
    registration({"gather", MODE, gather, element_count}),
    registration({"bag", MODE, bag, element_count / bag_size}),
    registration({"stencil", MODE, stencil, element_count}),
    registration({"tile", MODE, tile, element_count / 32}),
    registration(
        {"reduction", MODE, reduction, element_count / items_per_thread}),
    registration({"walk", MODE, walk, element_count / 16}),
};

} // namespace
