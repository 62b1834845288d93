/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * Checks that stay on in every build, for C (gnu89 on), C++ (11 on) and CUDA.
 *
 *   Macro                      When it fails on the host
 *   CHECKED_ARG(cond)          throws std::invalid_argument
 *   CHECKED_INTERNAL(cond)     throws checked::internal_error
 *   CHECKED_ASSERT(cond)       prints one line and aborts; never throws
 *   CHECKED_UNREACHABLE()      throws checked::internal_error
 *   CHECKED_THROW(Type, ...)   throws Type(...)
 *
 * In C, and in C++ without exceptions, all five print and abort. In device
 * code all five print one line and stop the kernel; checked_cuda.h turns that
 * into an exception on the host.
 *
 * The first four take an optional string literal, then up to eight values:
 *
 *   CHECKED_ARG(i < n, "bad row", i, n);
 *   grid.c:12: cell: expected i < n: bad row (i = 7, n = 3)
 *
 * The condition runs exactly once. The values run only on failure, and may be
 * numbers, enumerators, pointers and C strings. Every macro is an expression
 * of type void, and may stand in a constexpr function.
 *
 * Names that hold "v1" are private, and change with the runtime's internals so
 * that copies of different ages can share a program. Where two copies meet in
 * one file, the first supplies the macros.
 */
#ifndef CHECKED_CHECKED_H
#define CHECKED_CHECKED_H

/* Like <assert.h>, this must be quiet under any flags. -pedantic accepts an
 * omitted variadic argument, and a C inline function that calls a static one,
 * only from a system header. */
#if defined(__GNUC__) && !defined(CHECKED_SHOW_WARNINGS)
#if __INCLUDE_LEVEL__
#pragma GCC system_header
#endif
#endif

/* The name in "internal NAME error, please report". */
#ifndef CHECKED_PROJECT
#define CHECKED_PROJECT "library"
#endif

#ifdef __cplusplus
extern "C++" {
#include "fail_cxx.h"
}
#else
#include "fail_c.h"
#endif

/* Only the outermost macro sees its arguments unexpanded, so each of these
 * spells out its own text. */

#define CHECKED_ARG(cond, ...)                                                 \
  CHECKED_V1_CHECK(CHECKED_V1_ARG, (cond),                                     \
                   ("expected " #cond, #__VA_ARGS__, ##__VA_ARGS__))

#define CHECKED_INTERNAL(cond, ...)                                            \
  CHECKED_V1_CHECK(CHECKED_V1_INTERNAL, (cond),                                \
                   ("expected " #cond, #__VA_ARGS__, ##__VA_ARGS__))

#define CHECKED_ASSERT(cond, ...)                                              \
  CHECKED_V1_CHECK(CHECKED_V1_FATAL, (cond),                                   \
                   ("expected " #cond, #__VA_ARGS__, ##__VA_ARGS__))

/* In strict modes ## keeps the comma before a sole, empty "...". */
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)
#define CHECKED_UNREACHABLE(...)                                               \
  CHECKED_V1_FAIL(                                                             \
      CHECKED_V1_INTERNAL,                                                     \
      ("reached unreachable code", #__VA_ARGS__ __VA_OPT__(, ) __VA_ARGS__))
#else
#define CHECKED_UNREACHABLE(...)                                               \
  CHECKED_V1_FAIL(CHECKED_V1_INTERNAL,                                         \
                  ("reached unreachable code", #__VA_ARGS__, ##__VA_ARGS__))
#endif

/* Where nothing can be thrown, neither Type nor the arguments are compiled.
 * The report then holds Type's name and the string literals among them. */
#define CHECKED_THROW(Type, ...)                                               \
  CHECKED_V1_THROW((Type(__VA_ARGS__)),                                        \
                   ("threw " #Type, #__VA_ARGS__, ##__VA_ARGS__))

#endif
