// Compiled with -fno-exceptions.
#include "checked/checked.h"

void without_exceptions(int which) {
  CHECKED_ARG(which != 1, which);
  CHECKED_INTERNAL(which != 2);
  if (which == 3)
    CHECKED_UNREACHABLE("three");
  if (which == 4)
    CHECKED_THROW(std::range_error, "four is " + std::to_string(which));
}
