// Can a throw do harm?
#include "questions/Question.h"

namespace assert_tidy {
namespace {

const Example Examples[] = {
    {"UnderWhatMustNotThrow", R"(
-- lib.h
#include <vector>
void a(int), b(int), c(int), d(int), e(int), f(int);
template <class T> struct Stack { int n; void pop() { assert(n); } }; // no-throw: a destructor
template <class T> struct Frame { Stack<T> s; ~Frame() { s.pop(); } };
struct Sink { virtual void flush(int); virtual void fill(int); };
struct Item { explicit Item(int); };
-- a.cpp
#include "lib.h"
static void deep(int n) { assert(n); } // no-throw: 'a' is called from a destructor (b.cpp:3)
void a(int n) { deep(n); }
void b(int n) { assert(n); } // no-throw: a noexcept function
void c(int n) { assert(n); } // no-throw: an extern "C" function
void d(int n) { assert(n); } // no-throw: without exceptions (c.cpp:2)
void e(int n) { assert(n); } // no-throw: a thread's entry
void f(int n) { assert(n); } // throws
struct File : Sink {
  void flush(int n) override { assert(n); } // no-throw: 'flush' is called from a destructor
  void fill(int n) override { assert(n); } // throws
};
Item::Item(int n) { assert(n); } // no-throw
-- b.cpp
#include "lib.h"
#include <thread>
struct Lease { Sink *s; std::vector<Item> v; ~Lease() { a(1); s->flush(1); v.emplace_back(1); } };
void quiet() noexcept { b(1); }
extern "C" void api() { c(1); }
void spawn(Sink &s) { std::thread(e, 1).join(); f(1); s.fill(1); }
-- c.cpp -fno-exceptions
void d(int);
void bare() { d(1); }
)"},
    {"UnderHandlers", R"(
#include <stdexcept>
void a(int n) { assert(n); } // no-throw: a try block that would swallow it
void b(int n) { assert(n); } // no-throw
void c(int n) { assert(n); } // throws
void d(int n) { assert(n); } // throws
int use() {
  try { a(1); } catch (...) { return 1; }
  try { b(1); } catch (const std::exception &) { return 2; }
  try { c(1); } catch (const std::bad_alloc &) { return 3; }
  try { d(1); } catch (...) { throw; }
  return 0;
}
)"},
    {"IntoAHandlerThatThrowsAnother", R"(
#include <stdexcept>
#define RAISE(text) do { throw std::runtime_error(text); } while (false)
void a(int n) { assert(n); } // throws
void b(int n) { assert(n); } // no-throw: swallow
void use(bool quiet) {
  try { a(1); } catch (const std::out_of_range &) { RAISE("no key"); }
  try { b(1); } catch (const std::out_of_range &) { if (quiet) return; RAISE("no key"); }
}
)"},
    {"AsCallbacks", R"(
#include <algorithm>
#include <functional>
#include <streambuf>
extern "C" void each(void (*)(int));
void keep(std::function<void()>);
void a(int n) { assert(n); } // no-throw: 'a' is passed on as a callback
void b(int n) { assert(n); } // no-throw: a lambda
void c(int n) { assert(n); } // throws
struct Buffer : std::streambuf { int n; int sync() override { assert(n); return 0; } }; // no-throw
void use(int *v) {
  each(a);
  keep([] { b(1); });
  std::for_each(v, v + 2, [](int n) { c(n); });
}
)"},
    {"WhileSomethingIsHeld", R"(
#include <cstdio>
#include <memory>
#include <mutex>
#include <pthread.h>
static std::mutex m;
static pthread_mutex_t raw;
static void begin() { pthread_mutex_lock(&raw); }
static void end() { pthread_mutex_unlock(&raw); }
static int *make() { return new int; }
static void drop(int *p) { delete p; }
void a(int n) { assert(n); } // no-throw: 'use' holds a lock from 'lock' (a.cpp:17)
void b(int n) { assert(n); } // no-throw: a lock from 'begin'
void c(int n) { assert(n); } // no-throw: a resource from 'make'
void d(int n) { assert(n); } // throws
void e(int n) { assert(n); } // throws
void use() {
  m.lock(); a(1); m.unlock();
  begin(); b(1); end();
  int *p = make(); c(1); drop(p);
  d(1);
  std::unique_lock<std::mutex> guard(m);
  std::unique_ptr<int> owned(new int);
  guard.unlock(); e(1); guard.lock();
}
void f(int n) { FILE *in = std::fopen("x", "r"); assert(n); std::fclose(in); } // no-throw: 'fopen'
void g(int n) { assert(n); m.unlock(); } // no-throw: until 'unlock'
)"},
    {"InAFunctionThatThrowsAlready", R"(
#include <mutex>
struct Index { virtual void search(int); virtual void add(int); };
struct Flat : Index {
  void search(int n) override { if (n < 0) throw 1; assert(n); } // throws
  void add(int n) override { assert(n); } // no-throw: an OpenMP region
};
void direct(int n) { if (n < 0) throw 1; assert(n); } // no-throw: an OpenMP region
void leaks(int n) { if (n < 0) throw 1; assert(n); } // throws
void locked(int n) { if (n < 0) throw 1; assert(n); } // no-throw: a lock
void own(int n) { if (n < 0) throw 1; int *p = new int; assert(n); delete p; } // no-throw: a resource
void use(Index &any, std::mutex &m) {
#pragma omp parallel
  { any.search(1); any.add(1); direct(1); }
  int *p = new int; leaks(1); delete p;
  m.lock(); locked(1); m.unlock();
}
)"},
    {"KeptForALaterThrow", R"(
#include <exception>
void a(int n) { assert(n); } // throws
void use() {
  std::exception_ptr failure;
#pragma omp parallel
  { try { a(1); } catch (...) { failure = std::current_exception(); } }
  if (failure) std::rethrow_exception(failure);
}
)"},
    {"WithAnOwner", R"(
#include <cstdlib>
#include <memory>
struct S { char *name; void clear(int n) { assert(n); std::free(name); } }; // throws
void a(int n) {
  int *p = new int, *unused = nullptr;
  assert(n); // no-throw: a resource
  std::unique_ptr<int> late(p);
}
void b(int n) {
  std::unique_ptr<int> one, two;
  int *p = new int;
  int *q = new int;
  one.reset(p);
  two.reset(q);
  assert(n); // throws
}
)"},
    {"InTheOtherBranch", R"(
int *make(int n) {
  int *p = nullptr;
  if (n > 9) p = new int; else assert(n); // throws
  if (n > 8) p = new int; if (n > 7) assert(n != 8); // no-throw: a resource
  return p;
}
)"},
    {"ByNameOnlyWhereTheArgumentsFit", R"(
struct A { void add(int n) { assert(n); } }; // no-throw: a noexcept function
struct B { void add(int n, int) { assert(n); } }; // throws
template <class T> void use(T &t) noexcept { t.add(1); }
)"},
    {"ATestIsOnlyAUser", R"(
-- a.cpp
void a(int n) { assert(n); } // throws
-- tests/t.cpp
#ifndef NDEBUG
int strict;
#endif
void a(int);
int main() { try { a(0); } catch (...) {} }
)"},
};

INSTANTIATE_TEST_SUITE_P(ThrowSafety, Question, testing::ValuesIn(Examples),
                         Question::nameOf);

} // namespace
} // namespace assert_tidy
