// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Private: what a failed check expands to in CUDA's device pass. That pass
// parses host functions too, so all that a macro calls is __host__ __device__.
#ifndef CHECKED_V1_FAIL_DEVICE_H
#define CHECKED_V1_FAIL_DEVICE_H

#include "arguments.h"

#ifdef CHECKED_DEVICE_SMALL

namespace checked {
namespace v1_detail {

/// Takes the values so that a lambda captures the same names in both passes.
template <class... Values>
[[noreturn]] __host__ __device__ __forceinline__ void trap(Values...) {
  __trap();
  __builtin_unreachable();
}

} // namespace v1_detail
} // namespace checked

#define CHECKED_V1_FAIL(kind, arguments)                                       \
  (::checked::v1_detail::trap(                                                 \
      0 CHECKED_V1_EACH(CHECKED_V1_PASS, CHECKED_V1_PASS, arguments)))
#define CHECKED_V1_THROW(error, arguments) (::checked::v1_detail::trap())

#else

#include "device.h"

namespace checked {
namespace v1_detail {

/// Stands for a message, which is part of the site's text already.
struct in_text {};

/// A host function may report a long double, which device code does not have.
template <class T> struct on_device {
  using type = T;
};
template <> struct on_device<long double> {
  using type = double;
};

template <bool IsMessage> struct first_argument {
  template <class T>
  static __host__ __device__ __forceinline__ T pass(T argument) {
    return argument;
  }
};
template <> struct first_argument<true> {
  template <class T>
  static __host__ __device__ __forceinline__ in_text pass(T) {
    return {};
  }
};

template <bool Recoverable, class... Values>
[[noreturn]] __host__ __device__ __forceinline__ void
fail_on_device(const char *site, const char *function, unsigned line,
               Values... values) {
  // Read here, not in the callee. With no global access in the failing branch,
  // ptxas sets up its memory descriptor again before each load that passes.
  v1_detail::report_values<Recoverable>(
      checked_v1_mailbox, site, function, line,
      static_cast<typename on_device<Values>::type>(values)...);
  // Without an exit here, ptxas keeps the kernel's registers across the call.
  stop_thread();
}

template <bool Recoverable, class... Values>
[[noreturn]] __host__ __device__ __forceinline__ void
fail_on_device(const char *site, const char *function, unsigned line, in_text,
               Values... values) {
  v1_detail::fail_on_device<Recoverable>(site, function, line, values...);
}

} // namespace v1_detail
} // namespace checked

#ifdef CHECKED_DEVICE_RECOVERABLE
#define CHECKED_V1_ENTRY ::checked::v1_detail::fail_on_device<true>
#else
#define CHECKED_V1_ENTRY ::checked::v1_detail::fail_on_device<false>
#endif

// The preprocessor cannot tell a message from a value. So it spells the site's
// text both ways, and the compiler keeps one.
#define CHECKED_V1_CLAIM(claim, names) claim
#define CHECKED_V1_AS_MESSAGE(v) ", " #v
#define CHECKED_V1_AS_VALUE(v) ", " #v " = " CHECKED_V1_HOLE
#define CHECKED_V1_QUOTED(v) (*#v == '"')
#define CHECKED_V1_IS_MESSAGE(v) || CHECKED_V1_QUOTED(v)
#define CHECKED_V1_PASS_FIRST(v)                                               \
  , ::checked::v1_detail::first_argument<CHECKED_V1_QUOTED(v)>::pass(v)
#define CHECKED_V1_SITE(head, first, arguments)                                \
  "\0" head __FILE__ "\0" CHECKED_V1_TEXTS(CHECKED_V1_CLAIM, arguments)        \
      CHECKED_V1_EACH(first, CHECKED_V1_AS_VALUE, arguments)
#define CHECKED_V1_FAIL(kind, arguments)                                       \
  (CHECKED_V1_ENTRY(                                                           \
      false CHECKED_V1_EACH(CHECKED_V1_IS_MESSAGE, CHECKED_V1_IGNORE,          \
                            arguments)                                         \
          ? CHECKED_V1_SITE(kind##_HEAD, CHECKED_V1_AS_MESSAGE, arguments)     \
          : CHECKED_V1_SITE(kind##_HEAD, CHECKED_V1_AS_VALUE, arguments),      \
      CHECKED_V1_FUNCTION,                                                     \
      __LINE__ CHECKED_V1_EACH(CHECKED_V1_PASS_FIRST, CHECKED_V1_PASS,         \
                               arguments)))

#define CHECKED_V1_THROW_SITE(claim, names)                                    \
  (*names ? "\0" __FILE__ "\0" claim ", " names : "\0" __FILE__ "\0" claim)
#define CHECKED_V1_THROW(error, arguments)                                     \
  (CHECKED_V1_ENTRY(CHECKED_V1_TEXTS(CHECKED_V1_THROW_SITE, arguments),        \
                    CHECKED_V1_FUNCTION, __LINE__))

#endif
#endif
