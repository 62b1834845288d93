/* What a failed check expands to in CUDA's device pass. That pass parses host functions too, so all that a macro
 * calls is __host__ __device__. */
#if defined(__CUDACC__) && !defined(__HIP__) && defined(CHECKED_V2_INLINE) && !defined(CHECKED_V2_SMALL) && \
    !defined(CHECKED_V2_FAIL_DEVICE_H)
#define CHECKED_V2_FAIL_DEVICE_H

extern "C++" {
#include "device.h"
}

#ifdef __CUDA_ARCH__
extern "C++" {
namespace checked {
namespace v2_detail {

/* Stands for a message, which is part of the site's text already. */
struct in_text {};

/* A host function may report a long double, which device code does not have. */
template <class T> struct on_device {
  using type = T;
};
template <> struct on_device<long double> {
  using type = double;
};

template <bool IsMessage> struct first_argument {
  template <class T> static __host__ __device__ __forceinline__ T pass(T argument) { return argument; }
};
template <> struct first_argument<true> {
  template <class T> static __host__ __device__ __forceinline__ in_text pass(T) { return {}; }
};

/* Chooses by the first character after the condition. */
__host__ __device__ __forceinline__ const char *text_for(
    char start, const char *message, const char *value, const char *nothing) {
  return start == '"' ? message : start ? value : nothing;
}

template <bool Recoverable, class... Values>
[[noreturn]] __host__ __device__ __forceinline__ void fail_on_device(
    const char *site, const char *function, unsigned line, Values... values) {
  /* Read here, not in the callee. With no global access in the failing branch, ptxas sets up its memory descriptor
   * again before each load that passes. */
  v2_detail::report_values<Recoverable>(
      checked_v2_mailbox, site, function, line, static_cast<typename on_device<Values>::type>(values)...);
  /* Without an exit here, ptxas keeps the kernel's registers across the call. */
  stop_thread();
}

template <bool Recoverable, class... Values>
[[noreturn]] __host__ __device__ __forceinline__ void fail_on_device(
    const char *site, const char *function, unsigned line, in_text, Values... values) {
  v2_detail::fail_on_device<Recoverable>(site, function, line, values...);
}

} /* namespace v2_detail */
} /* namespace checked */
}

#undef CHECKED_V2_ENTRY
#undef CHECKED_V2_FAIL
#undef CHECKED_V2_THROW
#ifdef CHECKED_DEVICE_RECOVERABLE
#define CHECKED_V2_ENTRY ::checked::v2_detail::fail_on_device<true>
#else
#define CHECKED_V2_ENTRY ::checked::v2_detail::fail_on_device<false>
#endif

/* The preprocessor cannot tell a message from a value, or either from the gap in CHECKED_UNREACHABLE(). So it spells
 * the site's text each way, and the compiler keeps one. */
#define CHECKED_V2_AS_NOTHING(v)
#define CHECKED_V2_AS_MESSAGE(v) ", " #v
#define CHECKED_V2_AS_VALUE(v) ", " #v " = " CHECKED_V2_HOLE
#define CHECKED_V2_QUOTED(v) #v
#define CHECKED_V2_START(values) *"" CHECKED_V2_EACH(CHECKED_V2_QUOTED, CHECKED_V2_AS_NOTHING, values)
#define CHECKED_V2_PASS_FIRST(v) \
  , ::checked::v2_detail::first_argument<(*#v == '"' || !*#v)>::pass(::checked::v2_detail::pass(v))
#define CHECKED_V2_TEXT(head, claim, first, values) \
  "\0" head CHECKED_V2_FILE "\0" claim CHECKED_V2_EACH(first, CHECKED_V2_AS_VALUE, values)
#define CHECKED_V2_FAIL(kind, claim, names, values) \
  (CHECKED_V2_ENTRY(::checked::v2_detail::text_for(CHECKED_V2_START(values), \
                        CHECKED_V2_TEXT(kind##_HEAD, claim, CHECKED_V2_AS_MESSAGE, values), \
                        CHECKED_V2_TEXT(kind##_HEAD, claim, CHECKED_V2_AS_VALUE, values), \
                        CHECKED_V2_TEXT(kind##_HEAD, claim, CHECKED_V2_AS_NOTHING, values)), \
      CHECKED_V2_FUNCTION, __LINE__ CHECKED_V2_EACH(CHECKED_V2_PASS_FIRST, CHECKED_V2_PASS, values)))
#define CHECKED_V2_THROW(claim, error) \
  (CHECKED_V2_ENTRY("\0" CHECKED_V2_FILE "\0" claim, CHECKED_V2_FUNCTION, __LINE__))

#endif
#endif
