/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * Private: how a report starts, and how the process ends, on the host.
 */
#ifndef CHECKED_V1_HOST_H
#define CHECKED_V1_HOST_H

#include "report.h"

#if defined(__GNUC__)
#define CHECKED_V1_COLD __attribute__((__cold__, __noreturn__))
#elif defined(_MSC_VER)
#define CHECKED_V1_COLD __declspec(noreturn)
#else
#define CHECKED_V1_COLD
#endif

/* On POSIX no system header is needed: the includer's names stay free, and its
 * feature-test macros still work after this file. */
#if defined(__GNUC__) && (defined(__unix__) || defined(__APPLE__))
#define CHECKED_V1_QUOTE(text) #text
#define CHECKED_V1_SYMBOL(prefix, name) CHECKED_V1_QUOTE(prefix) name
extern __PTRDIFF_TYPE__ checked_v1_write(
    int, const void *,
    __SIZE_TYPE__) __asm__(CHECKED_V1_SYMBOL(__USER_LABEL_PREFIX__, "write"));
#define CHECKED_V1_PRINT(text, size) checked_v1_write(2, text, size)
#define CHECKED_V1_ABORT __builtin_abort
#else
#include <stdio.h>
#include <stdlib.h>
#define CHECKED_V1_PRINT(text, size)                                           \
  (fwrite(text, 1, size, stderr), fflush(stderr))
#define CHECKED_V1_ABORT abort
#endif

/* Makes `line` "HEADFILE:LINE: FUNCTION: CLAIM: MESSAGE (VALUES)". */
CHECKED_V1_HOST void checked_v1_report(struct checked_v1_line *line,
                                       const char *file, unsigned number,
                                       const char *function, const char *source,
                                       const struct checked_v1_value *values) {
  line->size = 0;
  checked_v1_put_text(line, file);
  checked_v1_put(line, ':');
  checked_v1_put_number(line, number, 10);
  checked_v1_put_text(line, ": ");
  checked_v1_put_text(line, function);
  checked_v1_put_text(line, *function ? ": " : "");
  checked_v1_describe(line, source, values);
}

/* One write, so that the lines of several threads do not interleave. */
CHECKED_V1_HOST CHECKED_V1_COLD void
checked_v1_abort(struct checked_v1_line *line) {
  line->text[line->size] = '\n';
  CHECKED_V1_PRINT(line->text, line->size + 1);
  CHECKED_V1_ABORT();
}

#endif
