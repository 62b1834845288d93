// Does release code handle the failure?
#include "questions/Question.h"

namespace assert_tidy {
namespace {

const Example Examples[] = {
    {"TheSameTest", R"(
#include <memory>
#include <vector>
#define GIVE_UP_IF(test) do { if (__builtin_expect(!!(test), 0)) return -1; } while (0)
int a(int *p) { assert(p != nullptr); if (!p) return -1; return *p; } // handled: (a.cpp:4)
int b(int *p) { assert(p); if (p) return *p; return -1; } // handled
int c(int *p) { assert(p); GIVE_UP_IF(0 == p); return *p; } // handled
int d(int *p) { assert(p); return p ? *p : 0; } // handled
bool e(int *p) { assert(p); return p && *p; } // handled
int f(int *p) { const bool bad = !p; assert(p); if (bad) goto out; return *p; out: return 1; } // handled
int g(int i, int n) { assert(i < n); if (n <= i) throw 1; return i; } // handled
int h(const std::vector<int> &v) { assert(!v.empty()); if (v.size() == 0) return 0; return v[0]; } // handled
int i(const std::unique_ptr<int> &p) { assert(p.get()); if (p == nullptr) return 0; return *p; } // handled
int j(void *raw) { assert(raw); int *p = static_cast<int *>(raw); if (!p) return 0; return *p; } // handled
int k(int n, int *p) { assert(n > 0 && p); if (!p) return 0; return *p / n; } // handled
template <class T> int l(T &all, int n) { assert(n); for (auto &x : all) x = 0; if (!n) return 0; return 1; } // handled
)"},
    {"WhatTheConditionCountsOn", R"(
#include <cstring>
#include <memory>
struct S { int x; };
static int length(const char *s) { return s ? 1 : 0; }
int a(S *p) { assert(p->x > 0); if (!p) return -1; return p->x; } // handled: follows a pointer
int b(S *p) { assert(!p || p->x > 0); if (!p) return -1; return p->x; } // safe
int c(const std::unique_ptr<S> &p) { assert(p->x > 0); return p ? p->x : 0; } // handled: follows a pointer
int d(S *p) { if (!p) return -1; assert(p->x > 0); return p->x; } // safe
int e(const int *v, int i, int n, int m) {
  assert(i < n); // handled
  assert(v[i] > 0); // handled: an earlier assert fails (a.cpp:10)
  assert(m / 2 > 0); // safe
  if (i >= n) return -1;
  assert(v[i] < 9); // safe
  return v[i];
}
int f(const char *s) { assert(s); return std::strlen(s) + length(s); } // safe
)"},
    {"AsRocksDbWritesThem", R"(
struct Status {
  Status(Status &&other) : code(other.code) { other.code = 0; }
  bool ok() const { return code == 0; }
  int code;
};
Status work();
Status a() { Status s = work(); assert(s.ok()); return s; } // handled: return the failure
int b(bool x, bool y) {
  auto both = !x && y;
  if (!both) {
    assert(both); // handled: go on
    return -1;
  }
  assert(both); // safe
  return 0;
}
)"},
    {"OtherShapes", R"(
#include <algorithm>
#include <vector>
int work(), work(int);
int a(int n) { assert(n > 0); if (n < 0) return -1; return work(n); } // handled
int b(int n) { assert(n > 0); if (n <= 1) return 0; return work(n); } // handled
int c(int n) { assert(n <= 9); if (n > 9) n = 9; return n; } // handled
int d(int n, int m) { assert(n <= m); return std::min(n, m); } // handled: clamp
int e(int k) { assert(k == 1 || k == 2); switch (k) { case 1: return 5; case 2: return 6; } return -1; } // handled
int f(bool x, bool y) { assert(x || y); if (x) return 1; else if (y) return 2; return -1; } // handled
int g() { int status = work(); assert(status == 0); return status; } // handled: return the failure
bool h() { int status = work(); assert(status == 0); return status == 0; } // handled
int i(std::vector<int> &v, unsigned n) { assert(n < v.size()); return v.at(n); } // handled: exception
int j(int n) { if (n < 0) { assert(n >= 0); return -1; } return n; } // handled: go on
int k(int *p) {
  assert(p); // handled: a test of their own for 'p'
#ifdef NDEBUG
  if (!p) return -1;
#endif
  return *p;
}
)"},
    {"InACallee", R"(
-- a.c
int length(const char *s), first(const char *s);
static int usable(const char *s) { return s && *s; }
int a(const char *s) { assert(s); return length(s); } // handled: 'length', which handles the failure (b.c:1)
int b(const char *s) { assert(s); if (!usable(s)) return -1; return 0; } // handled: 'usable'
int c(const char *s) { assert(s); return first(s); } // safe
int d(const char *s) { assert(s); return length(s) + s[0]; } // safe
-- b.c
int length(const char *s) { if (!s) return -1; return 1; }
int first(const char *s) { return *s; }
)"},
    {"AfterAConstantFalse", R"(
#include <cstdlib>
#define NEVER() assert(0) // handled: go on
int a(int k) { int r = -1; switch (k) { case 1: r = 0; break; default: assert(0); } return r; } // handled: go on
int b(int k) { if (k) return 1; NEVER(); return 0; }
void c(int k) { if (k) assert(!"odd"); } // handled
int d(int k) { if (k) return 1; assert(false); std::abort(); } // safe
int e(int k) { if (k) return 1; assert(false); } // safe
int f(int k) { if (k) return 1; assert(false); throw k; } // handled
)"},
    {"WhatOnlyLooksLikeIt", R"(
#include <cstdlib>
#include <vector>
int *fresh(), count();
struct Walk {
  int at, end;
  bool valid() const { return at < end; }
  void next() { ++at; }
  int a() { assert(valid()); next(); if (!valid()) return 0; return at; } // safe
};
int *b(int *p) { if (!p) { p = fresh(); assert(p); *p = 0; } return p; } // safe
int c(int *p) { assert(p); int v = *p; if (!p) return 0; return v; } // safe
int d(int n) { assert(n >= 0); if (n == 0) return 1; return 0; } // safe
int e(int n) { assert(n > 0); --n; if (n <= 0) return 1; return 0; } // safe
int f(int n) { assert(n > 0); if (n <= 0) std::abort(); return n; } // safe
int g(std::vector<int> &v) { assert(!v.empty()); v.pop_back(); return v.empty() ? 0 : v[0]; } // safe
int h() { int n = count(); assert(n > 0); return n; } // safe
int i(double x) { assert(x > 0); if (x < 1) return 0; return 1; } // safe
void j(bool ok) { if (!ok) { assert(ok); } } // safe
int k(int *p) {
  assert(p); // safe
#ifndef NDEBUG
  if (!p) return -1;
#endif
  return *p;
}
)"},
};

INSTANTIATE_TEST_SUITE_P(Fallback, Question, testing::ValuesIn(Examples),
                         Question::nameOf);

} // namespace
} // namespace assert_tidy
