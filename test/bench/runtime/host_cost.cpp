// A passing host check beside an enabled assert, in a loop and in a call.
#undef NDEBUG
#include "checked/checked.h"

#include <benchmark/benchmark.h>

#include <cassert>
#include <numeric>
#include <vector>

namespace {

#define CHECK_TYPE(name, statement)                                            \
  struct name {                                                                \
    static void check([[maybe_unused]] int i, [[maybe_unused]] int size) {     \
      statement;                                                               \
    }                                                                          \
  }
CHECK_TYPE(unchecked, );
// NOLINTNEXTLINE(asserts-strippable)
CHECK_TYPE(native_assert, assert(i < size && "bad index"));
CHECK_TYPE(checked_assert, CHECKED_ASSERT(i < size, "bad index", i, size));
CHECK_TYPE(checked_arg, CHECKED_ARG(i < size, "bad index", i, size));
CHECK_TYPE(checked_internal, CHECKED_INTERNAL(i < size, "bad index", i, size));

template <class Check> int at(const int *table, int size, int i) {
  Check::check(i, size);
  return table[i];
}

template <class Check>
[[gnu::noinline]] int at_by_call(const int *table, int size, int i) {
  return at<Check>(table, size, i);
}

template <int Read(const int *, int, int)> void sum(benchmark::State &state) {
  std::vector<int> table(4096);
  std::iota(table.rbegin(), table.rend(), 0);
  for ([[maybe_unused]] const auto round : state) {
    int size = static_cast<int>(table.size()), total = 0;
    benchmark::DoNotOptimize(size);
    for (const int i : table)
      total += Read(table.data(), size, i);
    benchmark::DoNotOptimize(total);
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a type.
#define TIME(name)                                                             \
  BENCHMARK(sum<at<name>>)->Name("inlined/" #name);                            \
  BENCHMARK(sum<at_by_call<name>>)->Name("called/" #name)
// NOLINTEND(bugprone-macro-parentheses)
TIME(unchecked);
TIME(native_assert);
TIME(checked_assert);
TIME(checked_arg);
TIME(checked_internal);

} // namespace
