// Where the host's bookkeeping meets the CUDA API. Nothing here depends on a file's flags, but for what a template's
// argument says, so every copy of a function means the same.
#ifndef CHECKED_V2_CALLS_H
#define CHECKED_V2_CALLS_H

#include "lanes.h"

#include <stdint.h>

// An older copy of checked.h may have come first, so this takes nothing from it.
#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
#define CHECKED_V2_CAN_THROW 1
#else
#define CHECKED_V2_CAN_THROW 0
#endif
#ifdef __FILE_NAME__
#define CHECKED_V2_FILE __FILE_NAME__
#else
#define CHECKED_V2_FILE __FILE__
#endif
#define CHECKED_V2_DIGITS(line) #line
#define CHECKED_V2_PLACE_AT(line) CHECKED_V2_FILE ":" CHECKED_V2_DIGITS(line)
#define CHECKED_V2_HERE CHECKED_V2_PLACE_AT(__LINE__)

namespace checked {
namespace v2_detail {

/// The errors after which every CUDA call fails. Older toolkits have no names for some.
CHECKED_V2_PASTED bool loses_context(int error) {
  return error == 214 || error == 226 || error == 700 || error == 702 || error == 710 ||
      (error >= 714 && error <= 719) || error == 721 || error == 810 || error == 911;
}

/// Says what is wrong in `text`, or leaves it empty. Returns whether that is a failed check.
CHECKED_V2_HOST bool explain(
    cudaError_t error, const char *call, const char *place, spelt &facts, char *text, unsigned room) {
  const bool lost = loses_context(error), is_check = (lost || error == cudaSuccess) && take(lost, facts);
  *text = '\0';
  if (is_check) {
    describe(text, room, facts);
  } else if (error != cudaSuccess) {
    // It is reported now; a later cudaGetLastError() must not find it again.
    static_cast<void>(cudaGetLastError());
    append(text, room, "%s: %s failed: %s (%s)", place, call, cudaGetErrorString(error), cudaGetErrorName(error));
  }
  if (lost) append(text, room, "; the CUDA context is lost, so every later CUDA call in this process will fail");
  return is_check;
}

template <bool Throw> CHECKED_V2_HOST void check_cuda(cudaError_t error, const char *call, const char *place) {
  spelt facts;
  char text[4096];
  const bool is_check = explain(error, call, place, facts, text, sizeof text);
  if (!*text) return;
#if CHECKED_V2_CAN_THROW
  const bool lost = loses_context(error);
  if (Throw && is_check) throw v2::device_error(text, facts, lost);
  if (Throw) throw v2::cuda_error(text, error, lost);
#endif
  static_cast<void>(is_check);
  fprintf(stderr, "%s\n", text);
  fflush(nullptr);
  abort();
}

/// A static object's destructor may run after the CUDA runtime's own.
CHECKED_V2_HOST void assert_cuda(cudaError_t error, const char *call, const char *place) {
  if (error != cudaSuccess && error != cudaErrorCudartUnloading) check_cuda<false>(error, call, place);
}

/// A recoverable failure leaves no other trace, so its kernel is waited for. A fatal one whose error the program has
/// had is the program's business, unless only we can say what it was.
CHECKED_V2_HOST void report_at_exit() {
  for (device_state *device = process<>::state.devices; device; device = device->next) {
    const bool knows = loses_context(cudaPeekAtLastError());
    if (device->may_recover && cudaSetDevice(device->number) == cudaSuccess) static_cast<void>(cudaDeviceSynchronize());
    lock();
    collect(*device, true);
    const failure *first = device->failures;
    while (first && first->heard) first = first->next;
    const bool aborts = first && !(first->fatal && knows), tells = aborts || (first && !first->facts.thread.extra);
    unlock();
    spelt facts;
    char text[4096];
    if (tells && explain(first->fatal ? cudaErrorAssert : cudaSuccess, "", "", facts, text, sizeof text))
      fprintf(stderr, "unhandled at exit: %s\n", text);
    if (aborts) fflush(nullptr), abort();
  }
}

/// The current device's state, or null before attach().
CHECKED_V2_PASTED device_state *current_device(int &number) {
  if (cudaGetDevice(&number) != cudaSuccess) return nullptr;
  lock();
  device_state *device = process<>::state.devices;
  while (device && device->number != number) device = device->next;
  unlock();
  return device;
}

/// It is not after cudaDeviceReset.
CHECKED_V2_PASTED bool is_mapped(device_state *device) {
  void *mapped = nullptr;
  if (!device || !device->mapped) return false;
  if (cudaHostGetDevicePointer(&mapped, device, 0) == cudaSuccess) return true;
  if (!loses_context(cudaGetLastError())) device->mapped = nullptr, device->changes = 0;
  return false;
}

/// The memory is ours, not CUDA's, so it outlives the context.
CHECKED_V2_PASTED cudaError_t map_mailbox(device_state *&device, int number) {
  constexpr uintptr_t page = 1 << 16;
  char *const storage = device ? nullptr : static_cast<char *>(calloc(1, sizeof(device_state) + page));
  if (!device && !storage) return cudaErrorMemoryAllocation;
  lock();
  if (storage) {
    void *const aligned = storage + page - reinterpret_cast<uintptr_t>(storage) % page;
    device = static_cast<device_state *>(aligned);
    device->number = number;
    device->next = process<>::state.devices;
    process<>::state.devices = device;
  }
  // What the last context left half done is void.
  collect(*device, false);
  memset(&device->box, 0, sizeof(mailbox));
  for (unsigned i = 0; i < device->used_lanes; ++i) {
    cut(device->lanes[i], nullptr);
    device->box.now.reached[i] = device->lanes[i].last;
  }
  unlock();
  void *mapped = nullptr, *function = nullptr;
  cudaError_t error = cudaHostRegister(device, sizeof(mailbox), cudaHostRegisterMapped);
  if (error == cudaSuccess) error = cudaHostGetDevicePointer(&mapped, device, 0);
#if CUDART_VERSION >= 12050
  if (error == cudaSuccess)
    error = cudaGetDriverEntryPointByVersion("cuStreamWriteValue32", &function, 12000, cudaEnableLegacyStream, nullptr);
#else
  if (error == cudaSuccess) error = cudaGetDriverEntryPoint("cuStreamWriteValue32", &function, cudaEnableLegacyStream);
#endif
  memcpy(static_cast<void *>(&device->write_value), static_cast<void *>(&function), sizeof(void *));
  device->mapped = static_cast<char *>(mapped);
  return error;
}

/// Binds every module, and the one whose global is at `symbol` if that is not null. It touches no stream of the
/// program's, so it is safe while any of them is captured. If `insists`, it tries again where it has failed.
CHECKED_V2_HOST cudaError_t connect(device_state *&device, void *symbol, bool insists) {
  shared_state &state = process<>::state;
  int number = -1;
  device = current_device(number);
  const bool mapped = is_mapped(device);
  if (device && device->changes == state.changes + 1 && (mapped || !insists) && !symbol) return cudaSuccess;
  if (number < 0) return cudaGetDevice(&number);

  lock(state.attaching);
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  cudaStream_t stream = nullptr;
  static_cast<void>(cudaThreadExchangeStreamCaptureMode(&mode));
  device = current_device(number);
  int error = cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  if (!error && !is_mapped(device)) error = map_mailbox(device, number);
  lock();
  void *const address = error ? nullptr : device->mapped;
  mailbox *const box = static_cast<mailbox *>(address);
  for (const listing *each = state.listings; box && each; each = each->next) {
    const int own = each->bind ? each->bind(box, stream) : 0;
    error = error ? error : own;
    device->may_recover = device->may_recover || (each->bind ? each->id != 0 : (each->id & 0xffff) == 0);
  }
  const unsigned changes = state.changes;
  unlock();
  if (box && symbol && !error) {
    error = cudaMemcpyAsync(symbol, static_cast<const void *>(&box), sizeof(void *), cudaMemcpyHostToDevice, stream);
    device->may_recover = true;
  }
  if (stream) static_cast<void>(cudaStreamSynchronize(stream)), static_cast<void>(cudaStreamDestroy(stream));
  if (error) static_cast<void>(cudaGetLastError());
  static_cast<void>(cudaThreadExchangeStreamCaptureMode(&mode));
  if (device) device->changes = changes + 1;
  static bool hooked;
  if (!hooked) hooked = atexit(report_at_exit) == 0;
  unlock(state.attaching);
  return static_cast<cudaError_t>(error);
}

/// 0 unless the stream is being captured.
CHECKED_V2_PASTED unsigned long long capture_of(cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  unsigned long long id = ~0ull;
  // The legacy stream cannot be captured, and to ask is an error while another stream is.
  if (stream == cudaStreamLegacy) return 0;
  return cudaStreamGetCaptureInfo(stream, &status, &id) != cudaSuccess || status != cudaStreamCaptureStatusNone ? id
                                                                                                                : 0;
}

struct launch {
  dim3 grid, block;
  size_t shared;
  cudaStream_t stream;
  const char *site; ///< Null once it is done.
  cudaError_t earlier;
};

/// A launch goes ahead even if the checks cannot be connected.
CHECKED_V2_HOST launch begin_launch(const char *site, cudaStream_t default_stream, const dim3 &grid, const dim3 &block,
    size_t shared = 0, cudaStream_t stream = nullptr) {
  device_state *device = nullptr;
  static_cast<void>(connect(device, nullptr, false));
  const cudaStream_t named = stream ? stream : default_stream;
  if (device && device->mapped && device->write_value && !capture_of(named))
    note_launch(*device, named, site, CHECKED_V2_SHAPE(grid, block));
  return {grid, block, shared, stream, site, cudaPeekAtLastError()};
}

/// An error that was there before the launch belongs to another call, and stays for it.
template <bool Throw> CHECKED_V2_PASTED void end_launch(launch &done) {
  const char *const site = done.site;
  const cudaError_t error = cudaPeekAtLastError();
  done.site = nullptr;
  check_cuda<Throw>(
      error == done.earlier && !loses_context(error) ? cudaSuccess : error, site, site + strlen(site) + 1);
}

} // namespace v2_detail
} // namespace checked

#endif
