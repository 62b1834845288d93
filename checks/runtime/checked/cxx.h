/* C++ adds values of more types, and exceptions. */
#if defined(__cplusplus) && defined(CHECKED_V2_MODE) && !defined(CHECKED_V2_INLINE)
#if defined(__HIP__)
#define CHECKED_V2_INLINE __attribute__((__host__, __device__)) inline
#define CHECKED_V2_TRAP __builtin_trap
#elif defined(__CUDACC__)
#define CHECKED_V2_INLINE __host__ __device__ __forceinline__
#define CHECKED_V2_TRAP __trap
#else
#define CHECKED_V2_INLINE inline
#endif
#if (defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)) && !defined(__CUDACC_RTC__)
#define CHECKED_V2_EXCEPTIONS
#endif
#if defined(CHECKED_V2_EXCEPTIONS) && !defined(CHECKED_OBSERVE)
#define CHECKED_V2_ARG_ERROR ::std::invalid_argument
#define CHECKED_V2_INTERNAL_ERROR ::checked::internal_error
#else
#define CHECKED_V2_ARG_ERROR void
#define CHECKED_V2_INTERNAL_ERROR void
#endif
#define CHECKED_V2_FATAL_ERROR void
#undef CHECKED_V2_BOOL
#define CHECKED_V2_BOOL static_cast<bool>
#undef CHECKED_V2_FAIL
extern "C++" {
namespace checked {
namespace v2_detail {
#ifndef __CUDACC_RTC__
template <class Error> void raise(const char *);
template <> inline void raise<void>(const char *) {}
#endif
#ifdef CHECKED_V2_EXCEPTIONS
template <class Error> void raise(const char *text) { throw Error(text); }
#endif
#if __cplusplus < 201103L && !defined(_MSC_VER)
#define CHECKED_V2_FAIL(kind, claim, names, values) \
  CHECKED_V2_FAILED(::checked::v2_detail::raise<kind##_ERROR>, CHECKED_V2_SITE(kind, claim, names, values))
#else
using value = ::checked_v2_value;
CHECKED_V2_INLINE value tagged(char type, unsigned long long bits) { return value{type, {bits}}; }
CHECKED_V2_INLINE value value_of(bool flag) { return tagged('b', flag); }
CHECKED_V2_INLINE value value_of(decltype(nullptr)) { return tagged('p', 0); }
CHECKED_V2_INLINE value value_of(const char *text) {
  value result = tagged('s', 0);
  result.as.s = text;
  return result;
}
CHECKED_V2_INLINE value value_of(char *text) { return value_of(static_cast<const char *>(text)); }
template <class T> CHECKED_V2_INLINE value value_of(T *pointer) {
  return tagged('p', reinterpret_cast<unsigned long long>(pointer));
}
/* NVRTC has no <type_traits>. An integer that 64 bits cannot hold is shown as a double. */
template <class T, bool = __is_enum(T)> struct arithmetic {
  using type = T;
};
template <class T> struct arithmetic<T, true> {
  using type = __underlying_type(T);
};
template <class T, class Number = typename arithmetic<T>::type> CHECKED_V2_INLINE value value_of(T argument) {
  const Number number = static_cast<Number>(argument), half = static_cast<Number>(0.5), one = static_cast<Number>(1);
  const bool is_real = Number() < half && half < one, is_signed = static_cast<Number>(-1) < one;
  const long long narrow = is_real ? 0 : static_cast<long long>(number);
  const unsigned long long bits = static_cast<unsigned long long>(narrow);
  const Number back = is_signed ? static_cast<Number>(narrow) : static_cast<Number>(bits);
  if (!is_real && !(back < number) && !(number < back)) return tagged(is_signed ? 'd' : 'u', bits);
  value result = tagged(sizeof number <= 4 ? 'f' : 'g', 0);
  result.as.g = static_cast<double>(number);
  return result;
}
CHECKED_V2_INLINE value value_of(value unknown) { return unknown; }
template <class T, char (*)[!__is_class(T) && !__is_union(T)] = nullptr> CHECKED_V2_INLINE T pass(T it) { return it; }
template <class T, class = int T::*> CHECKED_V2_INLINE value pass(const T &) { return {0, {0}}; }
CHECKED_V2_INLINE int pass() { return 0; } /* For an empty list of values. */

/* These are named for the mode. They take the values in registers, so the caller needs no stack frame. */
#define CHECKED_V2_COLD \
  CHECKED_V2_ENDS CHECKED_V2_GNU(__attribute__((__cold__, __noinline__, __visibility__("hidden"))))
#if defined(CHECKED_V2_SMALL) && !defined(__CUDACC_RTC__)
template <class Error> CHECKED_V2_COLD void CHECKED_V2_FAILED(int line) { ::CHECKED_V2_FAILED(raise<Error>, line); }
#elif !defined(__CUDACC_RTC__)
template <class Error, class... T>
CHECKED_V2_COLD void CHECKED_V2_FAILED(const char *head, int line, const char *function, const char *claim, T... all) {
  ::CHECKED_V2_FAILED(raise<Error>, head, line, function, claim, v2_detail::value_of(all)...);
}
#endif
#if defined(__CUDACC__) || defined(__HIP__)
/* Each pass parses the other side's functions too. On the device this only traps. */
namespace anywhere {
template <class Error, class... Arguments>
#ifndef CHECKED_OBSERVE
[[noreturn]]
#endif
CHECKED_V2_INLINE void CHECKED_V2_FAILED(Arguments... arguments) {
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
  static_cast<void>(sizeof...(arguments)), CHECKED_V2_TRAP();
  __builtin_unreachable();
#else
  v2_detail::CHECKED_V2_FAILED<Error>(arguments...);
#endif
}
} /* namespace anywhere */
#define CHECKED_V2_ENTRY ::checked::v2_detail::anywhere::CHECKED_V2_FAILED
#else
#define CHECKED_V2_ENTRY ::checked::v2_detail::CHECKED_V2_FAILED
#endif
#undef CHECKED_V2_PASS
#define CHECKED_V2_PASS(v) , ::checked::v2_detail::pass(v)
#define CHECKED_V2_FAIL(kind, claim, names, values) \
  (CHECKED_V2_ENTRY<kind##_ERROR>(CHECKED_V2_SITE(kind, claim, names, values)))
/* Unlike __func__, this is legal outside a function, and one string serves all the instantiations of a kernel. */
#if defined(__GNUC__) || defined(__clang__) || defined(__CUDACC_RTC__) || _MSC_VER >= 1926
#undef CHECKED_V2_FUNCTION
#define CHECKED_V2_FUNCTION __builtin_FUNCTION()
#endif
#endif
} /* namespace v2_detail */
} /* namespace checked */
}
#define CHECKED_V2_MAKE(tuple) (CHECKED_V2_CALL(CHECKED_V2_IF_ONE(tuple, CHECKED_V2_PLAIN, CHECKED_V2_WITH), tuple))
#define CHECKED_V2_PLAIN(Type) Type()
#undef CHECKED_V2_THROW
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
#define CHECKED_V2_THROW(claim, error) CHECKED_V2_FAIL(CHECKED_V2_FATAL, claim, "", (^))
#elif !defined(CHECKED_V2_EXCEPTIONS)
#define CHECKED_V2_THROW(claim, error) (CHECKED_V2_FAIL(CHECKED_V2_FATAL, claim, "", (^)), CHECKED_V2_ABORT())
#elif defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
/* Clang's host pass refuses a throw in a __device__ function, but not in a lambda that it never emits. */
#define CHECKED_V2_THROW(claim, error) ([&] { throw error; }(), __builtin_unreachable())
#else
#define CHECKED_V2_THROW(claim, error) (throw error)
#endif
#endif

/* A header that has no other use for <stdexcept> defines CHECKED_ASSERT_ONLY before it includes this one. */
#if defined(CHECKED_V2_EXCEPTIONS) && !defined(CHECKED_ASSERT_ONLY) && !defined(CHECKED_INTERNAL_ERROR_DEFINED)
#define CHECKED_INTERNAL_ERROR_DEFINED
extern "C++" {
#include <stdexcept>
namespace checked {
/* A bug in the library. The class must never change: one handler catches it from every copy of the runtime. */
class CHECKED_V2_GNU(__attribute__((__visibility__("default")))) internal_error : public ::std::logic_error {
public:
  explicit internal_error(const char *text) : ::std::logic_error(text) {}
  explicit internal_error(const ::std::string &text) : ::std::logic_error(text) {}
};
} /* namespace checked */
}
#endif
#undef CHECKED_ASSERT_ONLY
