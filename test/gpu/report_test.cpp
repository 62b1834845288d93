// What a failed check prints with no set-up, and what it throws after attach().
#include "kernels.h"
#include "support.h"

#include <sstream>

using namespace testing;

namespace {

struct example {
  const char *kernel;
  const char *printed; ///< Between the backquote and the quote of the line.
  const char *condition;
  const char *message;
  const char *values;
  const char *what; ///< How the exception's text starts.
};

std::ostream &operator<<(std::ostream &out, const example &entry) {
  return out << entry.kernel;
}

#define INTEGERS                                                               \
  "low = -9223372036854775808, high = 18446744073709551615, flag = true, "     \
  "hue = 3, field.bits = 5, name = abc, none = null, address = 0xbeef0"
#define REALS                                                                  \
  "a = -1.5, b = 0.100000001, c = 0, d = nan, e = 1234567.125, "               \
  "f = 2.5e-300, g = 1e+22, h = -inf"

// In each, only thread 255 fails.
const example examples[] = {
    {"bare", "expected i < limit", "i < limit", "", "",
     "expected i < limit in compiled CUDA code (bare) at "},
    {"validate_tags", R"(expected tag >= 0, "tags[i] < 0")", "tag >= 0",
     "tags[i] < 0", "i = 255, tag = -1",
     "tags[i] < 0 in compiled CUDA code (validate_tags): expected tag >= 0 (i "
     "= 255, tag = -1) at "},
    {"message_only", R"(expected i < limit, "100%s \"odd\", " "text")",
     "i < limit", R"(100%s "odd", text)", "",
     R"(100%s "odd", text in compiled CUDA code (message_only))"},
    {"values_only", "expected min(i, i) < limit", "min(i, i) < limit", "",
     "i = 255, min(i, limit) = 255",
     "expected min(i, i) < limit (i = 255, min(i, limit) = 255) in compiled"},
    {"internal", R"(expected i < limit, "lost count")", "i < limit",
     "lost count", "i = 255",
     "internal library error, please report: lost count in compiled CUDA code"},
    {"unreachable", "reached unreachable code", "", "", "",
     "internal library error, please report: reached unreachable code in"},
    {"unreachable_with_text", R"(reached unreachable code, "no such case")", "",
     "no such case", "i = 255",
     "internal library error, please report: no such case in"},
    {"throws", R"(threw std::out_of_range, "row " + std::to_string(i))", "",
     "row ...", "",
     "row ... in compiled CUDA code (throws): threw std::out_of_range at "},
    {"throws_no_text", "threw std::bad_alloc", "", "", "",
     "threw std::bad_alloc in compiled CUDA code"},
    {"unexpanded", "expected BELOW(thread_id(), limit)",
     "BELOW(thread_id(), limit)", "", "", "expected BELOW("},
    {"integers", "expected thread_id() < limit", "thread_id() < limit", "",
     INTEGERS, "expected "},
    {"reals", "expected thread_id() < limit", "thread_id() < limit", "", REALS,
     "expected "},
    {"calls_constexpr", "expected i < limit", "i < limit", "", "i = 255",
     "expected i < limit (i = 255) in compiled CUDA code (unannotated)"},
    {"calls_lambda", "expected i < limit", "i < limit", "", "i = 255",
     "expected i < limit (i = 255) in compiled CUDA code (operator())"},
};

class each_check : public gpu_test, public WithParamInterface<example> {};
INSTANTIATE_TEST_SUITE_P(device, each_check, ValuesIn(examples),
                         PrintToStringParamName());

TEST_P(each_check, passes_silently_then_prints_the_claim_and_each_value) {
  const auto lines = isolated([] {
    int *const out = upload(std::vector<int>(block_size));
    launch_fatal({GetParam().kernel, no_failure, nullptr, 1, out});
    EXPECT_THAT(download(out, block_size), Each(1));
    launch_fatal({GetParam().kernel, block_size - 1});
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorAssert);
  });
  EXPECT_THAT(
      lines,
      Contains(EndsWith(std::string(
                            "block: [0,0,0], thread: [255,0,0] Assertion `") +
                        GetParam().printed + "` failed."))
          .Times(1));
  std::string values;
  for (const std::string &line : lines)
    if (line.find("Assertion") == std::string::npos)
      values += (values.empty() ? "" : ", ") +
                line.substr(line.find(": ", line.find("kernels.cu:")) + 2);
  EXPECT_EQ(values, GetParam().values);
}

TEST_P(each_check, throws_its_facts_in_both_modes) {
  const auto lines = isolated([] {
    checked::attach();
    for (launcher *start : {launch_recoverable, launch_fatal}) {
      start({GetParam().kernel, no_failure});
      checked::synchronize();
      start({GetParam().kernel, block_size - 1});
      const checked::device_error error = failure_of();
      EXPECT_THAT(error.what(), StartsWith(GetParam().what));
      EXPECT_EQ(error.failure().condition, GetParam().condition);
      EXPECT_EQ(error.failure().message, GetParam().message);
      EXPECT_EQ(error.failure().values, GetParam().values);
      EXPECT_THAT(error.failure().file,
                  AllOf(EndsWith("kernels.cu"), Not(HasSubstr("report"))));
      EXPECT_EQ(error.context_lost(), start == launch_fatal);
    }
  });
  EXPECT_THAT(lines, Contains(HasSubstr(GetParam().printed)).Times(1));
}

using report = gpu_test;

TEST_F(report, a_million_failing_threads_report_once) {
  const auto lines = isolated([] {
    launch_fatal({"validate_tags", 0, nullptr, 4096});
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorAssert);
  });
  EXPECT_THAT(lines,
              UnorderedElementsAre(
                  StartsWith("kernels.cu:1000: i = "),
                  StartsWith("kernels.cu:1000: tag = "),
                  StartsWith("kernels.cu:1000: validate_tags: block: [")));
}

TEST_F(report, a_failure_before_a_barrier_stops_the_kernel) {
  const auto lines = isolated([] {
    launch_fatal({"barrier", 100, nullptr, 64});
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorAssert);
  });
  EXPECT_THAT(lines, SizeIs(1));
}

TEST_F(report, the_condition_runs_once_and_a_value_only_on_failure) {
  const auto lines = isolated([] {
    int *const out = upload(std::vector<int>(block_size));
    launch_fatal({"counts_runs", no_failure, nullptr, 1, out});
    EXPECT_THAT(download(out, block_size), Each(1));
    launch_fatal({"counts_runs", 0});
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorAssert);
  });
  EXPECT_THAT(lines, Contains(EndsWith("runs += 10 = 11")));
}

TEST_F(report, the_exception_has_the_place_and_says_that_the_context_is_lost) {
  isolated([] {
    checked::attach();
    launch_fatal({"validate_tags", 3 * block_size - 1, nullptr, 3});
    const checked::device_error error = failure_of();
    EXPECT_EQ(error.code(), cudaErrorAssert);
    EXPECT_EQ(error.failure().line, 1000U);
    EXPECT_EQ(error.failure().function, "validate_tags");
    EXPECT_THAT(error.what(),
                HasSubstr("kernels.cu:1000, block [2,0,0], thread [255,0,0]; "
                          "the CUDA context is lost"));

    void *memory = nullptr;
    EXPECT_STREQ(thrown_by<checked::device_error>([&] {
                   CHECKED_CUDA(cudaMalloc(&memory, 1));
                 }).what(),
                 error.what());
  });
}

TEST_F(report, coordinates_have_three_dimensions) {
  isolated([] {
    checked::attach();
    launch_fatal({"in_three_dimensions", 0});
    const checked::device_failure failure = failure_of().failure();
    EXPECT_THAT(failure.block, FieldsAre(1U, 2U, 3U));
    EXPECT_THAT(failure.thread, FieldsAre(4U, 5U, 6U));
  });
}

TEST_F(report, a_throw_names_its_type) {
  isolated([] {
    checked::attach();
    launch_fatal({"throws", 0});
    EXPECT_EQ(failure_of().failure().thrown_type, "std::out_of_range");
  });
}

TEST_F(report, a_long_value_is_cut_short) {
  const auto lines = isolated([] {
    checked::attach();
    launch_fatal({"long_string", 0});
    EXPECT_THAT(failure_of().failure().values,
                AllOf(StartsWith("text = xxx"), SizeIs(Lt(2048U))));
  });
  EXPECT_THAT(lines, Contains(HasSubstr("text = xxx")));
}

TEST_F(report, without_attach_the_exception_has_only_the_code) {
  const auto lines = isolated([] {
    launch_fatal({"bare", 0});
    const auto error =
        thrown_by<checked::cuda_error>([] { checked::synchronize(); });
    EXPECT_EQ(error.code(), cudaErrorAssert);
    EXPECT_TRUE(error.context_lost());
  });
  EXPECT_THAT(lines, SizeIs(1));
}

TEST_F(report, a_trap_is_spelt_by_the_host) {
  const std::pair<const char *, const char *> traps[] = {
      {"trap_bare", "expected i < limit in compiled CUDA code at kernels.cu:"},
      {"trap_narrow", "past the end in compiled CUDA code: expected i < limit "
                      "(-i = -255, half = -127.5) at kernels.cu:"},
      {"trap_wide",
       "expected i < limit (wide = -1099511628031, i = 255, i / 4. = 63.75, i "
       "> 0 = true) in compiled CUDA code at kernels.cu:"}};
  for (const auto &trap : traps)
    EXPECT_THAT(isolated([&] {
                  checked::attach();
                  launch_fatal({trap.first, no_failure});
                  checked::synchronize();
                  launch_fatal({trap.first, block_size - 1});
                  EXPECT_THAT(failure_of().what(), StartsWith(trap.second));
                }),
                IsEmpty());
}

TEST_F(report, the_values_of_a_trap_are_one_threads) {
  isolated([] {
    checked::attach();
    launch_fatal({"trap_wide", 1, nullptr, 64});
    std::istringstream values(failure_of().failure().values);
    std::string word;
    long long wide = 0, i = 0;
    values >> word >> word >> wide >> word >> word >> word >> i;
    EXPECT_EQ(wide, -(1LL << 40) - i);
  });
}

TEST_F(report, a_trap_that_only_a_plain_call_heard_of_is_told_at_exit) {
  const auto lines = isolated([] {
    checked::attach();
    launch_fatal({"trap_narrow", block_size - 1});
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
  });
  EXPECT_THAT(lines,
              ElementsAre(StartsWith("unhandled at exit: past the end")));
}

TEST_F(report, small_mode_traps_and_prints_nothing) {
  const auto lines = isolated([] {
    checked::attach();
    launch_small({"validate_tags", no_failure});
    checked::synchronize();
    launch_small({"validate_tags", 0});
    const auto error =
        thrown_by<checked::cuda_error>([] { checked::synchronize(); });
    EXPECT_EQ(error.code(), cudaErrorLaunchFailure);
    EXPECT_TRUE(error.context_lost());
  });
  EXPECT_THAT(lines, IsEmpty());
}

} // namespace
