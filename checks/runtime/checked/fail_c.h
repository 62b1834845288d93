/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * Private: the failure path in C.
 */
#ifndef CHECKED_V1_FAIL_C_H
#define CHECKED_V1_FAIL_C_H

#include "arguments.h"
#include "host.h"

#define CHECKED_V1_CHECK(kind, cond, arguments)                                \
  (cond ? (void)0 : CHECKED_V1_FAIL(kind, arguments))

#define CHECKED_V1_THROW(error, arguments)                                     \
  CHECKED_V1_FAIL_WITH(CHECKED_V1_FATAL, arguments, CHECKED_V1_IGNORE)

#define CHECKED_V1_FAIL(kind, arguments)                                       \
  CHECKED_V1_FAIL_WITH(kind, arguments, CHECKED_V1_VALUE)

#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 5)

/* After `source` come values, the last of type checked_v1_end. */
CHECKED_V1_HOST CHECKED_V1_COLD void checked_v1_fail(const char *file,
                                                     unsigned number,
                                                     const char *function,
                                                     const char *source, ...) {
  struct checked_v1_value values[checked_v1_max_values + 1], *value = values;
  struct checked_v1_line line;
  __builtin_va_list arguments;
  __builtin_va_start(arguments, source);
  do
    *value = __builtin_va_arg(arguments, struct checked_v1_value);
  while (value++->type != checked_v1_end);
  __builtin_va_end(arguments);
  checked_v1_report(&line, file, number, function, source, values);
  checked_v1_abort(&line);
}

CHECKED_V1_HOST struct checked_v1_value
checked_v1_of_integer(enum checked_v1_type type, unsigned long long integer) {
  struct checked_v1_value value;
  value.type = type;
  value.as.integer = integer;
  return value;
}

CHECKED_V1_HOST struct checked_v1_value
checked_v1_of_signed(long long integer) {
  return checked_v1_of_integer(checked_v1_signed, (unsigned long long)integer);
}

CHECKED_V1_HOST struct checked_v1_value
checked_v1_of_unsigned(unsigned long long integer) {
  return checked_v1_of_integer(checked_v1_unsigned, integer);
}

CHECKED_V1_HOST struct checked_v1_value
checked_v1_of_pointer(const volatile void *pointer) {
  return checked_v1_of_integer(checked_v1_pointer, (__UINTPTR_TYPE__)pointer);
}

CHECKED_V1_HOST struct checked_v1_value
checked_v1_of_string(const char *string) {
  struct checked_v1_value value;
  value.type = checked_v1_string;
  value.as.string = string;
  return value;
}

CHECKED_V1_HOST struct checked_v1_value checked_v1_of_double(double real) {
  struct checked_v1_value value;
  value.type = checked_v1_double;
  value.as.real = real;
  return value;
}

CHECKED_V1_HOST struct checked_v1_value checked_v1_of_float(float real) {
  struct checked_v1_value value = checked_v1_of_double((double)real);
  value.type = checked_v1_float;
  return value;
}

/* Both compilers class every pointer as 5. The built-in is variadic, so a float
 * would draw -Wdouble-promotion. */
#define CHECKED_V1_IS_POINTER(v)                                               \
  (__builtin_classify_type(_Generic(v, float: 0, default: v)) == 5)

/* Rare arithmetic types (long double, _Float16, __int128) show as a double. */
#define CHECKED_V1_TAG(v)                                                      \
  _Generic(v,                                                                  \
      long long: checked_v1_of_signed,                                         \
      unsigned long long: checked_v1_of_unsigned,                              \
      float: checked_v1_of_float,                                              \
      char *: checked_v1_of_string,                                            \
      const char *: checked_v1_of_string,                                      \
      default: __builtin_choose_expr(CHECKED_V1_IS_POINTER(v),                 \
                                     checked_v1_of_pointer,                    \
                                     checked_v1_of_double))(v)

/* The conditional widens each integer, enumerator and bit-field, and leaves
 * other types alone. */
#define CHECKED_V1_VALUE(v) , CHECKED_V1_TAG((1 ? (v) : 0LL))

#define CHECKED_V1_FAIL_WITH(kind, arguments, pass)                            \
  (__extension__ checked_v1_fail(                                              \
      kind##_HEAD __FILE__, __LINE__, __func__,                                \
      CHECKED_V1_TEXTS(CHECKED_V1_SOURCE, arguments)                           \
          CHECKED_V1_EACH(pass, pass, arguments),                              \
      checked_v1_of_integer(checked_v1_end, 0)))

#else

/* With no way to learn a value's type, the report shows only the message. */
CHECKED_V1_HOST CHECKED_V1_COLD void checked_v1_fail(const char *file,
                                                     unsigned number,
                                                     const char *function,
                                                     const char *source, ...) {
  struct checked_v1_value none = {checked_v1_end, {0}};
  struct checked_v1_line line;
  checked_v1_report(&line, file, number, function, source, &none);
  checked_v1_abort(&line);
}

#ifdef _MSC_VER
#define CHECKED_V1_FUNCTION __FUNCTION__
#else
#define CHECKED_V1_FUNCTION __func__
#endif
#define CHECKED_V1_FAIL_WITH(kind, arguments, pass)                            \
  checked_v1_fail(kind##_HEAD __FILE__, __LINE__, CHECKED_V1_FUNCTION,         \
                  CHECKED_V1_TEXTS(CHECKED_V1_SOURCE, arguments))

#endif
#endif
