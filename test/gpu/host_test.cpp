// The host's side: which failure is thrown, and to whom.
#include "modes.h"

#include <dlfcn.h>
#include <sys/wait.h>

using namespace testing;

namespace {

IN_BOTH_MODES(order);

TEST_P(order, the_earliest_launch_is_reported) {
  isolated([] {
    attach();
    start({"linger", 20});
    start({"validate_tags", 0});
    for (int i = 0; i < 100; ++i)
      start({"bare", 0});
    EXPECT_EQ(thrown_by<checked::device_error>(
                  [] { CHECKED_CUDA(cudaDeviceSynchronize()); })
                  .failure()
                  .function,
              "validate_tags");
  });
}

TEST_P(order, the_earliest_of_two_streams_is_reported) {
  isolated([] {
    attach();
    const cudaStream_t slow = make_stream(), fast = make_stream();
    start({"linger", 300, slow});
    start({"bare", 0, slow});
    start({"validate_tags", 0, fast});
    EXPECT_EQ(failure_of(slow).failure().function, "validate_tags");
  });
}

using recoverable = gpu_test;

TEST_F(recoverable, the_context_lives_on_and_nothing_is_printed) {
  const auto lines = isolated([] {
    checked::attach();
    constexpr int blocks = 4096;
    int *const out = upload(std::vector<int>(std::size_t{blocks} * block_size));
    for (int round = 0; round < 80; ++round) {
      launch_recoverable({"validate_tags", round, nullptr, blocks});
      const checked::device_error error = failure_of();
      EXPECT_FALSE(error.context_lost());
      EXPECT_THAT(error.what(), Not(HasSubstr("lost")));
      launch_recoverable({"validate_tags", no_failure, nullptr, blocks, out});
      checked::synchronize();
    }
    EXPECT_THAT(download(out, std::size_t{blocks} * block_size), Each(1));
  });
  EXPECT_THAT(lines, IsEmpty());
}

TEST_F(recoverable, a_full_mailbox_empties) {
  isolated([] {
    checked::attach();
    for (int round = 0; round < 3; ++round) {
      launch_recoverable({"validate_tags", 0});
      for (int i = 0; i < 100; ++i)
        launch_recoverable({"bare", 0});
      EXPECT_EQ(failure_of().failure().function, "validate_tags");
      checked::synchronize();
    }
  });
}

TEST_F(recoverable, each_replay_of_a_graph_is_reported) {
  isolated([] {
    checked::attach();
    const cudaStream_t stream = make_stream();
    const cudaGraphExec_t graph =
        capture(stream, [&] { launch_recoverable({"bare", 0, stream}); });
    for (int replay = 0; replay < 3; ++replay) {
      EXPECT_EQ(cudaGraphLaunch(graph, stream), cudaSuccess);
      EXPECT_EQ(failure_of(stream).failure().function, "bare");
    }
  });
}

/// Runs one block in which the threads from 40 on fail, and returns its output.
std::vector<int> output_of_survivors(const char *kernel) {
  checked::attach();
  int *const out = upload(std::vector<int>(block_size));
  launch_recoverable({kernel, 40, nullptr, 1, out});
  EXPECT_EQ(failure_of().failure().function, kernel);
  return download(out, block_size);
}

TEST_F(recoverable, syncthreads_waits_only_for_the_survivors) {
  isolated([] {
    std::vector<int> expected(block_size);
    std::fill_n(expected.begin(), 40, 40);
    EXPECT_EQ(output_of_survivors("barrier"), expected);
  });
}

TEST_F(recoverable, a_shuffle_waits_only_for_the_survivors) {
  isolated([] {
    std::vector<int> expected(block_size);
    std::fill_n(std::fill_n(expected.begin(), 32, 1), 8, 33);
    EXPECT_EQ(output_of_survivors("shuffle"), expected);
  });
}

TEST_F(recoverable, with_no_reporter_it_traps) {
  const auto lines = isolated([] {
    launch_recoverable({"validate_tags", 0, nullptr, 64});
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorAssert);
  });
  EXPECT_THAT(lines, Contains(HasSubstr("tags[i] < 0")).Times(1));
}

TEST_F(recoverable, a_failure_that_nobody_waited_for_aborts_at_exit) {
  const child_result result = run_child([] {
    checked::attach();
    launch_recoverable({"linger", 50});
    launch_recoverable({"validate_tags", 0});
  });
  EXPECT_TRUE(WIFSIGNALED(result.status) && WTERMSIG(result.status) == SIGABRT);
  EXPECT_THAT(result.lines,
              ElementsAre(StartsWith("unhandled at exit: tags[i] < 0")));
}

TEST_F(recoverable, it_is_still_the_earliest_when_a_fatal_failure_follows) {
  isolated([] {
    checked::attach();
    launch_recoverable({"validate_tags", 0});
    launch_fatal({"bare", 0});
    const checked::device_error error = failure_of();
    EXPECT_EQ(error.failure().function, "validate_tags");
    EXPECT_TRUE(error.context_lost());
    EXPECT_EQ(failure_of().failure().function, "bare");
  });
}

TEST_F(recoverable, one_check_can_be_so_in_any_file) {
  isolated([] {
    checked::attach();
    launch_fatal({"stops_alone", block_size - 1});
    EXPECT_EQ(failure_of().failure().values, "i = 255");
    checked::synchronize();
  });
}

TEST_F(recoverable, attach_works_again_after_a_reset) {
  isolated([] {
    for (int round = 0; round < 2; ++round) {
      checked::attach();
      checked::attach();
      launch_recoverable({"bare", 0});
      EXPECT_FALSE(failure_of().context_lost());
      CHECKED_CUDA(cudaDeviceReset());
    }
  });
}

using modules = gpu_test;

TEST_F(modules, one_attach_reaches_other_files_and_libraries) {
  for (launcher *start : {launch_second_file, launch_in_library})
    isolated([&] {
      checked::attach();
      start({"validate_tags", no_failure});
      checked::synchronize();
      start({"validate_tags", 0});
      EXPECT_EQ(failure_of().failure().message, "tags[i] < 0");
    });
}

TEST_F(modules, a_plugin_can_come_and_go) {
  isolated([] {
    checked::attach();
    void *const plugin = dlopen(PLUGIN_PATH, RTLD_NOW);
    ASSERT_NE(plugin, nullptr) << dlerror();
    checked::attach();
    reinterpret_cast<launcher *>(dlsym(plugin, "launch_in_plugin"))(
        {"validate_tags", 0});
    EXPECT_FALSE(failure_of().context_lost());
    dlclose(plugin);
    checked::attach();
    launch_recoverable({"bare", 0});
    EXPECT_EQ(failure_of().failure().function, "bare");
  });
}

TEST_F(modules, nothing_starts_the_driver_before_main) {
  isolated([] {
    void *const driver = dlopen("libcuda.so.1", RTLD_NOW);
    ASSERT_NE(driver, nullptr);
    const auto count_devices =
        reinterpret_cast<int (*)(int *)>(dlsym(driver, "cuDeviceGetCount"));
    constexpr int not_initialised = 3;
    int count = 0;
    EXPECT_EQ(count_devices(&count), not_initialised);
    checked::attach();
    EXPECT_EQ(count_devices(&count), 0);
  });
}

using calls = gpu_test;

TEST_F(calls, a_failed_call_is_named_and_reported_once) {
  isolated([] {
    checked::attach();
    const auto error = thrown_by<checked::cuda_error>(
        [] { CHECKED_CUDA(cudaSetDevice(4096)); });
    EXPECT_EQ(error.code(), cudaErrorInvalidDevice);
    EXPECT_FALSE(error.context_lost());
    EXPECT_THAT(
        error.what(),
        HasSubstr("cudaSetDevice(4096) failed: invalid device ordinal"));
    CHECKED_CUDA(cudaGetLastError());
  });
}

TEST_F(calls, a_library_clears_the_error_of_its_own_runtime) {
  isolated([] {
    CHECKED_CUDA(cudaFree(nullptr));
    EXPECT_TRUE(launch_is_clean_after_a_failed_call());
  });
}

TEST_F(calls, a_fault_that_is_no_check_says_that_the_context_is_lost) {
  isolated([] {
    checked::attach();
    launch_fatal({"bad_address", 0});
    EXPECT_THAT(
        thrown_by<checked::cuda_error>([] { checked::synchronize(); }).what(),
        HasSubstr("(cudaErrorIllegalAddress); the CUDA context is lost"));
  });
}

TEST_F(calls, the_assert_form_prints_the_device_failure_and_aborts) {
  const child_result result = run_child([] {
    checked::attach();
    launch_fatal({"validate_tags", 0});
    CHECKED_CUDA_ASSERT(cudaDeviceSynchronize());
  });
  EXPECT_TRUE(WIFSIGNALED(result.status) && WTERMSIG(result.status) == SIGABRT);
  EXPECT_THAT(result.lines, Contains(StartsWith("tags[i] < 0 in compiled")));
}

} // namespace
