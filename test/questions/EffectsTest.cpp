// Does the condition change anything?
#include "questions/Question.h"

namespace assert_tidy {
namespace {

const Example Examples[] = {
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
