#include "support.h"

#include <execinfo.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sstream>

namespace {

/// Shows where a child hung.
void on_timeout(int) {
  void *frames[32];
  backtrace_symbols_fd(frames, backtrace(frames, std::size(frames)),
                       STDERR_FILENO);
  _exit(2);
}

[[noreturn]] void be_the_child(const std::function<void()> &scenario,
                               int output) {
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  const rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  signal(SIGALRM, on_timeout);
  alarm(30);
  try {
    scenario();
  } catch (const std::exception &error) {
    ADD_FAILURE() << error.what();
  }
  std::exit(testing::Test::HasFailure() ? 1 : 0);
}

} // namespace

child_result run_child(const std::function<void()> &scenario) {
  int ends[2];
  std::fflush(nullptr);
  if (pipe(ends) != 0)
    throw std::runtime_error("cannot make a pipe");
  const pid_t child = fork();
  if (child < 0)
    throw std::runtime_error("cannot fork");
  if (child == 0)
    be_the_child(scenario, ends[1]);

  close(ends[1]);
  std::stringstream output;
  char buffer[4096];
  for (ssize_t size; (size = read(ends[0], buffer, sizeof buffer)) > 0;)
    output.write(buffer, size);
  close(ends[0]);

  child_result result{};
  waitpid(child, &result.status, 0);
  for (std::string line; std::getline(output, line);)
    result.lines.push_back(line);
  return result;
}

std::vector<std::string> isolated(const std::function<void()> &scenario) {
  const child_result result = run_child(scenario);
  std::string output;
  for (const std::string &line : result.lines)
    output += line + "\n";
  EXPECT_EQ(result.status, 0) << output;
  return result.lines;
}

void gpu_test::SetUp() {
  static const child_result probe = run_child([] {
    int count = 0;
    _exit(cudaGetDeviceCount(&count) == cudaSuccess && count > 0 ? 0 : 1);
  });
  if (probe.status != 0)
    GTEST_SKIP() << "no CUDA device";
}

cudaStream_t make_stream() {
  cudaStream_t stream = nullptr;
  CHECKED_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return stream;
}

cudaGraphExec_t capture(cudaStream_t stream,
                        const std::function<void()> &work) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  CHECKED_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work();
  CHECKED_CUDA(cudaGetLastError());
  CHECKED_CUDA(cudaStreamEndCapture(stream, &graph));
  CHECKED_CUDA(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
  return runnable;
}
