// Cases that run with fatal checks and with recoverable ones.
#pragma once

#include "kernels.h"
#include "support.h"

class both_modes : public gpu_test, public testing::WithParamInterface<bool> {
protected:
  static void start(const launch &request) {
    (GetParam() ? launch_recoverable : launch_fatal)(request);
  }

  /// Loads the kernels first, since lazy loading may wait for other streams.
  static void attach() {
    checked::attach();
    for (const char *kernel : {"bare", "validate_tags"})
      start({kernel, no_failure});
    start({"linger", 0});
    checked::synchronize();
  }
};

#define IN_BOTH_MODES(suite)                                                   \
  using suite = both_modes;                                                    \
  INSTANTIATE_TEST_SUITE_P(                                                    \
      host, suite, testing::Bool(),                                            \
      [](const auto &mode) { return mode.param ? "recoverable" : "fatal"; })
