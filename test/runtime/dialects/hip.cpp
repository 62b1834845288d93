// CUDA code as HIP builds it. It must compile without a warning.
#include "checked/checked.h"

__attribute__((device)) int on_device(int i, int n) {
  CHECKED_ASSERT(i < n, "bad row", i, n);
  if (i >= 0)
    return i;
  CHECKED_UNREACHABLE();
}

__attribute__((host, device)) void on_both(int i) {
  CHECKED_ARG(i > 0, i);
  CHECKED_TRAP(i < 9, i);
  if (i == 1)
    CHECKED_THROW(std::range_error, "one");
}
