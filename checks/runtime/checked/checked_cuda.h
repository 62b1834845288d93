// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Brings a failed device check to the host as an exception. No kernel changes,
// and this header also compiles in a plain C++ file.
//
//   checked::label scope("while slicing a with 10", stream);   // if you like
//   CHECKED_LAUNCH(validate_tags, blocks, 256, 0, stream)(tags, n);
//   checked::synchronize(stream);             // throws checked::device_error
//
// For kernels that are launched in other ways, call checked::attach() first.
// Without that, a failed check still prints its line, and these throw a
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
#include "labels.h"

// What depends on a file's flags is in namespaces that are named for them.
#if CHECKED_V2_CAN_THROW
#define CHECKED_V2_ON_ERROR throwing
#else
#define CHECKED_V2_ON_ERROR aborting
#endif
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define CHECKED_V2_STREAMS per_thread
#define CHECKED_V2_PER_THREAD true
#else
#define CHECKED_V2_STREAMS legacy
#define CHECKED_V2_PER_THREAD false
#endif
#define CHECKED_V2_DEFAULT_STREAM (CHECKED_V2_PER_THREAD ? cudaStreamPerThread : cudaStreamLegacy)

/// Runs a cudaError_t expression once. Throws checked::device_error if
/// a device check has failed, else checked::cuda_error if the call did.
#define CHECKED_CUDA(...) \
  (::checked::v2_detail::check_cuda<CHECKED_V2_CAN_THROW>((__VA_ARGS__), #__VA_ARGS__, CHECKED_V2_HERE))

/// The same, but prints and aborts: for destructors and noexcept functions. It
/// leaves a recoverable failure for a caller that can throw it.
#define CHECKED_CUDA_ASSERT(...) (::checked::v2_detail::assert_cuda((__VA_ARGS__), #__VA_ARGS__, CHECKED_V2_HERE))

/// `CHECKED_LAUNCH(k, grid, block)(a, b);` is the statement `k<<<grid, block>>>(a, b);`. It
/// attaches, throws as CHECKED_CUDA does, and names the launch in the exception of a check that
/// fails in it. A kernel whose name has a comma goes in parentheses.
#define CHECKED_LAUNCH(kernel, ...) \
  for (::checked::v2_detail::launch checked_v2_launch = \
           ::checked::v2_detail::begin_launch(#kernel "\0" CHECKED_V2_HERE, CHECKED_V2_DEFAULT_STREAM, __VA_ARGS__); \
      checked_v2_launch.site; ::checked::v2_detail::end_launch<CHECKED_V2_CAN_THROW>(checked_v2_launch)) \
  kernel<<<checked_v2_launch.grid, checked_v2_launch.block, checked_v2_launch.shared, checked_v2_launch.stream>>>

namespace checked {
inline namespace v2 {

/// The global to look up in a module that NVRTC compiled.
constexpr const char *module_symbol = "checked_v2_mailbox";

/// Names the work that this thread gives `stream` while the object lives. The
/// exception for a failure in that work carries the text, even if it is thrown
/// later. It attaches, as CHECKED_LAUNCH does.
class label {
public:
  template <bool PerThread = CHECKED_V2_PER_THREAD>
  CHECKED_V2_HIDDEN explicit label(::std::string text, cudaStream_t stream = nullptr)
      : text_(static_cast<::std::string &&>(text)), link_{text_.c_str(), nullptr, nullptr, nullptr, 0, 0} {
    v2_detail::open_label(link_, stream ? stream : PerThread ? cudaStreamPerThread : cudaStreamLegacy);
  }

  CHECKED_V2_HIDDEN ~label() { v2_detail::close_label(link_); }

  label(const label &) = delete;
  label &operator=(const label &) = delete;

private:
  ::std::string text_;
  v2_detail::label_link link_;
};

inline namespace CHECKED_V2_ON_ERROR {
inline namespace CHECKED_V2_STREAMS {

/// Connects a module that NVRTC compiled. `symbol` is the device address of its
/// module_symbol, from cudaLibraryGetGlobal or cuModuleGetGlobal.
CHECKED_V2_HIDDEN inline void attach_module(void *symbol) {
  v2_detail::device_state *device = nullptr;
  const cudaError_t error = v2_detail::connect(device, symbol, true);
  if (error != cudaSuccess) v2_detail::check_cuda<CHECKED_V2_CAN_THROW>(error, "checked::attach", CHECKED_V2_HERE);
}

/// Connects the current device's checks to the host, in every CUDA source file
/// of the program and its loaded libraries. Call it again for another device,
/// and after dlopen or cudaDeviceReset.
CHECKED_V2_HIDDEN inline void attach() { attach_module(nullptr); }

/// Waits for `stream`, then throws as CHECKED_CUDA does.
CHECKED_V2_HIDDEN inline void synchronize(cudaStream_t stream = nullptr) {
  const cudaError_t error = cudaStreamSynchronize(stream);
  if (error == cudaSuccess) v2_detail::note_idle(stream ? stream : CHECKED_V2_DEFAULT_STREAM);
  v2_detail::check_cuda<CHECKED_V2_CAN_THROW>(error, "cudaStreamSynchronize", CHECKED_V2_HERE);
}

} // namespace CHECKED_V2_STREAMS
} // namespace CHECKED_V2_ON_ERROR
} // namespace v2
} // namespace checked
}

#endif
#endif

// The copy of the first release, if that came first, has no such macro.
#ifndef CHECKED_LAUNCH
#define CHECKED_LAUNCH(kernel, ...) \
  for (bool checked_v2_once = true; checked_v2_once; checked_v2_once = false, CHECKED_CUDA(cudaGetLastError())) \
  kernel<<<__VA_ARGS__>>>
#endif
