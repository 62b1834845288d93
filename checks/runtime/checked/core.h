/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 * Checks that stay on in every build. Each is an expression of type void.
 *   CHECKED_ASSERT(cond)       prints one line and aborts; never throws
 *   CHECKED_ARG(cond)          throws std::invalid_argument
 *   CHECKED_INTERNAL(cond)     throws checked::internal_error, as does CHECKED_UNREACHABLE()
 *   CHECKED_THROW(Type, ...)   throws Type(...)
 * In C, and without exceptions, all print and abort. Past C++98, a check takes a message and up to eight values:
 *   CHECKED_ARG(i < n, "bad row", i, n);   // grid.c:12: cell: expected i < n: bad row (i = 7, n = 3)
 * An application may choose what a failure does:
 *   -DCHECKED_FAILURE_HANDLER=f, checked_set_handler(f)   call f in place of printing and aborting
 *   -DCHECKED_OBSERVE                                     report each failing check once, and go on
 *   -DCHECKED_SMALL                                       keep no text and no values
 * Names that hold "v2" are private. Of several copies, the first one serves. */
#ifndef CHECKED_ASSERT
#ifndef CHECKED_PROJECT
#define CHECKED_PROJECT "library"
#endif
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wattributes"
#pragma GCC diagnostic ignored "-Wlong-long"
#pragma GCC diagnostic ignored "-Wmissing-declarations"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wvariadic-macros"
#pragma GCC diagnostic ignored "-Weverything"
#define CHECKED_V2_GNU(text) text
#define CHECKED_V2_FUNCTION (__extension__ __func__)
#define CHECKED_V2_LIB(name) __builtin_##name
#define CHECKED_V2_SWAP_ZERO(slot, key) __sync_val_compare_and_swap(&(slot), 0, key)
#else
#define CHECKED_V2_GNU(text)
#define CHECKED_V2_FUNCTION __FUNCTION__
#define CHECKED_V2_LIB(name) name
#define CHECKED_V2_SWAP_ZERO(slot, key) ((slot) ? (slot) : ((slot) = (key), 0))
#endif

/* Before version 13, GCC's pragma does not reach its C++ preprocessor. */
#if defined(__cplusplus) && __cplusplus < 201103L && defined(__STRICT_ANSI__) && !defined(__clang__) && __GNUC__ < 13
#define CHECKED_ASSERT(c) CHECKED_V2_OLD(CHECKED_V2_FATAL, (c), #c)
#define CHECKED_ARG(c) CHECKED_V2_OLD(CHECKED_V2_ARG, (c), #c)
#define CHECKED_INTERNAL(c) CHECKED_V2_OLD(CHECKED_V2_INTERNAL, (c), #c)
#define CHECKED_UNREACHABLE() CHECKED_V2_FAIL(CHECKED_V2_INTERNAL, "reached unreachable code", "", ~)
#define CHECKED_V2_OLD(kind, c, text) (c ? (void)0 : CHECKED_V2_FAIL(kind, "expected " text, "", ~))
#define CHECKED_V2_EACH(first, rest, values)
#else
/* -pedantic wants an argument for every "...", so each list ends in a ^. After ## the arguments are as written. */
#define CHECKED_ASSERT(...) CHECKED_V2_ID(CHECKED_V2_CHECK(CHECKED_V2_FATAL, (__VA_ARGS__, ^), ##__VA_ARGS__, ^))
#define CHECKED_ARG(...) CHECKED_V2_ID(CHECKED_V2_CHECK(CHECKED_V2_ARG, (__VA_ARGS__, ^), ##__VA_ARGS__, ^))
#define CHECKED_INTERNAL(...) CHECKED_V2_ID(CHECKED_V2_CHECK(CHECKED_V2_INTERNAL, (__VA_ARGS__, ^), ##__VA_ARGS__, ^))
#define CHECKED_UNREACHABLE(...) \
  CHECKED_V2_FAIL( \
      CHECKED_V2_INTERNAL, "reached unreachable code", CHECKED_V2_NAMES(~, ##__VA_ARGS__, ^), (__VA_ARGS__, ^))
#define CHECKED_THROW(...) CHECKED_V2_THROW("threw " #__VA_ARGS__, CHECKED_V2_MAKE((__VA_ARGS__)))
/* Only `expanded` lets checks nest; only `c` survives a macro that has a bare comma. */
#define CHECKED_V2_CHECK(kind, expanded, c, ...) \
  (CHECKED_V2_BOOL CHECKED_V2_IF_ONE((c), CHECKED_V2_FIRST expanded, (c)) \
          ? (void)0 \
          : CHECKED_V2_FAIL(kind, "expected " #c, CHECKED_V2_NAMES(~, ##__VA_ARGS__), (__VA_ARGS__)))
#define CHECKED_V2_NAMES(z, ...) \
  CHECKED_V2_PICK(__VA_ARGS__, CHECKED_V2_L, CHECKED_V2_L, CHECKED_V2_L, CHECKED_V2_L, CHECKED_V2_L, CHECKED_V2_L, \
      CHECKED_V2_L, CHECKED_V2_S, CHECKED_V2_S, CHECKED_V2_S, ~)(z, ##__VA_ARGS__, ^, ^, ^, ^, ^, ^, ^, ^, ^)
#define CHECKED_V2_S(z, a, b, ...) #a "\0" #b "\0"
#define CHECKED_V2_L(z, a, b, c, d, e, f, g, h, i, ...) \
  #a "\0" #b "\0" #c "\0" #d "\0" #e "\0" #f "\0" #g "\0" #h "\0" #i "\0"
#define CHECKED_V2_ID(...) __VA_ARGS__
#define CHECKED_V2_FIRST(a, ...) (a)
#define CHECKED_V2_WITH(Type, ...) Type(__VA_ARGS__)
#define CHECKED_V2_PICK(a, b, c, d, e, f, g, h, i, j, pick, ...) pick
#define CHECKED_V2_IF_ONE(tuple, y, n) \
  CHECKED_V2_CALL(CHECKED_V2_PICK, (CHECKED_V2_ID tuple, n, n, n, n, n, n, n, n, n, y, ~))
/* Expands to first(a) rest(b) rest(c)... for the tuple (a, b, c..., ^). */
#define CHECKED_V2_EACH(first, rest, tuple) \
  CHECKED_V2_CALL(CHECKED_V2_CALL(CHECKED_V2_PICK, \
                      (CHECKED_V2_ID tuple, CHECKED_V2_9, CHECKED_V2_8, CHECKED_V2_7, CHECKED_V2_6, CHECKED_V2_5, \
                          CHECKED_V2_4, CHECKED_V2_3, CHECKED_V2_2, CHECKED_V2_1, CHECKED_V2_0, ~)), \
      (first, rest, CHECKED_V2_ID tuple))
#define CHECKED_V2_0(F, R, z)
#define CHECKED_V2_1(F, R, a, z) F(a)
#define CHECKED_V2_2(F, R, a, b, z) F(a) R(b)
#define CHECKED_V2_3(F, R, a, b, c, z) F(a) R(b) R(c)
#define CHECKED_V2_4(F, R, a, b, c, d, z) F(a) R(b) R(c) R(d)
#define CHECKED_V2_5(F, R, a, b, c, d, e, z) F(a) R(b) R(c) R(d) R(e)
#define CHECKED_V2_6(F, R, a, b, c, d, e, f, z) F(a) R(b) R(c) R(d) R(e) R(f)
#define CHECKED_V2_7(F, R, a, b, c, d, e, f, g, z) F(a) R(b) R(c) R(d) R(e) R(f) R(g)
#define CHECKED_V2_8(F, R, a, b, c, d, e, f, g, h, z) F(a) R(b) R(c) R(d) R(e) R(f) R(g) R(h)
#define CHECKED_V2_9(F, R, a, b, c, d, e, f, g, h, i, z) F(a) R(b) R(c) R(d) R(e) R(f) R(g) R(h) R(i)
#endif
#define CHECKED_V2_CALL(macro, tuple) macro tuple
#define CHECKED_V2_VALUES(values) CHECKED_V2_EACH(CHECKED_V2_PASS, CHECKED_V2_PASS, values)
#define CHECKED_V2_BOOL
#define CHECKED_V2_ARG_HEAD ""
#define CHECKED_V2_FATAL_HEAD ""
#define CHECKED_V2_INTERNAL_HEAD "internal " CHECKED_PROJECT " error, please report: "
#define CHECKED_V2_THROW(claim, error) (CHECKED_V2_FAIL(CHECKED_V2_FATAL, claim, "", (^)), CHECKED_V2_ABORT())
#define CHECKED_V2_FAIL(kind, claim, names, values) CHECKED_V2_FAILED(0, CHECKED_V2_SITE(kind, claim, names, values))
#ifdef __FILE_NAME__
#define CHECKED_V2_FILE __FILE_NAME__
#else
#define CHECKED_V2_FILE __FILE__
#endif
struct checked_v2_value {
  long type; /* As printf's letter, or 'b' for a bool, or 0 if unknown. */
  union checked_v2_bits {
    unsigned long long u;
    double g;
    const char *s;
  } as;
};
#if !defined(__cplusplus) && (defined(__clang__) || __GNUC__ >= 5)
/* ?: widens integers, and allows no value at all. A pointer's class is 5. */
#define CHECKED_V2_PASS(v) , __extension__ CHECKED_V2_TAG((1 ? v : 0LL))
#define CHECKED_V2_TAG(w) \
  ((struct checked_v2_value){CHECKED_V2_BY(w, 'd', 'u', 'f', 's', 'p', 'g'), \
      (union checked_v2_bits)( \
          1 ? (__typeof__(CHECKED_V2_BY(w, 0ULL, 0ULL, .5, (const char *)0, (__UINTPTR_TYPE__)0, .5)))w : 0ULL)})
#define CHECKED_V2_BY(w, d, u, f, s, p, g) \
  CHECKED_V2_ID(_Generic)(w, long long : d, unsigned long long : u, float : f, char * : s, const char * : s, \
      default : __builtin_choose_expr(CHECKED_V2_CLASS(w) == 5, p, g))
#define CHECKED_V2_CLASS(w) __builtin_classify_type(_Generic(w, float: 0, default: w))
#else
#define CHECKED_V2_PASS(v) , checked_v2_unknown
#endif
#if defined(CHECKED_OBSERVE)
#define CHECKED_V2_MODE checked_v2_observe_
#define CHECKED_V2_ENDS
#elif defined(CHECKED_SMALL) || defined(CHECKED_DEVICE_SMALL)
#define CHECKED_V2_MODE checked_v2_small_
#define CHECKED_V2_SMALL
CHECKED_V2_GNU(extern char (*checked_v2_use)(int, ...);)
#define CHECKED_V2_SITE(k, c, n, v) CHECKED_V2_GNU(!sizeof(checked_v2_use(0 CHECKED_V2_VALUES(v))) ? 0 :) __LINE__
#else
#define CHECKED_V2_MODE checked_v2_fail_
#endif
#ifndef CHECKED_V2_SMALL
#define CHECKED_V2_SITE(kind, claim, names, values) \
  kind##_HEAD "\0" CHECKED_V2_FILE, __LINE__, CHECKED_V2_FUNCTION, claim "\0" names CHECKED_V2_VALUES(values)
#endif
#if !defined(CHECKED_OBSERVE) && defined(_MSC_VER)
#define CHECKED_V2_ENDS __declspec(noreturn)
#elif !defined(CHECKED_OBSERVE)
#define CHECKED_V2_ENDS CHECKED_V2_GNU(__attribute__((__noreturn__)))
#endif
#ifndef __CUDACC_RTC__
#include "host.h"
#endif
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif
#endif
