// Is the condition costly, or is its cost out of sight?
#include "questions/Question.h"

namespace assert_tidy {
namespace {

const Example Examples[] = {
    {"ThroughCallees", R"(
-- a.cpp
#include "list.h"
bool holds(const Link *head, const Link *x) { return find(head, x); }
static int depth(const Link *l) { return l ? 1 + depth(l->next) : 0; }
void a(Link *h, Link *x) { assert(holds(h, x)); } // costly: 'find' has a loop (b.cpp:3)
void b(Link *h) { assert(depth(h) < 9); } // costly: 'depth' recurses
void c(Link *h) { assert(is_last(h)); } // safe
void d(Link *h) { assert([&] { while (h) h = h->next; return 1; }()); } // side-effect
-- list.h
struct Link { Link *next; };
bool find(const Link *, const Link *), is_last(const Link *);
-- b.cpp
#include "list.h"
bool is_last(const Link *l) { do { return !l->next; } while (0); }
bool find(const Link *l, const Link *x) { for (; l; l = l->next) if (l == x) return true; return false; }
)"},
    {"InTheStandardLibrary", R"(
#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <vector>
static std::mutex m;
static bool locked_read() { std::lock_guard<std::mutex> guard(m); return true; }
void a(const std::vector<int> &v, const std::string &s, const char *p, std::map<int, int> &index) {
  assert(std::is_sorted(v.begin(), v.end())); // costly: 'is_sorted', which walks
  assert(v == v); // costly
  assert(s.substr(1).empty()); // costly: allocates
  assert(s.find('x') != 0); // costly
  assert(std::strlen(p) < 9); // costly
  assert(locked_read()); // costly: takes a lock
  assert(std::max(v.size(), s.size()) > 0 && v[0] && s.back()); // safe
  assert(std::strcmp(p, "x") && std::memcmp(p, p + 4, 4) && s != "y"); // safe
  assert(index.find(1) != index.end() && !std::isnan(std::sqrt(v.at(0)))); // safe
  assert(std::distance(v.begin(), v.end()) > 0); // safe
}
)"},
    {"ThroughDispatch", R"(
struct Shape { virtual int area() const = 0; virtual int sides() const = 0; };
struct Mesh : Shape {
  int area() const override { int n = 0; while (n < 9) ++n; return n; }
  int sides() const override { return 3; }
};
void a(const Shape &s) { assert(s.area()); } // costly: 'area' has a loop
void b(const Shape &s) { assert(s.sides()); } // safe
template <class T> void c(const T &t) { assert(t.area()); } // costly
template <class T> void d(const T &t) { assert(t.size() > 0 && t.sides()); } // safe
)"},
    {"OutOfSight", R"(
#include <functional>
bool elsewhere(int);
void a(int n) { assert(elsewhere(n)); } // unseen: 'elsewhere', whose definition is not in sight
void b(bool (*test)(int)) { assert(test(1)); } // unseen: calls through 'test'
void c(const std::function<bool()> &test) { assert(test()); } // unseen
template <class F> void d(F test) { assert(test(1)); } // unseen
template <class T> void e(const T &t) { assert(t.audit()); } // unseen
)"},
    {"FailingIsFree", R"(
#include <stdexcept>
#include <string>
static bool sound(const int *v, int n) {
  if (n < 0) throw std::out_of_range(std::to_string(n));
#ifndef NDEBUG
  for (int i = 0; i < n; ++i) (void)v[i];
#endif
  return n;
}
void a(int *v) { assert(sound(v, 1)); } // safe
)"},
};

INSTANTIATE_TEST_SUITE_P(Cost, Question, testing::ValuesIn(Examples),
                         Question::nameOf);

} // namespace
} // namespace assert_tidy
