/* The failure path in device code. One thread is elected to write a record; then the kernel, or in recoverable mode
 * the thread, stops. The host spells the values, as it does printf's.
 *
 * Without -rdc, ptxas copies every function that a kernel calls into that kernel, with a symbol that repeats the
 * kernel's name. So there are few functions here, and they are written for size. They also keep few values alive:
 * they count towards the kernel's registers, and past 32 occupancy falls. */
#ifndef CHECKED_V2_DEVICE_H
#define CHECKED_V2_DEVICE_H

#include "mailbox.h"

/* Static, because under -rdc ptxas fits only a file's own functions into the registers that a kernel's
 * __launch_bounds__ allow. */
#define CHECKED_V2_OUTLINED static __device__ __noinline__ inline
/* There a function is not copied into each kernel, and a large one takes registers freely. */
#ifdef __CUDACC_RDC__
#define CHECKED_V2_STEP CHECKED_V2_OUTLINED
#else
#define CHECKED_V2_STEP static __device__ __forceinline__
#endif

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
static CHECKED_V2_TIGHT int bind_this_module(mailbox *box, void *stream) {
  const cudaError_t error = ::cudaMemcpyToSymbolAsync(static_cast<const void *>(&checked_v2_mailbox),
      static_cast<void *>(&box), sizeof(void *), 0, cudaMemcpyHostToDevice, static_cast<cudaStream_t>(stream));
  if (error != cudaSuccess) cudaGetLastError();
  /* No kernel of such a module can run on the device, so none can fail there. */
  return error == cudaErrorNoKernelImageForDevice ? cudaSuccess : error;
}

#ifdef CHECKED_DEVICE_RECOVERABLE
static const enlisted this_module(listing{bind_this_module, nullptr, 1, nullptr});
#else
static const enlisted this_module(listing{bind_this_module, nullptr, 0, nullptr});
#endif
#endif

#ifdef __CUDA_ARCH__

/* Reads what the host, or a stream, may be changing. */
__device__ __forceinline__ unsigned peek(const volatile unsigned &word) { return word; }

[[noreturn]] __device__ __forceinline__ void stop_thread() {
  asm volatile("exit;");
  __builtin_unreachable();
}

/* Keeps a failed thread, and whatever waits for it, from going on while another thread reports: for a second at
 * most. Before Volta a waiting thread could starve the reporter in its own warp. */
[[noreturn]] __device__ __forceinline__ void await_the_end() {
#if __CUDA_ARCH__ >= 700
#pragma unroll 1
  for (int left = 500; left; --left) __nanosleep(1000000);
  __trap();
#endif
  stop_thread();
}

/* Elects the thread that reports a fatal failure; no other returns. */
__device__ __forceinline__ record *claim_fatal(mailbox *box) {
  static unsigned taken;
  static record unattached;
  /* The first election is in device memory, to keep a million losers off the bus. */
  if (atomicExch(&taken, 1) || (box && atomicExch(&box->fatal_taken, 1))) await_the_end();
  return box ? &box->fatal : &unattached;
}

/* Elects one thread of each launch; the others stop. So does the winner when the mailbox is full, since the host
 * then has an earlier failure to throw. */
__device__ __forceinline__ record *claim_recoverable(mailbox *box) {
  /* A graph's replays may share a grid number, hence `collected` in the key. */
  static unsigned long long last_key[32];
  unsigned long long grid;
  asm("mov.u64 %0, %%gridid;" : "=l"(grid));
  const unsigned collected = peek(box->collected);
  const unsigned long long key = ~(grid << 24 ^ collected);
  if (atomicExch(&last_key[grid % 32], key) == key) stop_thread();
  unsigned ticket = collected;
#pragma unroll 1
  while (atomicCAS(&box->tickets, ticket, ticket + 1) != ticket)
    if (++ticket - collected == mailbox::capacity) stop_thread();
  /* This kernel's own stream stands still meanwhile. */
  record *const out = &box->recoverable[ticket % mailbox::capacity];
#pragma unroll 1
  for (unsigned i = 0; i < sizeof(progress) / 4; ++i)
    reinterpret_cast<unsigned *>(&out->seen)[i] = peek(reinterpret_cast<unsigned *>(&box->now)[i]);
  return out;
}

/* A value, and printf's letter for it followed by the format of its line. */
struct printable {
  const char *format;
  unsigned long long bits;
  const char *name;
};

__device__ __forceinline__ const char *text_of(const printable &shown) {
  return reinterpret_cast<const char *>(shown.bits); /* NOLINT(performance-no-int-to-ptr): it was a pointer */
}

/* Stands for a message, which is part of the site's text already. */
struct in_text {};

__device__ __forceinline__ printable printable_of(in_text) { return {"-", 0, nullptr}; }

/* The type is known after inlining. */
template <class T> __device__ __forceinline__ printable printable_of(T argument) {
  const value shown = v2_detail::value_of(argument);
  const char *const text = shown.type == 'b' ? (shown.as.u ? "true" : "false")
      : shown.type != 's'                    ? "?"
      : shown.as.s                           ? shown.as.s
                                             : "null";
  return shown.type == 'd' ? printable{"d%s:%u: %s = %lld\n", shown.as.u, nullptr}
      : shown.type == 'u'  ? printable{"u%s:%u: %s = %llu\n", shown.as.u, nullptr}
      : shown.type == 'p'  ? printable{"p%s:%u: %s = 0x%llx\n", shown.as.u, nullptr}
      : shown.type == 'f'  ? printable{"f%s:%u: %s = %.9g\n", shown.as.u, nullptr}
      : shown.type == 'g'  ? printable{"g%s:%u: %s = %.17g\n", shown.as.u, nullptr}
                           : printable{"s%s:%u: %s = %.80s\n", reinterpret_cast<unsigned long long>(text), nullptr};
}

/* `site` is strings up to an empty one: the file, the claim, and the name of each value. `values` has the function
 * for the file, and the line for the claim. It gains the names. */
CHECKED_V2_STEP void write_text(record *out, const char *site, printable *values) {
#pragma unroll 1
  for (unsigned size = 0; *site; ++values) {
    const char *text = values->name = site, *then = *values->format == 's' ? text_of(*values) : nullptr;
#pragma unroll 1
    for (site = nullptr; text;) {
      const char c = *text++;
      out->text[size] = c;
      size += size < sizeof out->text - 1;
      if (!c) site = site ? site : text, text = then, then = nullptr;
    }
  }
}

CHECKED_V2_STEP void write_values(record *out, const printable *values) {
#pragma unroll 1
  for (unsigned i = 0; values[i].name; ++i)
    out->values[i] = quad{static_cast<unsigned>(values[i].bits), static_cast<unsigned>(values[i].bits >> 32),
        static_cast<unsigned>(*values[i].format), 0};
  out->block = quad{blockIdx.x, blockIdx.y, blockIdx.z, static_cast<unsigned>(values[1].bits)};
  __threadfence_system();
  out->thread = quad{threadIdx.x, threadIdx.y, threadIdx.z, CHECKED_V2_SHAPE(gridDim, blockDim) + 1};
  __threadfence_system();
}

/* All is read from memory again, since each value that lives across a call costs the kernel a register. */
[[noreturn]] CHECKED_V2_STEP void print_and_fail(const printable *values) {
#pragma unroll 1
  for (const printable *each = values + 2; each->name; ++each)
    printf(each->format + 1, values->name, static_cast<unsigned>(values[1].bits), each->name, each->bits);
  __assertfail(values[1].name, values->name, static_cast<unsigned>(values[1].bits), text_of(*values), 1);
  stop_thread();
}

/* The caller must then stop its thread. */
template <bool Recoverable> CHECKED_V2_OUTLINED void report(mailbox *box, const char *site, printable *values) {
  const bool goes_on = Recoverable && box;
  record *const out = goes_on ? claim_recoverable(box) : claim_fatal(box);
  write_text(out, site, values);
  write_values(out, values);
  if (!goes_on) print_and_fail(values);
}

/* Keeps the array out of the kernel's own frame, where each site would add one. */
template <bool Recoverable, class... Values>
CHECKED_V2_OUTLINED void report_values(
    mailbox *box, const char *site, const char *function, unsigned line, Values... arguments) {
  printable values[] = {{"s", reinterpret_cast<unsigned long long>(function), nullptr}, {"-", line, nullptr},
      v2_detail::printable_of(arguments)..., {nullptr, 0, nullptr}};
  report<Recoverable>(box, site, values);
}

#endif

} /* namespace v2_detail */
} /* namespace checked */

#endif
