/* What a failed check expands to in CUDA's device pass. That pass parses host functions too, so all that a macro
 * calls is __host__ __device__. */
#if defined(__CUDACC__) && !defined(__HIP__) && defined(CHECKED_V2_INLINE) && !defined(CHECKED_V2_SMALL) && \
    !defined(CHECKED_V2_FAIL_DEVICE_H)
#define CHECKED_V2_FAIL_DEVICE_H

extern "C++" {
#include "trap.h"
}

#define CHECKED_V2_NOTHING(v)
#define CHECKED_V2_QUOTED(v) #v
#define CHECKED_V2_AS_MESSAGE(v) ", " #v
#define CHECKED_V2_AS_NAME(v) "\0" #v
#define CHECKED_V2_TEXT(head, claim, values) \
  head CHECKED_V2_FILE "\0" claim CHECKED_V2_EACH(CHECKED_V2_AS_NAME, CHECKED_V2_AS_NAME, values) "\0"
#undef CHECKED_TRAP
#undef CHECKED_RECOVERABLE
#define CHECKED_TRAP(...) CHECKED_V2_UNLESS(CHECKED_V2_TRAPPED, (__VA_ARGS__, ^), ##__VA_ARGS__, ^)
#define CHECKED_RECOVERABLE(...) CHECKED_V2_UNLESS(CHECKED_V2_STOPPED, (__VA_ARGS__, ^), ##__VA_ARGS__, ^)
#define CHECKED_V2_UNLESS(fail, expanded, c, ...) \
  (static_cast<bool> CHECKED_V2_IF_ONE((c), CHECKED_V2_FIRST expanded, (c)) \
          ? (void)0 \
          : fail("expected " #c, CHECKED_V2_NAMES(~, ##__VA_ARGS__), (__VA_ARGS__)))

#ifndef __CUDA_ARCH__
#define CHECKED_V2_STOPPED(claim, names, values) \
  (static_cast<void>(CHECKED_V2_MAY_RECOVER), CHECKED_V2_FAIL(CHECKED_V2_FATAL, claim, names, values))
/* Clang lists a site for the host only if the host's pass names it. */
#ifdef __clang__
#define CHECKED_V2_TRAPPED(claim, names, values) \
  (static_cast<void>(CHECKED_V2_TRAP_SITE(CHECKED_V2_TEXT("", claim, values))), \
      CHECKED_V2_FAIL(CHECKED_V2_FATAL, claim, names, values))
#else
#define CHECKED_V2_TRAPPED(claim, names, values) CHECKED_V2_FAIL(CHECKED_V2_FATAL, claim, names, values)
#endif
#else
extern "C++" {
namespace checked {
namespace v2_detail {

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

template <class... Values>
[[noreturn]] __host__ __device__ __forceinline__ void trap_on_device(unsigned site, Values... values) {
  v2_detail::store_and_trap(site, static_cast<typename on_device<Values>::type>(values)...);
  __builtin_unreachable();
}

template <class... Values>
[[noreturn]] __host__ __device__ __forceinline__ void trap_on_device(unsigned site, in_text, Values... values) {
  v2_detail::trap_on_device(site, values...);
}

__host__ __device__ __forceinline__ const char *text_for(char start, const char *with_message, const char *without) {
  return start == '"' ? with_message : without;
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
#define CHECKED_V2_PASS_FIRST(v) \
  , ::checked::v2_detail::first_argument<(*#v == '"' || !*#v)>::pass(::checked::v2_detail::pass(v))
#define CHECKED_V2_REPORT(entry, head, claim, values) \
  (entry(::checked::v2_detail::text_for(*"" CHECKED_V2_EACH(CHECKED_V2_QUOTED, CHECKED_V2_NOTHING, values), \
             CHECKED_V2_TEXT(head, claim CHECKED_V2_EACH(CHECKED_V2_AS_MESSAGE, CHECKED_V2_NOTHING, values), values), \
             CHECKED_V2_TEXT(head, claim, values)), \
      CHECKED_V2_FUNCTION, __LINE__ CHECKED_V2_EACH(CHECKED_V2_PASS_FIRST, CHECKED_V2_PASS, values)))
#define CHECKED_V2_FAIL(kind, claim, names, values) CHECKED_V2_REPORT(CHECKED_V2_ENTRY, kind##_HEAD, claim, values)
#define CHECKED_V2_STOPPED(claim, names, values) \
  (static_cast<void>(CHECKED_V2_MAY_RECOVER), \
      CHECKED_V2_REPORT(::checked::v2_detail::fail_on_device<true>, "", claim, values))
#define CHECKED_V2_THROW(claim, error) \
  (CHECKED_V2_ENTRY(CHECKED_V2_FILE "\0" claim "\0", CHECKED_V2_FUNCTION, __LINE__))
#define CHECKED_V2_TRAPPED(claim, names, values) \
  (::checked::v2_detail::trap_on_device(CHECKED_V2_TRAP_SITE(CHECKED_V2_TEXT("", claim, values)) \
          CHECKED_V2_EACH(CHECKED_V2_PASS_FIRST, CHECKED_V2_PASS, values)))

#endif
#endif

/* They differ only on an NVIDIA GPU. */
#ifndef CHECKED_TRAP
#define CHECKED_TRAP CHECKED_ASSERT
#define CHECKED_RECOVERABLE CHECKED_ASSERT
#endif
