// build: g++ -std=c++17 -pthread
// violations: 9
// main() swallows exceptions, so a check that throws where it must not exits 0.
#include <cassert>
#include <cstdlib>
#include <exception>
#include <thread>

void release(int holders) { assert(holders == 0); }
void close_all(int holders) { release(holders); }
struct Lease {
  int holders;
  ~Lease() { close_all(holders); }
};
int by_value(const void *a, const void *b) {
  assert(*static_cast<const int *>(a) >= 0);
  return *static_cast<const int *>(a) - *static_cast<const int *>(b);
}
void worker(int share) { assert(share > 0); }
void step(int stride) { assert(stride != 0); }
static int digit(int c) { assert(c < 10); return c; }
int lenient(int c) try { return digit(c); } catch (const std::exception &) { return 0; }
struct Buffer {
  int size;
  explicit Buffer(int s) : size(s) {}
  Buffer(Buffer &&other) noexcept : size(other.size) { assert(size != 7); }
};
__attribute__((nothrow)) int halve(int n);
int halve(int n) { assert(n % 2 == 0); return n / 2; }

int main(int argc, char **argv) {
  std::set_terminate([] { std::_Exit(std::current_exception() ? 0 : 1); });
  const int n = argc > 1 ? std::atoi(argv[1]) : 0;
  try {
    { Lease l{n == 1}; }
    int v[2] = {n == 2 ? -1 : 1, n == 2 ? -2 : 0};
    std::qsort(v, 2, sizeof(int), by_value);
    std::thread(worker, n != 3).join();
    std::thread([&] { step(n != 4); }).join();
    lenient(n == 5 ? 12 : 1);
    Buffer moved(static_cast<Buffer &&>(Buffer(n == 6 ? 7 : 1)));
    halve(n == 7 ? 3 : 4);
    [](int k) noexcept { assert(k != 8); }(n);
    [](int k) { assert(k != 9); }(n);
  } catch (...) {
  }
  return 0;
}
