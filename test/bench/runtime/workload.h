// What the kernels, compiled once for each mode, offer to the timing program.
#pragma once

#include <string>
#include <vector>

struct inputs {
  const float *values; ///< `size` random numbers in [0, 1).
  const int *indices;  ///< `size` random numbers in [0, size).
  float *results;      ///< Room for `count` numbers.
  int count;
  int size; ///< More than `count`, so that a stencil can read past the end.
};

struct workload {
  std::string kernel;
  std::string mode;
  void (*function)(inputs);
  int threads;
};

constexpr int block_size = 256;
constexpr int element_count = 1 << 25;

inline std::vector<workload> &workloads() {
  static std::vector<workload> all;
  return all;
}

struct registration {
  explicit registration(const workload &entry) { workloads().push_back(entry); }
};
