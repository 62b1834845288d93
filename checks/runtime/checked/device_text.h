/* Spells values in device code, which has no snprintf. The functions write backwards from `end` and return where
 * they stopped. */
#ifndef CHECKED_V2_DEVICE_TEXT_H
#define CHECKED_V2_DEVICE_TEXT_H

/* Static, because under -rdc ptxas fits only a file's own functions into the registers that a kernel's
 * __launch_bounds__ allow. */
#define CHECKED_V2_OUTLINED static __device__ __noinline__ inline

namespace checked {
namespace v2_detail {

/* Room for any number and its terminator. */
constexpr unsigned spelling_size = 24;

template <unsigned Base> __device__ __forceinline__ char *prepend_digits(char *end, unsigned long long number) {
#pragma unroll 1
  do {
    const unsigned digit = static_cast<unsigned>(number % Base);
    *--end = static_cast<char>(digit + (Base > 10 && digit > 9 ? 'a' - 10 : '0'));
  } while (number /= Base);
  return end;
}

__device__ __forceinline__ char *prepend_integer(char *end, unsigned long long bits, bool is_signed) {
  const bool negative = is_signed && static_cast<long long>(bits) < 0;
  end = prepend_digits<10>(end, negative ? 0 - bits : bits);
  end[-1] = '-';
  return end - negative;
}

CHECKED_V2_OUTLINED const char *prepend_address(char *end, unsigned long long address) {
  end = prepend_digits<16>(end, address);
  *--end = 'x';
  *--end = '0';
  return end;
}

/* Like "%.*g", but scaling by tens rounds, so `digits` must be at most 13. */
CHECKED_V2_OUTLINED const char *prepend_real(char *end, double real, int digits) {
  const bool negative = __double2hiint(real) < 0;
  double scaled = fabs(real), bound = 1;
  if (!(scaled <= 1.7976931348623157e308)) return scaled > 0 ? &"-inf"[!negative] : "nan";

  /* real = mantissa * 10^-point, with `digits` digits in the mantissa. */
  int point = 0;
#pragma unroll 1
  for (int i = 1; i < digits; ++i) bound *= 10;
#pragma unroll 1
  for (; scaled > 0 && scaled < bound; ++point) scaled *= 10;
#pragma unroll 1
  for (; scaled + 0.5 >= 10 * bound; --point) scaled *= 0.1;
  unsigned long long mantissa = __double2ull_rn(scaled);

  if (point < 0 || point > digits + 3) {
    end = prepend_integer(end, static_cast<unsigned long long>(digits - 1 - point), true);
    *--end = 'e';
    point = digits - 1;
  }
  bool fraction = false;
#pragma unroll 1
  for (; point; --point, mantissa /= 10) {
    fraction |= mantissa % 10 != 0;
    if (fraction) *--end = static_cast<char>('0' + mantissa % 10);
  }
  end[-1] = '.';
  end = prepend_digits<10>(end - fraction, mantissa);
  end[-1] = '-';
  return end - negative;
}

/* Leaves an integer alone and turns any other value into a string. The type is known after inlining, so a kernel
 * holds only the code for its own types. */
__device__ __forceinline__ value integer_or_string(value shown, char *end) {
  switch (shown.type) {
  case 0:
    return value_of("?");
  case 'b':
    return value_of(shown.as.u ? "true" : "false");
  case 's':
    return value_of(shown.as.s ? shown.as.s : "null");
  case 'f':
  case 'g':
    *end = '\0';
    return value_of(prepend_real(end, shown.as.g, shown.type == 'f' ? 9 : 13));
  case 'p':
    *end = '\0';
    return value_of(prepend_address(end, shown.as.u));
  default:
    return shown;
  }
}

} /* namespace v2_detail */
} /* namespace checked */

#endif
