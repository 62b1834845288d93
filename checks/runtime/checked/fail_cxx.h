// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Private: the failure path in C++, and the choice between host and device.
#ifndef CHECKED_V1_FAIL_CXX_H
#define CHECKED_V1_FAIL_CXX_H

#include "arguments.h"
#include "value.h"

#ifndef __CUDACC_RTC__
#include "host.h"
#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
#define CHECKED_V1_EXCEPTIONS
#include <stdexcept>
#endif
#endif

#if defined(__CUDACC__) && !defined(CHECKED_DEVICE_SMALL)
#include "device.h"
#endif

#if defined(CHECKED_V1_EXCEPTIONS) && !defined(CHECKED_INTERNAL_ERROR_DEFINED)
#define CHECKED_INTERNAL_ERROR_DEFINED
namespace checked {
/// A bug in the library, not in its caller. The class has no version and must
/// never change: one handler catches it from every copy of the runtime.
class
#ifdef __GNUC__
    __attribute__((__visibility__("default")))
#endif
    internal_error : public ::std::logic_error {
public:
  using ::std::logic_error::logic_error;
};
} // namespace checked
#endif

namespace checked {
namespace v1_detail {

/// In place of an exception type: print and abort.
struct no_exception;

#ifndef __CUDACC_RTC__
#ifdef CHECKED_V1_EXCEPTIONS
template <class Error> [[noreturn]] void raise(checked_v1_line &line, Error *) {
  throw Error(line.text);
}
#endif

[[noreturn]] inline void raise(checked_v1_line &line, no_exception *) {
  ::checked_v1_abort(&line);
}

/// Takes everything in registers, so that the caller needs no stack frame.
template <class Error, class... Values>
#ifdef __GNUC__
__attribute__((__noinline__))
#endif
CHECKED_V1_COLD void fail_on_host(const char *file, unsigned number,
                                  const char *function, const char *source,
                                  Values... arguments) {
  const value values[] = {v1_detail::value_of(arguments)..., no_value()};
  checked_v1_line line;
  ::checked_v1_report(&line, file, number, function, source, values);
  v1_detail::raise(line, static_cast<Error *>(nullptr));
}
#endif

#if defined(__CUDACC__) && !defined(__CUDA_ARCH__)
/// CUDA's host pass parses device functions too, and they call this.
template <class Error, class... Arguments>
[[noreturn]] __host__ __device__ __forceinline__ void
fail_in_host_pass(Arguments... arguments) {
  v1_detail::fail_on_host<Error>(arguments...);
}
#endif

#ifdef __HIP__
/// CUDA code is often built for HIP too. There a device check only traps.
template <class Error, class... Arguments>
[[noreturn]] __attribute__((__host__, __device__)) void
fail_in_hip(Arguments... arguments) {
#ifdef __HIP_DEVICE_COMPILE__
  static_cast<void>(sizeof...(arguments));
  __builtin_trap();
#else
  v1_detail::fail_on_host<Error>(arguments...);
#endif
}
#endif

} // namespace v1_detail
} // namespace checked

#ifdef CHECKED_V1_EXCEPTIONS
#define CHECKED_V1_ARG_ERROR ::std::invalid_argument
#define CHECKED_V1_INTERNAL_ERROR ::checked::internal_error
#else
#define CHECKED_V1_ARG_ERROR ::checked::v1_detail::no_exception
#define CHECKED_V1_INTERNAL_ERROR ::checked::v1_detail::no_exception
#endif
#define CHECKED_V1_FATAL_ERROR ::checked::v1_detail::no_exception

// Unlike __func__, the built-in is legal outside a function, and one string
// serves all the instantiations of a kernel.
#if defined(__clang__) || defined(__GNUC__) ||                                 \
    (defined(_MSC_VER) && _MSC_VER >= 1926)
#define CHECKED_V1_FUNCTION __builtin_FUNCTION()
#else
#define CHECKED_V1_FUNCTION __func__
#endif

#define CHECKED_V1_PASS(v) , v

#if !defined(__CUDA_ARCH__) || defined(__HIP__)

#ifdef __HIP__
#define CHECKED_V1_ENTRY ::checked::v1_detail::fail_in_hip
#elif defined(__CUDACC__)
#define CHECKED_V1_ENTRY ::checked::v1_detail::fail_in_host_pass
#else
#define CHECKED_V1_ENTRY ::checked::v1_detail::fail_on_host
#endif
#define CHECKED_V1_FAIL_WITH(kind, arguments, pass)                            \
  (CHECKED_V1_ENTRY<kind##_ERROR>(                                             \
      kind##_HEAD __FILE__, static_cast<unsigned>(__LINE__),                   \
      CHECKED_V1_FUNCTION,                                                     \
      CHECKED_V1_TEXTS(CHECKED_V1_SOURCE, arguments)                           \
          CHECKED_V1_EACH(pass, pass, arguments)))
#define CHECKED_V1_FAIL(kind, arguments)                                       \
  CHECKED_V1_FAIL_WITH(kind, arguments, CHECKED_V1_PASS)

#if !defined(CHECKED_V1_EXCEPTIONS) || defined(__HIP_DEVICE_COMPILE__)
#define CHECKED_V1_THROW(error, arguments)                                     \
  CHECKED_V1_FAIL_WITH(CHECKED_V1_FATAL, arguments, CHECKED_V1_IGNORE)
#elif defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
// Clang's host pass refuses a throw in a __device__ function, but not in a
// lambda that it never emits.
#define CHECKED_V1_THROW(error, arguments)                                     \
  ([&] { throw CHECKED_V1_UNWRAP error; }(), __builtin_unreachable())
#else
#define CHECKED_V1_THROW(error, arguments) (throw CHECKED_V1_UNWRAP error)
#endif

#else
#include "fail_device.h"
#endif

#define CHECKED_V1_CHECK(kind, cond, arguments)                                \
  (static_cast<bool> cond ? void() : CHECKED_V1_FAIL(kind, arguments))

#endif
