/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * Private: takes apart the tuple (claim, names, values...) that each public
 * macro builds. `claim` and `names` are string literals, the second being the
 * values as written.
 */
#ifndef CHECKED_V1_ARGUMENTS_H
#define CHECKED_V1_ARGUMENTS_H

/* A check has a kind (CHECKED_V1_ARG, _FATAL or _INTERNAL). This is how the
 * report of each starts. */
#define CHECKED_V1_ARG_HEAD ""
#define CHECKED_V1_FATAL_HEAD ""
#define CHECKED_V1_INTERNAL_HEAD                                               \
  "internal " CHECKED_PROJECT " error, please report: "

#define CHECKED_V1_UNWRAP(...) __VA_ARGS__
#define CHECKED_V1_IGNORE(v)

/* Rescanning makes MSVC's old preprocessor split __VA_ARGS__. */
#define CHECKED_V1_APPLY(macro, tuple) macro tuple

/* Expands to macro(claim, names). */
#define CHECKED_V1_TEXTS(macro, tuple)                                         \
  CHECKED_V1_APPLY(CHECKED_V1_TEXTS_OF, (macro, CHECKED_V1_UNWRAP tuple, ~))
#define CHECKED_V1_TEXTS_OF(macro, claim, names, ...) macro(claim, names)

/* What the host's functions take as `source`. */
#define CHECKED_V1_SOURCE(claim, names) claim "\0" names

/* Expands to first(a) rest(b) rest(c)... for the values a, b, c... */
#define CHECKED_V1_EACH(first, rest, tuple)                                    \
  CHECKED_V1_EACH_OF(first, rest, CHECKED_V1_UNWRAP tuple)
#define CHECKED_V1_EACH_OF(first, rest, ...)                                   \
  CHECKED_V1_APPLY(CHECKED_V1_APPLY(CHECKED_V1_PICK,                           \
                                    (__VA_ARGS__, CHECKED_V1_9, CHECKED_V1_8,  \
                                     CHECKED_V1_7, CHECKED_V1_6, CHECKED_V1_5, \
                                     CHECKED_V1_4, CHECKED_V1_3, CHECKED_V1_2, \
                                     CHECKED_V1_1, CHECKED_V1_0, ~)),          \
                   (first, rest, __VA_ARGS__))
#define CHECKED_V1_PICK(claim, names, a, b, c, d, e, f, g, h, i, pick, ...) pick
#define CHECKED_V1_0(F, R, C, N)
#define CHECKED_V1_1(F, R, C, N, a) F(a)
#define CHECKED_V1_2(F, R, C, N, a, b) CHECKED_V1_1(F, R, C, N, a) R(b)
#define CHECKED_V1_3(F, R, C, N, a, b, c) CHECKED_V1_2(F, R, C, N, a, b) R(c)
#define CHECKED_V1_4(F, R, C, N, a, b, c, d)                                   \
  CHECKED_V1_3(F, R, C, N, a, b, c) R(d)
#define CHECKED_V1_5(F, R, C, N, a, b, c, d, e)                                \
  CHECKED_V1_4(F, R, C, N, a, b, c, d) R(e)
#define CHECKED_V1_6(F, R, C, N, a, b, c, d, e, f)                             \
  CHECKED_V1_5(F, R, C, N, a, b, c, d, e) R(f)
#define CHECKED_V1_7(F, R, C, N, a, b, c, d, e, f, g)                          \
  CHECKED_V1_6(F, R, C, N, a, b, c, d, e, f) R(g)
#define CHECKED_V1_8(F, R, C, N, a, b, c, d, e, f, g, h)                       \
  CHECKED_V1_7(F, R, C, N, a, b, c, d, e, f, g) R(h)
#define CHECKED_V1_9(F, R, C, N, a, b, c, d, e, f, g, h, i)                    \
  CHECKED_V1_8(F, R, C, N, a, b, c, d, e, f, g, h) R(i)

#endif
