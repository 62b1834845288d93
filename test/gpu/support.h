// A failed check poisons its process's CUDA context, so each scenario runs in a
// child. The parent never calls CUDA, which would not survive the fork.
#pragma once

#include "checked/checked_cuda.h"

#include <cuda_runtime.h>
#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

/// Skips when there is no GPU.
class gpu_test : public testing::Test {
protected:
  void SetUp() override;
};

struct child_result {
  int status;                     ///< From waitpid.
  std::vector<std::string> lines; ///< Standard output and error together.
};

/// Runs `scenario` in a child, which exits 1 if an expectation fails in it and
/// is killed if it takes 30 seconds.
child_result run_child(const std::function<void()> &scenario);

/// Expects the child to succeed, and returns the lines it printed.
std::vector<std::string> isolated(const std::function<void()> &scenario);

/// Returns the `Error` that `action` throws, and fails the child if none comes.
template <class Error, class Action> Error thrown_by(Action action) {
  try {
    action();
  } catch (const Error &error) {
    return error;
  }
  throw std::logic_error("expected an exception, but none was thrown");
}

inline checked::device_error failure_of(cudaStream_t stream = nullptr) {
  return thrown_by<checked::device_error>(
      [&] { checked::synchronize(stream); });
}

/// A stream that does not wait for the default one.
cudaStream_t make_stream();

cudaGraphExec_t capture(cudaStream_t stream, const std::function<void()> &work);

/// The memory lives until the child exits.
template <class T> T *upload(const std::vector<T> &host) {
  T *device = nullptr;
  CHECKED_CUDA(cudaMalloc(&device, host.size() * sizeof(T)));
  CHECKED_CUDA(cudaMemcpy(device, host.data(), host.size() * sizeof(T),
                          cudaMemcpyDefault));
  CHECKED_CUDA(cudaDeviceSynchronize());
  return device;
}

template <class T> std::vector<T> download(const T *device, std::size_t count) {
  std::vector<T> host(count);
  CHECKED_CUDA(
      cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDefault));
  return host;
}
