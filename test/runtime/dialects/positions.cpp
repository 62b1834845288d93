// Wherever assert may stand in C++. It must compile without a warning.
extern "C" {
#include "checked/checked.h"
}

#if __cplusplus >= 202002L
#include <coroutine>
#endif

namespace library {
namespace std {}
namespace checked {}

constexpr int halve(int n) { return CHECKED_ARG(n % 2 == 0, "odd", n), n / 2; }
constexpr int digit(char c) {
  return c <= '9' ? c - '0' : (CHECKED_UNREACHABLE("not a digit", c), 0);
}
static_assert(halve(4) == digit('2'), "checks leave a constant constant");

struct percent {
  int value;
  constexpr explicit percent(int v) : value((CHECKED_INTERNAL(v <= 100), v)) {}
};

struct lease {
  int holders = (CHECKED_ASSERT(halve(2) == 1), 0);
  ~lease() { CHECKED_ASSERT(holders == 0, holders); }
};

extern int port;
inline int connect(int to = (CHECKED_ARG(port != 0, port), port)) { return to; }

void forwards(int abort, float fprintf, bool write) {
  write ? CHECKED_ASSERT(abort != connect(), abort, fprintf, write) : void();
  return CHECKED_INTERNAL(percent(abort).value != lease().holders);
}

int does_not_return(int kind) {
  switch (kind) {
  case 0:
    CHECKED_ASSERT(0);
  case 1:
    CHECKED_UNREACHABLE();
  case 2:
    CHECKED_THROW(::std::range_error, "two");
  case 3:
    return kind;
  default:
    CHECKED_INTERNAL(false, "unknown", kind);
  }
}

#if __cplusplus >= 201703L
template <class... T> void all_positive(T... v) {
  (CHECKED_ARG(v > 0, v), ...);
}
template void all_positive(int, long, double);
#endif

#if __cplusplus >= 202002L
consteval unsigned bit(int i) {
  CHECKED_ARG(i < 32, i);
  return 1U << i;
}
static_assert(bit(3) == 8);

struct task {
  struct promise_type {
    task get_return_object() { return {}; }
    ::std::suspend_never initial_suspend() { return {}; }
    ::std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
struct reply : ::std::suspend_never {
  int await_resume() const { return 200; }
};
task fetch(int attempt) { CHECKED_ASSERT(co_await reply() == 200, attempt); }
#endif

#ifdef _OPENMP
void parallel(const int *data, int size) {
#pragma omp parallel for default(none) shared(data, size)
  for (int i = 0; i < size; ++i)
    CHECKED_ASSERT(data[i] >= 0, "negative", i);
#pragma omp simd
  for (int i = 0; i < size; ++i)
    CHECKED_ASSERT(i < port, i, port);
}
#endif

} // namespace library
