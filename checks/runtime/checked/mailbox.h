/* The host memory through which a kernel reports a failure, and the list of modules that must be told where it is.
 * The host can still read that memory when the context is lost. */
#ifndef CHECKED_V2_MAILBOX_H
#define CHECKED_V2_MAILBOX_H

#ifndef __CUDACC_RTC__
#include <atomic>
#endif

/* One definition for the process, even under -fvisibility=hidden. */
#if defined(__GNUC__) && !defined(_WIN32)
#define CHECKED_V2_EXPORT __attribute__((__visibility__("default")))
#else
#define CHECKED_V2_EXPORT
#endif

namespace checked {
namespace v2_detail {

/* A record moves down this list; only the host moves it back to `vacant`. */
enum record_state : unsigned {
  vacant,
  claimed,  /* A thread is writing it. */
  written,  /* It is complete, and its kernel is still running. */
  released, /* Its kernel may have ended. Recoverable failures only. */
};

struct record {
  struct alignas(16) position {
    unsigned x, y, z, extra;
  };
  position block;  /* `extra` is the line. */
  position thread; /* `extra` is the record_state. */
  unsigned ticket; /* Orders the recoverable failures. */
  /* Three strings: the function, the file, and the claim with its arguments, `CLAIM, "MESSAGE", NAME = VALUE`. It
   * may be cut short anywhere. */
  char text[2012];
};

/* One for each device. */
struct mailbox {
  static constexpr unsigned capacity = 32;

  record fatal;
  record recoverable[capacity];
  unsigned fatal_taken; /* Elects one module's thread to write `fatal`. */
  unsigned tickets;     /* Recoverable failures so far. */
  unsigned collected;   /* How many of them the host has taken. */
  unsigned open_labels; /* Labels that this device's streams are inside. */
};

#ifndef __CUDACC_RTC__
/* Without -rdc each CUDA source file is a module with its own globals. Each holds one of these, so attach() can
 * reach them all. Joining the list makes no CUDA call. */
class CHECKED_V2_EXPORT module_entry {
public:
  /* Tells the module where the current device's mailbox is. */
  using binder = int (*)(mailbox *);

  explicit module_entry(binder bind) noexcept : bind_(bind) {
    const lock held;
    next_ = head();
    head() = this;
  }

  ~module_entry() {
    const lock held;
    module_entry **link = &head();
    while (*link != this) link = &(*link)->next_;
    *link = next_;
  }

  module_entry(const module_entry &) = delete;
  module_entry &operator=(const module_entry &) = delete;

  /* Returns the first cudaError_t that is not success. */
  static int bind_all(mailbox *box) {
    const lock held;
    int error = 0;
    for (module_entry *entry = head(); entry && !error; entry = entry->next_) error = entry->bind_(box);
    return error;
  }

private:
  /* Unlike a mutex, it is still usable while static objects are destroyed. */
  struct lock {
    static ::std::atomic<bool> &flag() {
      static ::std::atomic<bool> taken(false);
      return taken;
    }
    lock() {
      while (flag().exchange(true, ::std::memory_order_acquire)) {
      }
    }
    ~lock() { flag().store(false, ::std::memory_order_release); }
  };

  static module_entry *&head() {
    static module_entry *first;
    return first;
  }

  binder bind_;
  module_entry *next_;
};
#endif

} /* namespace v2_detail */
} /* namespace checked */

#endif
