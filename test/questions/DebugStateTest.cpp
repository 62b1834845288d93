// Does the condition read something that only debug code defines or writes?
#include "questions/Question.h"

namespace assert_tidy {
namespace {

const Example Examples[] = {
    {"InOneOfManyWrappers", R"(
template <class T> struct Cell {
  T v;
  T get() const { return v; }
  void add(T n) { v += n; }
  void drop() { assert(get() > 0); --v; } // debug-state: 'v'
};
template <class T> struct Count : Cell<T> { void bump() { Cell<T>::v += 1; } };
Count<int> traced, used;
void peek(const Cell<int> &any) { assert(any.get() > 0); } // debug-state
void f(int n) {
  used.add(n);
  traced.add(n);
#ifndef NDEBUG
  traced.bump();
#endif
  assert(traced.get() > 0); // debug-state: 'traced'
  assert(used.get() > 0); // safe
}
)"},
    {"UnderOneOfManyGuards", R"(
struct Mutex { bool held; };
struct Guard { Mutex *m; explicit Guard(Mutex *to) : m(to) { *m = {true}; } };
struct Job { Job(Mutex *, int); int size; };
Mutex traced, used;
void f(int n) {
  Guard always(&used);
#ifndef NDEBUG
  Guard sometimes(&traced);
#endif
  assert(traced.held); // debug-state: 'traced'
  assert(used.held); // safe
  Job job(&traced, n);
  assert(job.size > 0); // safe
}
)"},
    {"Declarations", R"(
struct Cursor {
#ifndef NDEBUG
  bool open = true;
  bool sound() const { return true; }
#endif
  int at;
  void a() { assert(open); } // debug-state: 'open' is declared only in debug code (a.cpp:3)
  void b() { assert(sound()); } // debug-state: 'sound' is defined only in debug code
  void c() { assert(at >= 0); } // safe
};
enum Phase { idle,
#ifndef NDEBUG
  poisoned,
#endif
};
void d(Phase p) { assert(p != poisoned); } // debug-state: 'poisoned'
)"},
    {"DefinitionsInAnotherFile", R"(
-- a.c
extern int limit, size;
int balanced(void);
void a(void) { assert(balanced()); } // debug-state: 'balanced' is defined only in debug code (b.c:4)
void b(void) { assert(limit); } // debug-state: 'limit' is defined only in debug code
void c(void) { assert(size); } // safe
-- vendor/b.c
int size;
#ifndef NDEBUG
int limit;
int balanced(void) { return 1; }
#endif
)"},
    {"TwoDefinitions", R"(
static int stamps;
#ifdef NDEBUG
static void stamp() {}
inline int owner() { return 0; }
#define SLOTS 64
#else
static void stamp() { ++stamps; }
inline int owner() { return 7; }
#define SLOTS 4
#endif
void a() { stamp(); assert(stamps); } // debug-state: 'stamps' is changed by debug code
void b() { assert(owner() == 7); } // debug-state: another definition
void c(int i) { assert(i < SLOTS); } // debug-state: 'SLOTS' in the condition differs
void d() { int n = SLOTS; assert(n == 4); } // debug-state: 'n'
)"},
    {"UnderAConstant", R"(
#ifdef NDEBUG
constexpr bool tracing = false;
#define TRACING 0
#else
constexpr bool tracing = true;
#define TRACING 1
#endif
constexpr bool is_tracing() { return tracing; }
static int a, b, c, d, e, f;
void enter(int n) {
  if (tracing) ++a;
  if (TRACING) ++b;
  if constexpr (is_tracing()) ++c;
  const bool on = tracing && n;
  on ? ++d : 0;
  ++f;
  if (!tracing) return;
  ++e;
}
void leave() {
  assert(a); // debug-state: 'tracing' has another definition
  assert(b); // debug-state: a macro in it differs
  assert(c); // debug-state: 'c' is changed by code
  assert(d); // debug-state
  assert(e); // debug-state
  assert(f); // safe
  if (tracing) assert(f > 1); // dropped: the test around it depends on the build
}
)"},
    {"AfterAReleaseReturn", R"(
static int calls;
void note() {
#ifdef NDEBUG
  return;
#endif
  ++calls;
}
void a() { note(); assert(calls); } // debug-state: 'calls'
)"},
    {"ThroughCallees", R"(
#include <cstring>
#include <set>
struct Tally { int n = 0; void up() { ++n; } void down() { assert(n > 0); } }; // debug-state: 'n'
static int epoch, spare;
static void inner() { ++epoch; }
void outer() { inner(); }
static void wipe(int &slot) { slot = -1; }
static void look(const int &) {}
void also_in_release(int &slot) { wipe(slot); outer(); }
struct Pool {
  std::set<int> live;
  Tally tally;
  void take(int id, int seen) {
    char guard[4] = {};
#ifndef NDEBUG
    outer();
    wipe(id);
    look(seen);
    live.insert(id);
    tally.up();
    std::memset(guard, 1, sizeof guard);
#endif
    assert(epoch); // debug-state: 'epoch' is changed by debug code (a.cpp:16)
    assert(id == -1); // debug-state: 'id'
    assert(seen); // safe
    assert(live.count(1)); // debug-state: 'live'
    assert(guard[0]); // debug-state: 'guard'
    assert(!spare); // safe
  }
};
)"},
    {"ThroughPointers", R"(
-- a.c
static int a, b, c, d, untouched;
static void (*hook)(void);
static void count(void) { ++c; }
static void note(int *where) {
#ifndef NDEBUG
  ++*where;
#endif
}
static int *slot(void) { return &d; }
struct stream { int magic, size; };
static void read_from(struct stream *s) {
  assert(s->magic == 7); // debug-state: 'magic'
  assert(s->size >= 0); // safe
}
void run(void) {
  int *p = &a;
  struct stream s = {0, 0};
  note(&b);
#ifndef NDEBUG
  ++*p;
  hook = count;
  *slot() = 1;
  s.magic = 7;
#endif
  if (hook) hook();
  read_from(&s);
  assert(a); // debug-state: 'a'
  assert(b); // debug-state: 'b'
  assert(c); // debug-state: 'c'
  assert(d); // debug-state: 'd'
  assert(!untouched); // safe
}
)"},
    {"ThroughInitialisers", R"(
static int registered, instances, depth;
struct Registrar { Registrar() { registered = 1; } };
struct Counted { Counted() { ++instances; } };
struct Scope { int &n; explicit Scope(int &counter) : n(counter) { ++n; } ~Scope() { --n; } };
#ifndef NDEBUG
static Registrar registrar;
#endif
struct Node {
  int canary, value;
#ifndef NDEBUG
  Counted counted;
#endif
  Node() : value(1)
#ifndef NDEBUG
      , canary(42)
#endif
  {}
  void use() {
#ifndef NDEBUG
    Scope scope(depth);
#endif
    assert(registered); // debug-state: 'registered'
    assert(instances); // debug-state: 'instances'
    assert(canary == 42); // debug-state: 'canary'
    assert(depth); // debug-state: 'depth'
    assert(value); // safe
  }
};
)"},
    {"InADependency", R"(
-- third_party/dep.h
struct Dep {
#ifndef NDEBUG
  int age;
#endif
};
bool dep_valid(int);
#ifndef NDEBUG
#include <bitset>
#endif
-- third_party/dep.cpp
#include "dep.h"
#ifndef NDEBUG
bool dep_valid(int n) { return n; }
#endif
-- a.cpp
#include "third_party/dep.h"
template <class T> void f(T t) { assert(t.age); } // debug-state: 'age'
void g(int n) {
  assert(dep_valid(n)); // debug-state: 'dep_valid' is defined only in debug code
  assert(std::bitset<4>(n).any()); // debug-state: 'any'
}
)"},
    {"ALiteralIsNoVariable", R"(
void configure(bool verbose, bool strict);
#ifndef NDEBUG
void for_tests() { configure(true, false); }
#endif
void a(bool taken) noexcept { assert(taken == false); } // safe
)"},
    {"ThroughATemplatesMember", R"(
#include <atomic>
#include <vector>
template <class T> class Relaxed {
  std::atomic<T> value;
public:
  void subtract(T n) { value.fetch_sub(n); }
  T get() const { return value.load(); }
};
template <class C> struct Stack {
  C items;
  void push(int n) { items.push_back(n); }
  bool any() const { return !items.empty(); }
};
struct Log { void push_back(int) const {} };
void poke(int *);
static void forward(int *p) { poke(p); }
struct Table {
  Relaxed<long> usage;
  Stack<std::vector<int>> trail;
  int pokes;
  void close() {
#ifndef NDEBUG
    usage.subtract(1);
    trail.push(1);
    forward(&pokes);
#endif
    assert(usage.get() == 0); // debug-state: 'value'
    assert(trail.any()); // debug-state: 'items'
    assert(pokes); // debug-state: 'pokes'
  }
};
)"},
    {"ThroughCopies", R"(
static int depth, saved;
static int current() { return depth; }
static bool inside() { return current() > 0; }
static void need(int n) { assert(n > 0); } // debug-state: 'depth'
void enter() {
#ifndef NDEBUG
  ++depth;
#endif
  const int copy = current();
  saved = depth;
  assert(inside()); // debug-state: 'depth'
  assert(copy > 0); // debug-state: 'depth'
  assert(saved > 0); // debug-state: 'depth'
  need(depth);
}
)"},
    {"ThroughAnOverride", R"(
static int steps;
struct Base { virtual void step() {} };
struct Traced : Base {
#ifndef NDEBUG
  void step() override { ++steps; }
#endif
};
void a(Base &b) { b.step(); assert(steps); } // debug-state: 'steps'
)"},
    {"InATemplate", R"(
template <class T> struct Base {
  int epoch = 0, size = 0;
  void touch() {
#ifndef NDEBUG
    ++epoch;
#endif
  }
};
template <class T> struct List : Base<T> {
  void a() { assert(this->epoch); } // debug-state: 'epoch'
  void b() { assert(this->size); } // safe
};
template <class T> void c(T &t) { assert(t.epoch); } // debug-state: 'epoch'
)"},
    {"NamesakesAreOtherSymbols", R"(
-- one/util.c
static int depth;
void enter(void) {
#ifndef NDEBUG
  ++depth;
#endif
  assert(depth); // debug-state
}
-- two/util.c
static int depth;
void dive(void) { ++depth; assert(depth); } // safe
)"},
    {"AHeaderThatOneUnitHasOnlyInDebug", R"(
-- span.h
struct Span { int n; int at(int i) const { assert(i < n); return i; } }; // safe
-- a.cpp
#ifndef NDEBUG
#include "span.h"
#endif
-- b.cpp
#include "span.h"
)"},
    {"WhatDebugCodeDoesToItsOwnObjects", R"(
struct Span { int n; void shrink() { --n; } };
void trim(Span &s) { s.shrink(); }
#ifndef NDEBUG
void trim_for_test(Span &s) { s.n = 0; }
#endif
void a(const Span &s) {
#ifndef NDEBUG
  Span copy = s;
  copy.shrink();
  copy.n = 3;
#endif
  assert(s.n); // safe
}
)"},
    {"UnderABuildOption", R"(
#ifdef LIB_TRACE
constexpr bool tracing = true;
#define TRACE(statement) statement
#else
constexpr bool tracing = false;
#define TRACE(statement)
#endif
static int a, b, c, d, e;
void bump() { ++d; }
void enter() {
#ifdef LIB_TRACE
  ++a;
  bump();
#endif
#ifdef _WIN32
  ++e;
#endif
  TRACE(++b);
  if (tracing) ++c;
}
void leave() {
  assert(a); // maybe-debug-state: 'a' may be changed by code under a build option (a.cpp:12)
  assert(b); // maybe-debug-state
  assert(c); // maybe-debug-state
  assert(d); // maybe-debug-state
  assert(!e); // safe
}
)"},
    {"ElementsOfATemplateBelongToTheirContainer", R"(
template <class T> struct List {
  T items[4];
  T &operator[](int i) { return items[i]; }
};
struct Counts {
  List<int> traced, real;
  void add() {
#ifndef NDEBUG
    ++traced[0];
#endif
    ++real[0];
    assert(traced[0]); // debug-state: 'traced' is changed by debug code
    assert(real[0]); // safe
  }
};
)"},
    {"AnOptionsCallOnALocalChangesNoOtherObject", R"(
struct Heap {
  int size = 0;
  void drain() { size = 0; }
  void push() { ++size; }
  void pop() { assert(size); } // safe
};
void run(Heap &kept) {
  kept.push();
#ifdef LIB_ASYNC
  Heap own;
  own.drain();
#endif
}
)"},
};

INSTANTIATE_TEST_SUITE_P(DebugState, Question, testing::ValuesIn(Examples),
                         Question::nameOf);

} // namespace
} // namespace assert_tidy
