// build: g++ -std=c++17
// violations: 0
#include <cassert>
#include <cstring>
#include <set>
#ifndef NDEBUG
#include <algorithm>
#define TRACKING 1
#endif

#ifdef NDEBUG
constexpr bool kDebug = false;
inline int owner() { return -1; }
#define IF_DEBUG(...)
#else
constexpr bool kDebug = true;
inline int owner() { return 7; }
#define IF_DEBUG(...) __VA_ARGS__
#endif
#define IS_OPEN (opened > 0)
#define REQUIRE(c) assert(c)

static int opened, epoch, stamp, seen;
static std::set<int> live;
[[maybe_unused]] static void track() { ++epoch; }
[[maybe_unused]] static void mark(int &slot) { slot = 1; }
[[maybe_unused]] static bool is_open() { return opened > 0; }
enum State { idle,
#ifndef NDEBUG
             poisoned,
#endif
             busy };

int use(int id, State s) {
  char guard[4] = {};
#ifdef TRACKING
  opened++;
  live.insert(id);
  track();
  mark(stamp);
  std::memset(guard, 1, sizeof guard);
#endif
  IF_DEBUG(seen = id);
  assert(is_open());
  assert(IS_OPEN);
  assert(live.count(id) == 1);
  assert(epoch == 1);
  assert(stamp == 1);
  assert(guard[0] == 1);
  assert(owner() == 7);
  assert(s != poisoned);
  assert(std::clamp(id, 0, 9) == id);
  REQUIRE(seen == id);
  if (kDebug) assert(id > 0);
  IF_DEBUG(assert(id < 9));
  return id - 3 + guard[1] * 0 + 0 * (opened + epoch + stamp + seen);
}

int main() { return use(3, idle); }
