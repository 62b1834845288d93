// Does the condition change anything?
#include "questions/Question.h"

namespace assert_tidy {
namespace {

const Example Examples[] = {
    {"AnOutputOfAFunctionOutOfSight", R"(
int query(int *out);
void a() {
  int n = 0;
  assert(query(&n) == 0); // side-effect: 'n' through 'query'
  assert(n > 0); // side-effect: another assert changes
}
)"},
    {"MembersOfATemplate", R"(
int reads;
struct Stream { int size() { return ++reads; } };
template <class T> struct Base { int n; int size() const { return n; } };
template <class T> struct Vector : Base<T> {
  using Base<T>::size;
  void at(int i) noexcept {
    assert(i < size()); // safe
    assert(i < this->size()); // safe
  }
};
template <class T> struct Box { int count() const { return 1; } };
template <> struct Box<char> { int count() const { return ++reads; } };
template <class T> void f(Box<T> &box, T &any) {
  assert(box.count()); // side-effect: 'reads'
  assert(any.size()); // side-effect: 'reads'
}
)"},
    {"OwnEffects", R"(
#include <atomic>
#include <cstdio>
#include <map>
#include <set>
static int calls;
static bool count() { return ++calls; }
static bool fetch(int *out) { *out = 1; return true; }
static bool scratch(int n) { int copy; fetch(&copy); return ++n > copy; }
struct Queue { int n; bool pop() { return n--; } bool peek() { return n; } };
void a(int n) { assert(n-- > 0); } // side-effect: the condition changes 'n'
void b() { assert(count()); } // side-effect: 'count' changes 'calls' (a.cpp:6)
void c(int n) { assert(fetch(&n)); } // side-effect
void d(std::set<int> &s) { assert(s.insert(1).second); } // side-effect
void e(std::map<int, int> &m) { assert(m[1]); } // side-effect
void f(FILE *file) { assert(std::fclose(file) == 0); } // side-effect
void g(Queue &q) { assert(q.pop()); } // side-effect
void h(std::atomic<int> &n) { assert(n.fetch_add(1)); } // side-effect
void i(int n) { assert(scratch(n)); } // safe
void j(std::atomic<int> &n, std::map<int, int> &m) { assert(n.load() && m.begin()->second); } // safe
)"},
    {"OtherAssertsEffects", R"(
-- a.c
int opened, closed;
void a(void) { assert(++opened); } // side-effect
-- b.c
extern int opened, closed;
void b(void) { assert(opened); } // side-effect: it reads 'opened', which another assert changes (a.c:2)
void c(void) { assert(!closed); } // safe
)"},
};

INSTANTIATE_TEST_SUITE_P(Effects, Question, testing::ValuesIn(Examples),
                         Question::nameOf);

} // namespace
} // namespace assert_tidy
