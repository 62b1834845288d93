/* The host memory through which a kernel reports a failure, and the list of modules that must be told where it is.
 * The host can still read that memory when the context is lost. */
#ifndef CHECKED_V2_MAILBOX_H
#define CHECKED_V2_MAILBOX_H

#ifndef __CUDACC_RTC__
#include <atomic>
#endif

/* An exported name has one definition in the process. A hidden one has its own in each shared library, which may
 * have its own copy of CUDA's runtime too. */
#if defined(__GNUC__) && !defined(_WIN32)
#define CHECKED_V2_EXPORT __attribute__((__visibility__("default")))
#define CHECKED_V2_HIDDEN __attribute__((__visibility__("hidden")))
#define CHECKED_V2_PASTED inline __attribute__((__always_inline__))
#else
#define CHECKED_V2_EXPORT
#define CHECKED_V2_HIDDEN
#define CHECKED_V2_PASTED inline
#endif
/* nvcc leaves host code unoptimised by default, and every file gets a copy. So the host's side has few functions,
 * calls no inline code of the standard library, and asks to be small. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__OPTIMIZE__)
#define CHECKED_V2_TIGHT inline __attribute__((__optimize__("Os")))
#else
#define CHECKED_V2_TIGHT inline
#endif
#define CHECKED_V2_HOST CHECKED_V2_HIDDEN CHECKED_V2_TIGHT

/* Tells most launches apart, in 16 bits. */
#define CHECKED_V2_SHAPE(grid, block) (((grid).x * 33u + (block).x) << 16)

namespace checked {
namespace v2_detail {

struct alignas(16) quad {
  unsigned x, y, z, extra;
};

/* How far the streams have come. They write it themselves. */
struct progress {
  static constexpr unsigned lanes = 64, graph_labels = 256;

  unsigned reached[lanes];
  unsigned char inside[graph_labels];
};

struct record {
  quad block;  /* `extra` is the line. */
  quad thread; /* `extra` is the launch's shape, plus 1 to say that the record is whole. */
  /* One for each string of the site: the bits in `x` and `y`, and printf's letter in `z`. */
  quad values[12];
  /* Each string of the site, followed by its value if that is a string. It may be cut short anywhere. */
  char text[2048];
  progress seen; /* For a recoverable failure only. */
};

/* One for each device. */
struct mailbox {
  static constexpr unsigned capacity = 32;

  /* What CHECKED_TRAP leaves: the bits in `x` and `y`, the site in `z`, and in `extra` the launch's shape and one or
   * two letters. A capital stands for 32 bits. */
  quad trap[8];
  record fatal;
  record recoverable[capacity];
  unsigned fatal_taken, trap_taken;
  unsigned tickets;   /* Recoverable failures so far. */
  unsigned collected; /* How many of them the host has taken. */
  progress now;
};

#ifndef __CUDACC_RTC__
/* Without -rdc each CUDA source file is a module with its own globals. Each lists one of these, so that attach() can
 * reach them all, and so does each CHECKED_TRAP, for its text. Joining the list makes no CUDA call. */
struct listing {
  /* Tells the module where the current device's mailbox is, and returns a cudaError_t. */
  int (*bind)(mailbox *, void *stream);
  const char *text;
  unsigned id; /* A site's, or for a module whether it is recoverable. */
  listing *next;
};

struct device_state;

/* Never destroyed, and unlike a mutex its locks are still usable while static objects are. */
struct shared_state {
  ::std::atomic_flag busy, attaching;
  listing *listings;
  unsigned changes, unloads;
  device_state *devices;
};

template <class = void> struct CHECKED_V2_EXPORT process {
  static shared_state state;
};
template <class T> shared_state process<T>::state;

CHECKED_V2_PASTED void lock(::std::atomic_flag &flag = process<>::state.busy) {
  while (flag.test_and_set(::std::memory_order_acquire)) {
  }
}

CHECKED_V2_PASTED void unlock(::std::atomic_flag &flag = process<>::state.busy) {
  flag.clear(::std::memory_order_release);
}

class CHECKED_V2_HIDDEN enlisted {
public:
  CHECKED_V2_PASTED explicit enlisted(listing entry) noexcept : entry_(entry) {
    lock();
    entry_.next = process<>::state.listings;
    process<>::state.listings = &entry_;
    ++process<>::state.changes;
    unlock();
  }

  CHECKED_V2_TIGHT ~enlisted() {
    lock();
    listing **link = &process<>::state.listings;
    while (*link != &entry_) link = &(*link)->next;
    *link = entry_.next;
    ++process<>::state.unloads;
    unlock();
  }

  enlisted(const enlisted &) = delete;
  enlisted &operator=(const enlisted &) = delete;

private:
  listing entry_;
};
#endif

} /* namespace v2_detail */
} /* namespace checked */

#endif
