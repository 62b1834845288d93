/* C89 and C++98 alike. It must compile without a warning. */
#include "checked/checked.h"

int halve(const int *n);
int halve(const int *n) {
  CHECKED_ARG(n);
  CHECKED_ASSERT(*n % 2 == 0 && "even");
  return CHECKED_INTERNAL(*n < 100), *n / 2;
}
