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
// abort.
//
// Define one of these before checked.h to change a file's device checks:
//
//   CHECKED_DEVICE_RECOVERABLE  stop only the thread; the context lives on
//   CHECKED_SMALL               a bare trap, with no strings
#ifndef CHECKED_CHECKED_CUDA_H
#define CHECKED_CHECKED_CUDA_H

// NVRTC finds a header that it was given in memory only by its full name.
#ifndef __CUDACC_RTC__
#include "checked.h"
#elif __has_include("checked.h")
#include "checked.h"
#endif

// NVRTC compiles no host code.
#ifndef __CUDACC_RTC__

extern "C++" {
#include "calls.h"

/// Runs a cudaError_t expression once. Throws checked::device_error if
/// a device check has failed, else checked::cuda_error if the call did.
#define CHECKED_CUDA(...) \
  (::checked::v2_detail::check_cuda<CHECKED_V2_CAN_THROW>((__VA_ARGS__), #__VA_ARGS__, CHECKED_V2_FILE, __LINE__))

/// The same, but prints and aborts: for destructors and noexcept functions. It
/// leaves a recoverable failure for a caller that can throw it.
#define CHECKED_CUDA_ASSERT(...) \
  (::checked::v2_detail::assert_cuda((__VA_ARGS__), #__VA_ARGS__, CHECKED_V2_FILE, __LINE__))

namespace checked {
inline namespace v2 {

/// Connects the current device's checks to the host, in every CUDA source file
/// of the program and its loaded libraries. Call it again for another device,
/// and after dlopen or cudaDeviceReset.
inline void attach() {
  v2_detail::mailbox *const box = v2_detail::map_mailbox();
  CHECKED_V2_REQUIRE(static_cast<cudaError_t>(v2_detail::module_entry::bind_all(box)));
  // The copies may still be in flight, and other streams do not wait for them.
  CHECKED_V2_REQUIRE(cudaStreamSynchronize(nullptr));
}

/// The global to look up in a module that NVRTC compiled.
constexpr const char *module_symbol = "checked_v2_mailbox";

/// Connects a module that NVRTC compiled. `symbol` is the device address of its
/// module_symbol, from cudaLibraryGetGlobal or cuModuleGetGlobal.
inline void attach_module(void *symbol) {
  const void *const box = v2_detail::map_mailbox();
  CHECKED_V2_REQUIRE(cudaMemcpy(symbol, static_cast<const void *>(&box), sizeof box, cudaMemcpyHostToDevice));
  CHECKED_V2_REQUIRE(cudaStreamSynchronize(nullptr));
}

/// Waits for `stream`, then throws as CHECKED_CUDA does.
inline void synchronize(cudaStream_t stream = nullptr) {
  const cudaError_t error = cudaStreamSynchronize(stream);
  if (error == cudaSuccess) v2_detail::reporter::instance().stream_is_idle(stream);
  v2_detail::check_cuda<CHECKED_V2_CAN_THROW>(error, "cudaStreamSynchronize", CHECKED_V2_FILE, __LINE__);
}

/// Names the work that `stream` is given while this object lives. The exception
/// for a failure in that work carries the text, even if it is thrown later.
/// Before attach() it does nothing.
class label {
public:
  explicit label(::std::string text, cudaStream_t stream = nullptr) {
    const int device = v2_detail::current_device();
    if (!v2_detail::reporter::instance().is_attached(device)) return;
    in_graph_ = v2_detail::is_capturing(stream);
    ::std::unique_ptr<v2_detail::scope> entered(
        new v2_detail::scope{::std::move(text), stream, ::std::this_thread::get_id(), device});
    CHECKED_V2_REQUIRE(cudaLaunchHostFunc(stream, v2_detail::on_enter, entered.get()));
    scope_ = entered.release();
  }

  /// An error here is the stream's, and its next synchronisation reports it.
  ~label() {
    if (!scope_) return;
    // A graph may run its callbacks any number of times, so its scope is kept.
    const bool keep = in_graph_ || v2_detail::is_capturing(scope_->stream);
    static_cast<void>(
        cudaLaunchHostFunc(scope_->stream, keep ? v2_detail::on_leave : v2_detail::on_last_leave, scope_));
  }

  label(const label &) = delete;
  label &operator=(const label &) = delete;

private:
  v2_detail::scope *scope_ = nullptr; ///< on_last_leave frees it.
  bool in_graph_ = false;
};

} // namespace v2
} // namespace checked
}

#endif
#endif
