// Times every kernel in every mode while its checks pass. The modes take turns,
// so that a drifting clock affects them alike.
#include "checked/checked_cuda.h"
#include "workload.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <random>

namespace {

template <class T> T *upload(const std::vector<T> &host) {
  T *device = nullptr;
  CHECKED_CUDA(cudaMalloc(&device, host.size() * sizeof(T)));
  CHECKED_CUDA(cudaMemcpy(device, host.data(), host.size() * sizeof(T),
                          cudaMemcpyDefault));
  return device;
}

inputs make_inputs() {
  const int size = element_count + (1 << 16);
  std::mt19937 random(1);
  std::vector<float> values(size);
  std::vector<int> indices(size);
  for (int i = 0; i < size; ++i) {
    values[i] = std::generate_canonical<float, 24>(random);
    indices[i] = static_cast<int>(random() % size);
  }
  return {upload(values), upload(indices), upload(values), element_count, size};
}

void launch(const workload &work, const inputs &in, int blocks) {
  work.function<<<blocks, block_size>>>(in);
  CHECKED_CUDA(cudaGetLastError());
}

/// Several launches in a row, so that the GPU never waits for the host.
float milliseconds(const workload &work, const inputs &in) {
  constexpr int launches = 8;
  static const auto make_event = [] {
    cudaEvent_t event;
    CHECKED_CUDA(cudaEventCreate(&event));
    return event;
  };
  static const cudaEvent_t start = make_event(), stop = make_event();
  launch(work, in, work.threads / block_size);
  CHECKED_CUDA(cudaEventRecord(start));
  for (int i = 0; i < launches; ++i)
    launch(work, in, work.threads / block_size);
  CHECKED_CUDA(cudaEventRecord(stop));
  CHECKED_CUDA(cudaEventSynchronize(stop));
  float elapsed = 0;
  CHECKED_CUDA(cudaEventElapsedTime(&elapsed, start, stop));
  return elapsed / launches;
}

struct result {
  std::vector<float> samples;
  int registers = 0;

  double median() {
    std::sort(samples.begin(), samples.end());
    return samples[samples.size() / 2];
  }
};

using table = std::map<std::string, std::map<std::string, result>>;

table measure(const inputs &in) {
  table results;
  for (int round = 0; round < 21; ++round)
    for (const workload &work : workloads()) {
      result &entry = results[work.kernel][work.mode];
      entry.samples.push_back(milliseconds(work, in));
      cudaFuncAttributes attributes;
      CHECKED_CUDA(cudaFuncGetAttributes(&attributes, work.function));
      entry.registers = attributes.numRegs;
    }
  return results;
}

void print(table &results) {
  std::printf("time over unchecked (registers)\n%-10s %8s", "kernel", "ms");
  for (const auto &mode : results.begin()->second)
    std::printf(" %12s", mode.first.c_str());

  std::map<std::string, std::vector<double>> shares;
  int costly = 0;
  for (auto &[kernel, modes] : results) {
    const double base = modes.at("unchecked").median();
    const double native = modes.at("native").median() / base - 1;
    costly += native > 0.10;
    std::printf("\n%-10s %8.4f", kernel.c_str(), base);
    for (auto &[mode, entry] : modes) {
      const double ratio = entry.median() / base;
      std::printf("  %5.3f (%3d)", ratio, entry.registers);
      if (native > 0.10)
        shares[mode].push_back((ratio - 1) / native);
    }
  }
  std::printf("\n\noverhead as a share of native assert's, median of the %d "
              "kernels where that is over 10%%\n",
              costly);
  for (auto &[mode, all] : shares) {
    std::sort(all.begin(), all.end());
    std::printf("%-12s %.2f\n", mode.c_str(),
                (all[costly / 2] + all[(costly - 1) / 2]) / 2);
  }
}

__global__ void idle() {}

/// The median of several runs, each of which launches two kernels a round.
template <class Round> void print_launch_cost(const char *how, Round round) {
  constexpr int rounds = 2000;
  result runs;
  for (int run = 0; run < 9; ++run) {
    checked::synchronize();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < rounds; ++i)
      round();
    checked::synchronize();
    runs.samples.push_back(std::chrono::duration<float, std::micro>(
                               std::chrono::steady_clock::now() - start)
                               .count() /
                           (2 * rounds));
  }
  std::printf("%-34s %.2f us a launch\n", how, runs.median());
}

void print_launch_costs() {
  const auto bare = [] {
    idle<<<1, 32>>>();
    CHECKED_CUDA_ASSERT(cudaGetLastError());
  };
  print_launch_cost("bare", [&] { bare(), bare(); });
  print_launch_cost("CHECKED_LAUNCH", [] {
    CHECKED_LAUNCH(idle, 1, 32)();
    CHECKED_LAUNCH(idle, 1, 64)();
  });
  print_launch_cost("CHECKED_LAUNCH, all of one shape", [] {
    CHECKED_LAUNCH(idle, 1, 32)();
    CHECKED_LAUNCH(idle, 1, 32)();
  });
  print_launch_cost("each in a label", [&] {
    for (int i = 0; i < 2; ++i) {
      const checked::label scope("while timing");
      bare();
    }
  });
}

} // namespace

int main() try {
  cudaDeviceProp device;
  CHECKED_CUDA(cudaGetDeviceProperties(&device, 0));
  std::printf("%s\n", device.name);
  const inputs in = make_inputs();
  table results = measure(in);
  print(results);
  print_launch_costs();
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
