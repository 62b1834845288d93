// Where the reporter meets the CUDA API.
#ifndef CHECKED_V2_CALLS_H
#define CHECKED_V2_CALLS_H

#include "reporter.h"

#include <cstdio>
#include <cstdlib>

// An older copy of checked.h may have come first, so this takes nothing from it.
#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
#define CHECKED_V2_CAN_THROW true
#else
#define CHECKED_V2_CAN_THROW false
#endif
#ifdef __FILE_NAME__
#define CHECKED_V2_FILE __FILE_NAME__
#else
#define CHECKED_V2_FILE __FILE__
#endif

namespace checked {
namespace v2_detail {

/// The errors after which every CUDA call fails.
inline bool loses_context(cudaError_t error) {
  const cudaError_t sticky[] = {cudaErrorAssert, cudaErrorLaunchFailure, cudaErrorLaunchTimeout,
      cudaErrorIllegalAddress, cudaErrorIllegalInstruction, cudaErrorMisalignedAddress, cudaErrorInvalidAddressSpace,
      cudaErrorInvalidPc, cudaErrorHardwareStackError, cudaErrorECCUncorrectable};
  return ::std::count(::std::begin(sticky), ::std::end(sticky), error) != 0;
}

[[noreturn]] inline void print_and_abort(const char *text) {
  ::std::fprintf(stderr, "%s\n", text);
  ::std::fflush(nullptr);
  ::std::abort();
}

template <bool Throw, class Error> [[noreturn]] void give_up(const Error &error) {
#if CHECKED_V2_CAN_THROW
  if (Throw) throw error;
#endif
  print_and_abort(error.what());
}

template <bool Throw> void check_cuda(cudaError_t error, const char *call, const char *file, unsigned line) {
  const bool lost = loses_context(error);
  decoded failure;
  if ((lost || error == cudaSuccess) && reporter::instance().take(lost, failure))
    give_up<Throw>(v2::device_error(describe(failure), failure.facts, lost));
  if (error == cudaSuccess) return;
  // It is reported now; a later cudaGetLastError() must not find it again.
  static_cast<void>(cudaGetLastError());
  give_up<Throw>(v2::cuda_error(::std::string(file) + ":" + ::std::to_string(line) + ": " + call +
          " failed: " + cudaGetErrorString(error) + " (" + cudaGetErrorName(error) + ")",
      error, lost));
}

/// A static object's destructor may run after the CUDA runtime's own.
inline void assert_cuda(cudaError_t error, const char *call, const char *file, unsigned line) {
  if (error != cudaSuccess && error != cudaErrorCudartUnloading) check_cuda<false>(error, call, file, line);
}

/// Checks the runtime's own CUDA calls, leaving recoverable failures pending.
inline void require(cudaError_t error, const char *call, const char *file, unsigned line) {
  if (error != cudaSuccess) check_cuda<CHECKED_V2_CAN_THROW>(error, call, file, line);
}
#define CHECKED_V2_REQUIRE(call) ::checked::v2_detail::require(call, #call, CHECKED_V2_FILE, __LINE__)

inline void abort_on_unheard_failure() {
  decoded failure;
  if (reporter::instance().find_unheard(failure)) print_and_abort(("unhandled at exit: " + describe(failure)).c_str());
}

inline int current_device() {
  int device = 0;
  CHECKED_V2_REQUIRE(cudaGetDevice(&device));
  return device;
}

/// Maps the current device's mailbox, and returns its address on the device.
inline mailbox *map_mailbox() {
  static ::std::mutex mutex;
  const ::std::lock_guard<::std::mutex> held(mutex);
  static const int registered = ::std::atexit(abort_on_unheard_failure);
  static_cast<void>(registered);

  // The memory is ours, not CUDA's, so it outlives the context.
  const int device = current_device();
  mailbox &box = reporter::instance().mailbox_of(device);
  void *mapped = nullptr;
  if (cudaHostGetDevicePointer(&mapped, &box, 0) != cudaSuccess) {
    static_cast<void>(cudaGetLastError());
    CHECKED_V2_REQUIRE(cudaHostRegister(&box, sizeof box, cudaHostRegisterMapped));
    CHECKED_V2_REQUIRE(cudaHostGetDevicePointer(&mapped, &box, 0));
    reporter::instance().restart(device);
  }
  return static_cast<mailbox *>(mapped);
}

inline void CUDART_CB on_enter(void *label) { reporter::instance().enter(*static_cast<const scope *>(label)); }

inline void CUDART_CB on_leave(void *label) { reporter::instance().leave(*static_cast<const scope *>(label)); }

inline void CUDART_CB on_last_leave(void *label) {
  on_leave(label);
  delete static_cast<const scope *>(label);
}

inline bool is_capturing(cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  return cudaStreamIsCapturing(stream, &status) != cudaSuccess || status != cudaStreamCaptureStatusNone;
}

} // namespace v2_detail
} // namespace checked

#endif
