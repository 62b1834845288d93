// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Brings a failed device check to the host as an exception. No kernel changes,
// and this header also compiles in a plain C++ file.
//
//   checked::attach();                        // once, before the launches
//   {
//     checked::label scope("while slicing a with 10", stream);
//     validate_tags<<<blocks, 256, 0, stream>>>(tags, n);
//     CHECKED_CUDA(cudaGetLastError());
//   }
//   checked::synchronize(stream);             // throws checked::device_error
//
// Without attach(), a failed check still prints its line, and these throw a
// checked::cuda_error for cudaErrorAssert. Without exceptions they print and
// abort. errors.h has the exceptions and their fields.
//
// Define one of these before checked.h to change a file's device checks:
//
//   CHECKED_DEVICE_RECOVERABLE   only the failing thread stops; the context
//   lives CHECKED_DEVICE_SMALL         a bare trap, with no strings
#ifndef CHECKED_CHECKED_CUDA_H
#define CHECKED_CHECKED_CUDA_H

#include "checked.h"

// NVRTC compiles no host code.
#ifndef __CUDACC_RTC__

extern "C++" {
#include "fail_cxx.h"
#include "reporter.h"

#include <cstdio>
#include <cstdlib>

/// Runs `call`, a cudaError_t expression, once. Throws checked::device_error if
/// a device check has failed, else checked::cuda_error if the call did.
#define CHECKED_CUDA(...)                                                      \
  (::checked::v1_detail::check_cuda<CHECKED_V1_CAN_THROW>(                     \
      (__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__))

/// The same, but prints and aborts: for destructors and noexcept functions. It
/// leaves a recoverable failure for a caller that can throw it.
#define CHECKED_CUDA_ASSERT(...)                                               \
  (::checked::v1_detail::assert_cuda((__VA_ARGS__), #__VA_ARGS__, __FILE__,    \
                                     __LINE__))

#ifdef CHECKED_V1_EXCEPTIONS
#define CHECKED_V1_CAN_THROW true
#else
#define CHECKED_V1_CAN_THROW false
#endif

namespace checked {
namespace v1_detail {

/// The errors after which every CUDA call fails.
inline bool loses_context(cudaError_t error) {
  const cudaError_t sticky[] = {cudaErrorAssert,
                                cudaErrorLaunchFailure,
                                cudaErrorLaunchTimeout,
                                cudaErrorIllegalAddress,
                                cudaErrorIllegalInstruction,
                                cudaErrorMisalignedAddress,
                                cudaErrorInvalidAddressSpace,
                                cudaErrorInvalidPc,
                                cudaErrorHardwareStackError,
                                cudaErrorECCUncorrectable};
  return ::std::count(::std::begin(sticky), ::std::end(sticky), error) != 0;
}

[[noreturn]] inline void print_and_abort(const char *text) {
  ::std::fprintf(stderr, "%s\n", text);
  ::std::fflush(nullptr);
  ::std::abort();
}

template <bool Throw, class Error>
[[noreturn]] void give_up(const Error &error) {
#ifdef CHECKED_V1_EXCEPTIONS
  if (Throw)
    throw error;
#endif
  print_and_abort(error.what());
}

template <bool Throw>
void check_cuda(cudaError_t error, const char *call, const char *file,
                unsigned line) {
  const bool lost = loses_context(error);
  decoded failure;
  if ((lost || error == cudaSuccess) &&
      reporter::instance().take(lost, failure))
    give_up<Throw>(v1::device_error(describe(failure), failure.facts, lost));
  if (error == cudaSuccess)
    return;
  // It is reported now; a later cudaGetLastError() must not find it again.
  static_cast<void>(cudaGetLastError());
  give_up<Throw>(v1::cuda_error(::std::string(file) + ":" +
                                    ::std::to_string(line) + ": " + call +
                                    " failed: " + cudaGetErrorString(error) +
                                    " (" + cudaGetErrorName(error) + ")",
                                error, lost));
}

/// A static object's destructor may run after the CUDA runtime's own.
inline void assert_cuda(cudaError_t error, const char *call, const char *file,
                        unsigned line) {
  if (error != cudaSuccess && error != cudaErrorCudartUnloading)
    check_cuda<false>(error, call, file, line);
}

/// Checks the runtime's own CUDA calls, leaving recoverable failures pending.
inline void require(cudaError_t error, const char *call, const char *file,
                    unsigned line) {
  if (error != cudaSuccess)
    check_cuda<CHECKED_V1_CAN_THROW>(error, call, file, line);
}
#define CHECKED_V1_REQUIRE(call)                                               \
  ::checked::v1_detail::require(call, #call, __FILE__, __LINE__)

inline void abort_on_unheard_failure() {
  decoded failure;
  if (reporter::instance().find_unheard(failure))
    print_and_abort(("unhandled at exit: " + describe(failure)).c_str());
}

inline int current_device() {
  int device = 0;
  CHECKED_V1_REQUIRE(cudaGetDevice(&device));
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
    CHECKED_V1_REQUIRE(
        cudaHostRegister(&box, sizeof box, cudaHostRegisterMapped));
    CHECKED_V1_REQUIRE(cudaHostGetDevicePointer(&mapped, &box, 0));
    reporter::instance().restart(device);
  }
  return static_cast<mailbox *>(mapped);
}

inline void CUDART_CB on_enter(void *label) {
  reporter::instance().enter(*static_cast<const scope *>(label));
}

inline void CUDART_CB on_leave(void *label) {
  reporter::instance().leave(*static_cast<const scope *>(label));
}

inline void CUDART_CB on_last_leave(void *label) {
  on_leave(label);
  delete static_cast<const scope *>(label);
}

inline bool is_capturing(cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  return cudaStreamIsCapturing(stream, &status) != cudaSuccess ||
         status != cudaStreamCaptureStatusNone;
}

} // namespace v1_detail

inline namespace v1 {

/// Connects the current device's checks to the host, in every CUDA source file
/// of the program and its loaded libraries. Call it again for another device,
/// and after dlopen or cudaDeviceReset.
inline void attach() {
  v1_detail::mailbox *const box = v1_detail::map_mailbox();
  CHECKED_V1_REQUIRE(
      static_cast<cudaError_t>(v1_detail::module_entry::bind_all(box)));
  // The copies may still be in flight, and other streams do not wait for them.
  CHECKED_V1_REQUIRE(cudaStreamSynchronize(nullptr));
}

/// The global to look up in a module that NVRTC compiled.
constexpr const char *module_symbol = "checked_v1_mailbox";

/// Connects a module that NVRTC compiled. `symbol` is the device address of its
/// module_symbol, from cudaLibraryGetGlobal or cuModuleGetGlobal.
inline void attach_module(void *symbol) {
  const void *const box = v1_detail::map_mailbox();
  CHECKED_V1_REQUIRE(cudaMemcpy(symbol, static_cast<const void *>(&box),
                                sizeof box, cudaMemcpyHostToDevice));
  CHECKED_V1_REQUIRE(cudaStreamSynchronize(nullptr));
}

/// Waits for `stream`, then throws as CHECKED_CUDA does.
inline void synchronize(cudaStream_t stream = nullptr) {
  const cudaError_t error = cudaStreamSynchronize(stream);
  if (error == cudaSuccess)
    v1_detail::reporter::instance().stream_is_idle(stream);
  v1_detail::check_cuda<CHECKED_V1_CAN_THROW>(error, "cudaStreamSynchronize",
                                              __FILE__, __LINE__);
}

/// Names the work that `stream` is given while this object lives. The exception
/// for a failure in that work carries the text, even if it is thrown later.
/// Before attach() it does nothing.
class label {
public:
  explicit label(::std::string text, cudaStream_t stream = nullptr) {
    const int device = v1_detail::current_device();
    if (!v1_detail::reporter::instance().is_attached(device))
      return;
    in_graph_ = v1_detail::is_capturing(stream);
    ::std::unique_ptr<v1_detail::scope> entered(new v1_detail::scope{
        ::std::move(text), stream, ::std::this_thread::get_id(), device});
    CHECKED_V1_REQUIRE(
        cudaLaunchHostFunc(stream, v1_detail::on_enter, entered.get()));
    scope_ = entered.release();
  }

  /// An error here is the stream's, and its next synchronisation reports it.
  ~label() {
    if (!scope_)
      return;
    // A graph may run its callbacks any number of times, so its scope is kept.
    const bool keep = in_graph_ || v1_detail::is_capturing(scope_->stream);
    static_cast<void>(cudaLaunchHostFunc(
        scope_->stream, keep ? v1_detail::on_leave : v1_detail::on_last_leave,
        scope_));
  }

  label(const label &) = delete;
  label &operator=(const label &) = delete;

private:
  v1_detail::scope *scope_ = nullptr; ///< on_last_leave frees it.
  bool in_graph_ = false;
};

} // namespace v1
} // namespace checked
}

#endif
#endif
