#include "checked/checked.h"

#include <signal.h>
#include <stdlib.h>

static void succeed(int signal_number) { _Exit(signal_number != SIGABRT); }

/* Succeeds only if the check aborts. */
int main(void) {
  const int answer = 41;
  signal(SIGABRT, succeed);
  CHECKED_ASSERT(answer == 42, answer);
  return 1;
}
