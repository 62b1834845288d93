/* The failure path in device code. One thread is elected to write a record; then the kernel, or in recoverable mode
 * the thread, stops.
 *
 * Without -rdc, ptxas copies every function that a kernel calls into that kernel, with a symbol that repeats the
 * kernel's name. So there are few functions here, and they are written for size. They also keep few values alive:
 * they count towards the kernel's registers, and past 32 occupancy falls. */
#ifndef CHECKED_V2_DEVICE_H
#define CHECKED_V2_DEVICE_H

#include "device_text.h"
#include "mailbox.h"

/* Stands in a site's text where a value goes. */
#define CHECKED_V2_HOLE "\1"

#if defined(__NVCC__) && !defined(__CUDACC_RTC__)
/* What assert calls. NVRTC and Clang declare it themselves. */
extern "C" __device__ void __assertfail(const void *, const void *, unsigned, const void *, size_t);
#endif

/* This module's copy of the mailbox's address; null until attach(). */
#ifdef __CUDACC_RTC__
extern "C" {
__attribute__((weak)) __device__ ::checked::v2_detail::mailbox *checked_v2_mailbox;
}
#else
static __device__ ::checked::v2_detail::mailbox *checked_v2_mailbox;
#endif

namespace checked {
namespace v2_detail {

#ifndef __CUDACC_RTC__
static int bind_this_module(mailbox *box) {
  const cudaError_t error = cudaMemcpyToSymbol(checked_v2_mailbox, static_cast<void *>(&box), sizeof(void *));
  if (error != cudaErrorNoKernelImageForDevice) return error;
  /* No kernel of this module can run on the device, so none can fail there. */
  cudaGetLastError();
  return cudaSuccess;
}

static const module_entry this_module(bind_this_module);
#endif

#ifdef __CUDA_ARCH__

/* Reads what the host may be changing. */
__device__ __forceinline__ unsigned peek(const volatile unsigned &word) { return word; }

__device__ __forceinline__ void sleep_a_millisecond() {
#if __CUDA_ARCH__ >= 700
  __nanosleep(1000000);
#else
  for (const long long start = clock64(); clock64() - start < 1000000;) {
  }
#endif
}

[[noreturn]] __device__ __forceinline__ void stop_thread() {
  asm volatile("exit;");
  __builtin_unreachable();
}

/* Keeps a failed thread, and whatever waits for it, from going on while another thread reports. Before Volta a
 * waiting thread could starve the reporter in its own warp. */
[[noreturn]] __device__ __forceinline__ void await_the_end() {
#if __CUDA_ARCH__ >= 700
  for (;;) sleep_a_millisecond();
#else
  stop_thread();
#endif
}

/* Elects the thread that reports a fatal failure; no other returns. */
__device__ __forceinline__ record *claim_fatal(mailbox *box) {
  static unsigned taken;
  static record unattached;
  /* The first election is in device memory, to keep a million losers off the bus. */
  if (atomicExch(&taken, 1)) await_the_end();
  if (box && atomicExch(&box->fatal_taken, 1)) await_the_end();
  return box ? &box->fatal : &unattached;
}

/* Elects one thread of each launch; the others stop. So does the winner when the mailbox is full, since the host
 * then has an earlier failure to throw. */
__device__ __forceinline__ record *claim_recoverable(mailbox *box) {
  /* A graph's replays may share a grid number, hence `collected` in the key. */
  static unsigned long long last_key[32];
  unsigned long long grid;
  asm("mov.u64 %0, %%gridid;" : "=l"(grid));
  const unsigned long long key = ~(grid << 24 ^ peek(box->collected));
  if (atomicExch(&last_key[grid % 32], key) == key) stop_thread();
  const unsigned ticket = atomicAdd(&box->tickets, 1);
  record *const out = &box->recoverable[ticket % mailbox::capacity];
  if (atomicCAS(&out->thread.extra, vacant, claimed) != vacant) stop_thread();
  out->ticket = ticket;
  return out;
}

/* Writes the record's three strings. `site` is a null character, the file, another, and the claim with a hole for
 * each of `values`. Returns where the file starts in the high half, and where the claim does in the low. */
__device__ __forceinline__ unsigned write_text(
    record *out, const char *function, const char *site, const value *values) {
  char digits[spelling_size];
  char *const end = digits + sizeof digits - 1;
  *end = '\0';
  const char *text = function, *resume = site;
#pragma unroll 1
  for (unsigned size = 0, starts = 0;;) {
    const char c = *text++;
    if (c == *CHECKED_V2_HOLE && !resume) {
      resume = text;
      const value shown = *values++;
      text = shown.type == 's' ? shown.as.s : prepend_integer(end, shown.as.u, shown.type == 'd');
    } else if (!c && resume) {
      text = resume;
      resume = nullptr;
    } else {
      out->text[size] = c;
      size += size < sizeof out->text - 1;
      if (!c && starts >> 16) return starts;
      starts = c ? starts : starts << 16 | size;
    }
  }
}

/* The caller must then stop its thread. */
template <bool Recoverable>
CHECKED_V2_OUTLINED void report(
    mailbox *box, const char *site, const char *function, unsigned line, const value *values) {
  record *const out = Recoverable && box ? claim_recoverable(box) : claim_fatal(box);
  out->block = record::position{blockIdx.x, blockIdx.y, blockIdx.z, line};
  const unsigned starts = write_text(out, function, site, values);
  __threadfence_system();
  out->thread = record::position{threadIdx.x, threadIdx.y, threadIdx.z, written};

  /* A kernel cannot learn its stream. Holding this one lets the other streams leave their labels, and the labels
   * that remain are this launch's. */
  const mailbox *const host = checked_v2_mailbox;
#pragma unroll 1
  for (int left = 50; left && host && peek(host->open_labels); --left) sleep_a_millisecond();

  if (Recoverable && host)
    atomicExch(&out->thread.extra, released);
  else
    __assertfail(out->text + (starts & 0xffff), out->text + (starts >> 16), out->block.extra, out->text, 1);
}

/* Keeps the array out of the kernel's own frame, where each site would add one. */
template <bool Recoverable, class... Values>
CHECKED_V2_OUTLINED void report_values(
    mailbox *box, const char *site, const char *function, unsigned line, Values... arguments) {
  char spellings[1 + sizeof...(Values) * spelling_size];
  char *end = spellings;
  const value values[] = {integer_or_string(v2_detail::value_of(arguments), end += spelling_size)...};
  report<Recoverable>(box, site, function, line, values);
}

template <bool Recoverable>
__device__ __forceinline__ void report_values(mailbox *box, const char *site, const char *function, unsigned line) {
  report<Recoverable>(box, site, function, line, nullptr);
}

#endif

} /* namespace v2_detail */
} /* namespace checked */

#endif
