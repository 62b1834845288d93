// build: gcc -std=c17 -pedantic
// violations: 4
#define _GNU_SOURCE
#ifdef __linux__
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#endif

#define ENSURE assert
#define ALL_OF(...) assert((__VA_ARGS__))

static int depth;
static void enter(void) { assert(++depth == 1); }
static void leave(void) { assert(--depth == 0); }

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 0;
    enter();
    if (n == 1) enter();
    leave();
    if (n == 2) leave();
    ENSURE(n != 3);
    ALL_OF(n != 4);
    goto done;
done:
    assert(sizeof(char) == 1);
    return strchrnul("a", 'b')[0];
}
