// One library before and after the rewrite, both built with -O3 -DNDEBUG. The
// build renames each copy's namespace.
#include "support.h"

#define sparse original
#include "fixture/original/src/sparse.h"
#undef sparse
#undef SPARSE_H
#define sparse rewritten
#include "fixture/rewritten/src/sparse.h"
#undef sparse

using namespace testing;

namespace {

/// Valid input. `table` is longer than `width`, so that a bad index reads a
/// wrong number and does not fault.
struct problem {
  std::vector<int> offsets = {0, 2, 2, 4};
  std::vector<int> columns = {0, 3, 1, 2};
  std::vector<float> entries = {1, 2, 3, 4};
  std::vector<float> table = {10, 20, 30, 40, -1, -1};
  std::vector<int> indices = {3, 0, 2};
  std::vector<float> weights = {2, 5, 10};
  int width = 4;
};

struct outcome {
  cudaError_t error;
  std::vector<float> numbers; ///< The product, then the normalised gather.
};

template <class Matrix, class Gather, class Normalise>
outcome solve(const problem &in,
              cudaError_t multiply(Matrix, const float *, float *),
              Gather gather, Normalise normalise) {
  const Matrix a = {upload(in.offsets), upload(in.columns), upload(in.entries),
                    3, in.width};
  const float *const table = upload(in.table), *const weights =
                                                   upload(in.weights);
  const int *const indices = upload(in.indices);
  float *const out = upload(std::vector<float>(6));
  cudaError_t error = multiply(a, table, out);
  if (error == cudaSuccess)
    error = gather(table, in.width, indices, 3, out + 3);
  if (error == cudaSuccess)
    error = normalise(out + 3, weights, 3);
  return {error,
          error == cudaSuccess ? download(out, 6) : std::vector<float>()};
}

#define SOLVE(copy, in) solve(in, copy::multiply, copy::gather, copy::normalise)

const std::vector<float> right_answer = {90, 0, 180, 20, 2, 3};

using fixture = gpu_test;

TEST_F(fixture, valid_input_gives_the_same_results) {
  const auto lines = isolated([] {
    EXPECT_THAT(SOLVE(original, problem()),
                FieldsAre(cudaSuccess, right_answer));
    EXPECT_THAT(SOLVE(rewritten, problem()),
                FieldsAre(cudaSuccess, right_answer));
  });
  EXPECT_THAT(lines, IsEmpty());
}

struct violation {
  const char *name;
  void (*spoil)(problem &);
  std::vector<std::string> reported;

  problem input() const {
    problem in;
    spoil(in);
    return in;
  }
};

std::ostream &operator<<(std::ostream &out, const violation &entry) {
  return out << entry.name;
}

const violation violations[] = {
    {"offsets",
     [](problem &in) { in.offsets[2] = 1; },
     {"sparse.cu:", "multiply_rows", "begin <= end",
      "offsets must not decrease", "begin = 2", "end = 1"}},
    {"column",
     [](problem &in) { in.columns[1] = 5; },
     {"sparse.cu:", "multiply_rows", "column < a.width", "column = 5"}},
    {"index",
     [](problem &in) { in.indices[2] = 4; },
     {"load.cuh:", "thread: [2,0,0]", "i < size", "index past the end",
      "i = 4"}},
    {"weight",
     [](problem &in) { in.weights[1] = -0.5F; },
     {"sparse.cu:", "divide", "weight > 0", "weight = -0.5"}},
};

class bad_input : public gpu_test, public WithParamInterface<violation> {};
INSTANTIATE_TEST_SUITE_P(fixture, bad_input, ValuesIn(violations),
                         PrintToStringParamName());

TEST_P(bad_input, the_original_runs_on_silently) {
  const auto lines = isolated([] {
    EXPECT_THAT(SOLVE(original, GetParam().input()),
                FieldsAre(cudaSuccess, Ne(right_answer)));
  });
  EXPECT_THAT(lines, IsEmpty());
}

TEST_P(bad_input, the_rewrite_traps) {
  const auto lines = isolated([] {
    EXPECT_EQ(SOLVE(rewritten, GetParam().input()).error, cudaErrorAssert);
  });
  EXPECT_THAT(lines, Contains(HasSubstr("Assertion")).Times(1));
  for (const std::string &fact : GetParam().reported)
    EXPECT_THAT(lines, Contains(HasSubstr(fact)));
}

} // namespace
