/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * Private: a value to report, with its type, as C, C++ and device code hold it.
 */
#ifndef CHECKED_V1_TAGGED_H
#define CHECKED_V1_TAGGED_H

enum checked_v1_type {
  checked_v1_end,
  checked_v1_signed,
  checked_v1_unsigned,
  checked_v1_bool,
  checked_v1_float,
  checked_v1_double,
  checked_v1_pointer,
  checked_v1_string
};

union checked_v1_bits {
  unsigned long long integer; /* Signed, unsigned, bool and pointer. */
  double real;
  const char *string;
};

struct checked_v1_value {
  enum checked_v1_type type;
  union checked_v1_bits as;
};

/* The most arguments after the condition: a message and eight values. */
enum { checked_v1_max_values = 9 };

#endif
