/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * Private: the failure path in C.
 */
#ifndef CHECKED_V1_FAIL_C_H
#define CHECKED_V1_FAIL_C_H

#include "host.h"

#define CHECKED_V1_CHECK(kind, cond, arguments)                                \
  (cond ? (void)0 : CHECKED_V1_FAIL(kind, arguments))

#define CHECKED_V1_THROW(source, ...) CHECKED_V1_FAIL(fatal, (source))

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

/* Widens every integer, enumerator and bit-field, and leaves the rest alone. */
#define CHECKED_V1_WIDEN(v) (1 ? (v) : 0LL)

/* GCC and Clang class every pointer as 5. Rare arithmetic types (long double,
 * _Float16, __int128) are shown as a double. */
#define CHECKED_V1_VALUE(v)                                                    \
  _Generic(CHECKED_V1_WIDEN(v),                                                \
      long long: checked_v1_of_signed,                                         \
      unsigned long long: checked_v1_of_unsigned,                              \
      float: checked_v1_of_float,                                              \
      char *: checked_v1_of_string,                                            \
      const char *: checked_v1_of_string,                                      \
      default: __builtin_choose_expr(                                          \
               __builtin_classify_type(CHECKED_V1_WIDEN(v)) == 5,              \
               checked_v1_of_pointer,                                          \
               checked_v1_of_double))(CHECKED_V1_WIDEN(v))

#define CHECKED_V1_0(s) s
#define CHECKED_V1_1(s, a) s, CHECKED_V1_VALUE(a)
#define CHECKED_V1_2(s, a, b) CHECKED_V1_1(s, a), CHECKED_V1_VALUE(b)
#define CHECKED_V1_3(s, a, b, c) CHECKED_V1_2(s, a, b), CHECKED_V1_VALUE(c)
#define CHECKED_V1_4(s, a, b, c, d)                                            \
  CHECKED_V1_3(s, a, b, c), CHECKED_V1_VALUE(d)
#define CHECKED_V1_5(s, a, b, c, d, e)                                         \
  CHECKED_V1_4(s, a, b, c, d), CHECKED_V1_VALUE(e)
#define CHECKED_V1_6(s, a, b, c, d, e, f)                                      \
  CHECKED_V1_5(s, a, b, c, d, e), CHECKED_V1_VALUE(f)
#define CHECKED_V1_7(s, a, b, c, d, e, f, g)                                   \
  CHECKED_V1_6(s, a, b, c, d, e, f), CHECKED_V1_VALUE(g)
#define CHECKED_V1_8(s, a, b, c, d, e, f, g, h)                                \
  CHECKED_V1_7(s, a, b, c, d, e, f, g), CHECKED_V1_VALUE(h)
#define CHECKED_V1_9(s, a, b, c, d, e, f, g, h, i)                             \
  CHECKED_V1_8(s, a, b, c, d, e, f, g, h), CHECKED_V1_VALUE(i)
#define CHECKED_V1_PICK(s, a, b, c, d, e, f, g, h, i, name, ...) name
#define CHECKED_V1_VALUES(...)                                                 \
  CHECKED_V1_PICK(__VA_ARGS__, CHECKED_V1_9, CHECKED_V1_8, CHECKED_V1_7,       \
                  CHECKED_V1_6, CHECKED_V1_5, CHECKED_V1_4, CHECKED_V1_3,      \
                  CHECKED_V1_2, CHECKED_V1_1, CHECKED_V1_0, ~)(__VA_ARGS__)

#define CHECKED_V1_FAIL(kind, arguments)                                       \
  (__extension__ checked_v1_fail(CHECKED_V1_HEAD_##kind __FILE__, __LINE__,    \
                                 __func__, CHECKED_V1_VALUES arguments,        \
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
#define CHECKED_V1_UNWRAP(...) __VA_ARGS__
#define CHECKED_V1_FAIL(kind, arguments)                                       \
  checked_v1_fail(CHECKED_V1_HEAD_##kind __FILE__, __LINE__,                   \
                  CHECKED_V1_FUNCTION, CHECKED_V1_UNWRAP arguments)

#endif
#endif
