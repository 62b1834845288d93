// A kernel that calls into another file, which only -rdc allows.
#include "kernels.h"
#include "support.h"

using namespace testing;

namespace {

using linked = gpu_test;

TEST_F(linked, failures_in_two_files_print_one_line) {
  const auto lines = isolated([] {
    launch_fatal({"two_files", no_failure});
    checked::synchronize();
    launch_fatal({"two_files", 0, nullptr, 4096});
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorAssert);
  });
  EXPECT_THAT(lines, Contains(HasSubstr("Assertion")).Times(1));
}

TEST_F(linked, a_failure_in_the_callee_reaches_the_host) {
  isolated([] {
    checked::attach();
    launch_fatal({"two_files", block_size - 1});
    EXPECT_EQ(failure_of().failure().function, "check_in_other_file");
  });
}

} // namespace
