// The template case: a data frame's binary operation, instantiated for each
// pair of 6 column types and each of 4 operators, with checked accessors.
#include "mode.cuh"
#include "workload.h"

#include <cstdint>

namespace {
namespace frame {

template <class Element> struct column_view {
  Element *data;
  int size;

  __device__ Element &operator[](int row) const {
    REQUIRE(row >= 0 && row < size, row, size);
    return data[row];
  }
};

#define OPERATOR(name, expression)                                             \
  struct name {                                                                \
    template <class Left, class Right>                                         \
    __device__ float operator()(Left a, Right b) const {                       \
      return expression;                                                       \
    }                                                                          \
  }
OPERATOR(plus, a + b);
OPERATOR(minus, a - b);
OPERATOR(times, (a * b));
OPERATOR(greater, a > b);

constexpr int rows_per_thread = 4;

template <class Element>
__device__ column_view<const Element> view_as(const void *words, int count) {
  const int size = static_cast<int>(count * sizeof(float) / sizeof(Element));
  return {static_cast<const Element *>(words), size};
}

template <class Left, class Right, class Operator>
__global__ void binary_operation(inputs in) {
  const auto left = view_as<Left>(in.values, in.size);
  const auto right = view_as<Right>(in.indices, in.size);
  const column_view<float> result{in.results, in.count};
  REQUIRE(blockDim.x == block_size && "launched with the wrong block size");
  const int first = blockIdx.x * block_size * rows_per_thread + threadIdx.x;
#pragma unroll
  for (int i = 0; i < rows_per_thread; ++i) {
    const int row = first + i * block_size;
    result[row] = Operator()(left[row], right[row]);
  }
}

using kernel = void (*)(inputs);

template <class... Types> struct dispatch {
  template <class Operator, class Left>
  static void add_row(std::vector<kernel> &table) {
    (table.push_back(binary_operation<Left, Types, Operator>), ...);
  }
  template <class Operator> static void add(std::vector<kernel> &table) {
    (add_row<Operator, Types>(table), ...);
  }
};

/// Takes the address of all 144 kernels, so that none is dropped.
std::vector<kernel> dispatch_table() {
  using types = dispatch<float, double, std::int8_t, std::int16_t, std::int32_t,
                         std::int64_t>;
  std::vector<kernel> table;
  types::add<plus>(table);
  types::add<minus>(table);
  types::add<times>(table);
  types::add<greater>(table);
  return table;
}

// The fifth kernel adds a float column to an int32_t one.
const registration registered({"columns", MODE, dispatch_table()[4],
                               element_count / rows_per_thread});

} // namespace frame
} // namespace
