// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Private: turns a C++ argument into a checked_v1_value. NVRTC has no
// <type_traits>, so the types are told apart by hand.
#ifndef CHECKED_V1_VALUE_H
#define CHECKED_V1_VALUE_H

#include "tagged.h"

#ifdef __CUDACC__
#define CHECKED_V1_INLINE __host__ __device__ __forceinline__
#else
#define CHECKED_V1_INLINE inline
#endif

namespace checked {
namespace v1_detail {

using value = ::checked_v1_value;

CHECKED_V1_INLINE value integer_value(checked_v1_type type,
                                      unsigned long long integer) {
  return value{type, {integer}};
}

CHECKED_V1_INLINE value no_value() { return integer_value(checked_v1_end, 0); }

CHECKED_V1_INLINE value value_of(bool flag) {
  return integer_value(checked_v1_bool, flag);
}

CHECKED_V1_INLINE value value_of(const char *string) {
  value result = integer_value(checked_v1_string, 0);
  result.as.string = string;
  return result;
}

CHECKED_V1_INLINE value value_of(char *string) {
  return value_of(static_cast<const char *>(string));
}

CHECKED_V1_INLINE value value_of(decltype(nullptr)) {
  return integer_value(checked_v1_pointer, 0);
}

template <class T> CHECKED_V1_INLINE value value_of(T *pointer) {
  return integer_value(checked_v1_pointer,
                       reinterpret_cast<unsigned long long>(pointer));
}

template <class T, bool = __is_enum(T)> struct arithmetic {
  using type = T;
};
template <class T> struct arithmetic<T, true> {
  using type = __underlying_type(T);
};

/// A 128-bit integer that 64 bits cannot hold is shown as a double.
template <class T> CHECKED_V1_INLINE value value_of(T argument) {
  using type = typename arithmetic<T>::type;
  const type number = static_cast<type>(argument);
  const type zero = type(), half = static_cast<type>(0.5),
             one = static_cast<type>(1);
  const bool is_real = zero < half && half < one;
  const bool is_signed = static_cast<type>(-1) < one;
  if (!is_real && is_signed) {
    const long long narrow = static_cast<long long>(number);
    if (sizeof number <= 8 || static_cast<type>(narrow) == number)
      return integer_value(checked_v1_signed,
                           static_cast<unsigned long long>(narrow));
  } else if (!is_real) {
    const unsigned long long narrow = static_cast<unsigned long long>(number);
    if (sizeof number <= 8 || static_cast<type>(narrow) == number)
      return integer_value(checked_v1_unsigned, narrow);
  }
  value result = integer_value(
      sizeof number <= 4 ? checked_v1_float : checked_v1_double, 0);
  result.as.real = static_cast<double>(number);
  return result;
}

} // namespace v1_detail
} // namespace checked

#endif
