/* Wherever assert may stand in C. It must compile without a warning. */
#include "checked/checked.h"

/* The header brought in no name of the C library's. */
#ifdef __GNUC__
typedef int FILE, size_t, stderr, getline;
#endif

/* Common macros that must not disturb an expansion. */
#define internal static
#define fatal abort

struct header {
  unsigned version : 3;
};

int initialiser(const char *text, int size);
int initialiser(const char *text, int size) {
  int first = (CHECKED_ARG(size > 0, "empty", size, text), text[0]);
  int i;
  for (i = 1; CHECKED_INTERNAL(i <= size), i < size; ++i)
    first += text[i];
  return first;
}

int shadows(int abort, int fprintf, int write, struct header checked,
            float ratio);
int shadows(int abort, int fprintf, int write, struct header checked,
            float ratio) {
  if (abort)
    CHECKED_ASSERT(fprintf != write, fprintf, write, checked.version, ratio);
  else
    return 1;
  return 0;
}

int does_not_return(int kind);
int does_not_return(int kind) {
  switch (kind) {
  case 0:
    CHECKED_ASSERT(0);
#ifdef __STDC_VERSION__ /* C89 has no empty arguments. */
  case 1:
    CHECKED_UNREACHABLE();
#endif
  case 2:
    CHECKED_THROW(range_error, "two");
  case 3:
    return kind;
  default:
    CHECKED_UNREACHABLE("unknown", kind);
  }
}

#if defined(__STDC_VERSION__) && defined(__GNUC__)
inline int inline_definition(int n) { return CHECKED_ASSERT(n < 9, n), 2 * n; }
#endif

#ifdef _OPENMP
void parallel(const int *data, int size);
void parallel(const int *data, int size) {
  int i;
#pragma omp parallel for default(none) shared(data, size)
  for (i = 0; i < size; ++i)
    CHECKED_ASSERT(data[i] >= 0, "negative", i);
}
#endif
