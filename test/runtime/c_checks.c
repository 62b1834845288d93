#include "c_checks.h"

#include "checked/checked.h"

void c_arg(int n) { CHECKED_ARG(n % 2 == 1, "100%s odd", n); }

void c_internal(int n) { CHECKED_INTERNAL(n); }

void c_unreachable(int n) {
  if (!n)
    CHECKED_UNREACHABLE();
}

void c_throw(int n) {
  if (!n)
    CHECKED_THROW(never_declared, "no \"n\"", undeclared);
}

void c_integers(int n) {
  struct {
    int low : 3;
    __extension__ unsigned long long wide : 40;
  } bits = {-2, 1ULL << 39};
  const volatile unsigned long long most = ~0ULL;
  const enum { red = 4 } hue = red;
  const _Bool flag = 1;
  CHECKED_ASSERT(n, bits.low, bits.wide, most, hue, flag);
}

void c_others(int n) {
  const float f = 0.5F;
  const double d = -0.1;
  const long double l = 2;
  char name[] = "abc";
  const char *none = 0;
  struct opaque *handle = (struct opaque *)0xbeef0;
  CHECKED_ASSERT(n, "all eight", f, d, l, name, none, handle, n, n + 1);
}

int c_count_runs(int n) {
  int runs = 0;
  CHECKED_ASSERT(++runs && n, runs += 10);
  return runs;
}
