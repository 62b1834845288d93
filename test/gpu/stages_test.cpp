// A library that read no error, as `fix` and `fix --recoverable` write it.
// Nothing here attaches.
#include "support.h"

#define sparse rewritten
#include "fixture/rewritten/src/stages.h"
#undef sparse
#undef STAGES_H
#define sparse recoverable
#include "fixture/recoverable/src/stages.h"
#undef sparse

using namespace testing;

namespace {

using stages = gpu_test;

/// Squares 32 threes, with a bad index in the first step, the second or
/// neither.
std::vector<float> combined(decltype(rewritten::combine) combine, int spoiled) {
  std::vector<int> indices[3] = {std::vector<int>(32), std::vector<int>(32),
                                 std::vector<int>(32)};
  indices[spoiled][7] = 5;
  float *const out = upload(std::vector<float>(32));
  combine(upload(std::vector<float>(8, 3)), 4, upload(indices[1]),
          upload(indices[2]), out);
  return download(out, 32);
}

TEST_F(stages, the_exception_names_the_kernel_and_its_launch) {
  for (const int step : {1, 2})
    isolated([&] {
      EXPECT_THAT(combined(rewritten::combine, 0), Each(9));
      const auto error = thrown_by<checked::device_error>(
          [&] { combined(rewritten::combine, step); });
      EXPECT_THAT(
          error.what(),
          AllOf(
              StartsWith("index past the end in compiled CUDA code (load): "
                         "expected i < size (i = 5, size = 4) at load.cuh:"),
              HasSubstr(
                  step == 1
                      ? "thread [7,0,0], in start_with launched at stages.cu:"
                      : "thread [7,0,0], in scale_by launched at stages.cu:")));
    });
}

TEST_F(stages, a_check_that_had_to_lose_its_call_still_explains_itself) {
  for (const auto accumulate : {rewritten::accumulate, recoverable::accumulate})
    isolated([&] {
      float *const out = upload(std::vector<float>(128));
      accumulate(out, 0, 1);
      EXPECT_THAT(
          thrown_by<checked::device_error>([&] {
            accumulate(out, 9, -4);
          }).what(),
          AllOf(StartsWith("too deep in compiled CUDA code: expected steps < "
                           "limit (steps = 9, limit = -4) at stages.cu:"),
                HasSubstr("in multiply_tiles launched at stages.cu:")));
    });
}

TEST_F(stages, a_caller_can_catch_a_recoverable_failure_and_go_on) {
  const auto lines = isolated([] {
    for (const int step : {2, 1}) {
      const auto error = thrown_by<checked::device_error>(
          [&] { combined(recoverable::combine, step); });
      EXPECT_EQ(error.failure().kernel, step == 1 ? "start_with" : "scale_by");
      EXPECT_FALSE(error.context_lost());
      EXPECT_THAT(combined(recoverable::combine, 0), Each(9));
    }
  });
  EXPECT_THAT(lines, IsEmpty());
}

} // namespace
