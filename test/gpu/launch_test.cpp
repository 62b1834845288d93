// CHECKED_LAUNCH: it attaches, checks the launch, and is named in a failure.
#include "modes.h"

#include <thread>

using namespace testing;

namespace {

IN_BOTH_MODES(launches);

/// The failure may come out of a later launch already.
checked::device_failure failure_in(const std::function<void()> &work) {
  return thrown_by<checked::device_error>([&] {
           work();
           CHECKED_CUDA(cudaDeviceSynchronize());
         })
      .failure();
}

TEST_P(launches, two_of_one_shape_are_told_apart) {
  for (const int bad : {1, 2})
    isolated([&] {
      const checked::device_failure failure = failure_in([&] {
        start({"linger", 20});
        for (int round = 0; round < 6; ++round)
          for (const int site : {1, 2})
            start({"bare", round == 3 && site == bad ? 0 : no_failure, nullptr,
                   1, nullptr, site});
      });
      EXPECT_EQ(failure.kernel, bad == 1 ? "first" : "second");
      EXPECT_THAT(failure.launch, MatchesRegex("kernels.cu:[0-9]+"));
    });
}

TEST_P(launches, one_that_is_made_in_another_way_takes_no_others_name) {
  isolated([] {
    EXPECT_EQ(failure_in([] {
                start({"bare", no_failure, nullptr, 1, nullptr, 1});
                start({"bare", 0, nullptr, 2});
              }).kernel,
              "");
  });
}

TEST_P(launches, rivals_on_two_streams_are_both_named) {
  isolated([] {
    attach();
    EXPECT_EQ(failure_in([] {
                start({"linger", 100, make_stream(), 1, nullptr, 1});
                start({"bare", 0, make_stream(), 1, nullptr, 2});
              }).kernel,
              "first or second");
  });
}

TEST_P(launches, a_refused_one_throws_and_an_earlier_error_stays) {
  isolated([] {
    EXPECT_THAT(thrown_by<checked::cuda_error>([] {
                  start({"bare", no_failure, nullptr, 0, nullptr, 1});
                }).what(),
                HasSubstr(": first failed: invalid"));
    EXPECT_EQ(cudaSetDevice(4096), cudaErrorInvalidDevice);
    start({"bare", no_failure, nullptr, 1, nullptr, 1});
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
  });
}

TEST_P(launches, the_first_may_be_captured_while_another_thread_attaches) {
  isolated([] {
    const cudaStream_t stream = make_stream();
    const cudaGraphExec_t graph = capture(stream, [&] {
      start({"bare", 0, stream, 1, nullptr, 1});
      std::thread(checked::attach).join();
    });
    EXPECT_EQ(cudaGraphLaunch(graph, stream), cudaSuccess);
    EXPECT_EQ(failure_of(stream).failure().function, "bare");
  });
}

TEST_P(launches, it_attaches_again_after_a_reset) {
  isolated([] {
    for (const int site : {1, 2})
      start({"bare", no_failure, nullptr, 1, nullptr, site});
    CHECKED_CUDA(cudaDeviceReset());
    EXPECT_EQ(
        failure_in([] { start({"bare", 0, nullptr, 1, nullptr, 1}); }).kernel,
        "first");
  });
}

} // namespace
