// The host's bookkeeping. It collects records from the mailboxes,
// matches them to labels, and decides which thread hears of each. It makes no
// CUDA call, since stream callbacks run it.
#ifndef CHECKED_V2_REPORTER_H
#define CHECKED_V2_REPORTER_H

#include "decode.h"

#include <cstring>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

namespace checked {
namespace v2_detail {

/// What a checked::label knows about itself.
struct scope {
  ::std::string text;
  cudaStream_t stream;
  ::std::thread::id owner;
  int device;

  /// The owner counts because one handle names each thread's default stream.
  bool is_on(cudaStream_t other, ::std::thread::id thread) const { return stream == other && owner == thread; }
};

class CHECKED_V2_EXPORT reporter {
public:
  /// Never destroyed: kernels and callbacks may outlive static objects.
  static reporter &instance() {
    static reporter *const only = new reporter;
    return *only;
  }

  /// The mailbox has its pages to itself, since CUDA pins whole pages.
  mailbox &mailbox_of(int device) {
    const guard held(mutex_);
    device_state &state = devices_[device];
    if (!state.box) {
      const ::std::size_t page = 1 << 16;
      ::std::size_t space = sizeof(mailbox) + 2 * page;
      state.storage.resize(space);
      void *start = state.storage.data();
      state.box = new (::std::align(page, sizeof(mailbox), start, space)) mailbox();
    }
    return *state.box;
  }

  /// The device has a new context: what the last one left half done is void.
  void restart(int device) {
    const guard held(mutex_);
    collect();
    failures_.remove_if([&](const failure &entry) { return entry.device == device && entry.held; });
    device_state &state = devices_.at(device);
    state.open.clear();
    ::std::memset(state.box, 0, sizeof(mailbox));
  }

  bool is_attached(int device) {
    const guard held(mutex_);
    return devices_.count(device) != 0;
  }

  /// The label's stream has reached its start.
  void enter(const scope &label) {
    const guard held(mutex_);
    collect();
    device_state &state = devices_.at(label.device);
    state.open.push_back(&label);
    store(state.box->open_labels, state.open.size());
  }

  /// The label's stream has reached its end.
  void leave(const scope &label) {
    const guard held(mutex_);
    collect();
    acquit([&](const suspect &other) { return other.identity == &label; });
    device_state &state = devices_.at(label.device);
    const auto found = ::std::find(state.open.begin(), state.open.end(), &label);
    if (found != state.open.end()) state.open.erase(found);
    store(state.box->open_labels, state.open.size());
  }

  /// The calling thread has seen `stream` finish its work.
  void stream_is_idle(cudaStream_t stream) {
    const guard held(mutex_);
    collect();
    acquit([&](const suspect &other) { return other.label.is_on(stream, ::std::this_thread::get_id()); });
  }

  /// Finds the earliest failure that the calling thread should hear of, and
  /// counts the later ones as heard. A failure is for the first thread that
  /// asks and for the owners of its labels; a fatal one is for all, for ever.
  bool take(bool context_lost, decoded &earliest) {
    const guard held(mutex_);
    collect();
    bool found = false;
    for (failure &entry : failures_) {
      if (entry.held ? !context_lost : !entry.tell(::std::this_thread::get_id())) continue;
      if (!found) earliest = entry.with_label();
      found = true;
    }
    failures_.remove_if([](const failure &entry) { return entry.heard && entry.awaiting.empty(); });
    return found;
  }

  /// Finds the earliest recoverable failure that no thread has heard of.
  bool find_unheard(decoded &earliest) {
    const guard held(mutex_);
    collect();
    for (const failure &entry : failures_)
      if (!entry.held && !entry.heard) {
        earliest = entry.with_label();
        return true;
      }
    return false;
  }

private:
  using guard = ::std::lock_guard<::std::mutex>;

  struct device_state {
    ::std::vector<char> storage;
    mailbox *box = nullptr;
    ::std::vector<const scope *> open; ///< Outermost first.
  };

  struct suspect {
    const scope *identity;
    scope label;
  };

  struct failure {
    decoded report;
    int device;
    record *held;                    ///< Its record, until the kernel lets go. A fatal one never does.
    ::std::vector<suspect> suspects; ///< Labels that the launch may be inside.
    ::std::set<::std::thread::id> awaiting;
    bool heard;

    /// Returns whether this is news for `thread`.
    bool tell(::std::thread::id thread) {
      const bool news = awaiting.erase(thread) != 0 || !heard;
      heard = true;
      return news;
    }

    decoded with_label() const {
      ::std::vector<scope> chains;
      for (const suspect &next : suspects) {
        const auto outer = ::std::find_if(chains.begin(), chains.end(),
            [&](const scope &chain) { return chain.is_on(next.label.stream, next.label.owner); });
        if (outer == chains.end())
          chains.push_back(next.label);
        else
          outer->text += ", " + next.label.text;
      }
      decoded result = report;
      for (const scope &chain : chains) result.facts.label += (&chain == chains.data() ? "" : " or ") + chain.text;
      return result;
    }
  };

  static unsigned load(const volatile unsigned &word) {
    const unsigned content = word;
    ::std::atomic_thread_fence(::std::memory_order_acquire);
    return content;
  }

  static void store(volatile unsigned &word, ::std::size_t content) {
    ::std::atomic_thread_fence(::std::memory_order_release);
    word = static_cast<unsigned>(content);
  }

  /// A stream that makes progress while a failed kernel is held is not the
  /// stream of that kernel.
  template <class Predicate> void acquit(Predicate is_innocent) {
    for (failure &entry : failures_)
      if (entry.held)
        entry.suspects.erase(
            ::std::remove_if(entry.suspects.begin(), entry.suspects.end(), is_innocent), entry.suspects.end());
  }

  /// Runs before each change to the open labels, so a new record sees the
  /// labels that were open when it was written.
  void collect() {
    for (auto &device : devices_)
      for (record *source : unseen_records(*device.second.box)) {
        failure entry{decode(*source), device.first, source, {}, {}, false};
        for (const scope *label : device.second.open) entry.suspects.push_back(suspect{label, *label});
        failures_.push_back(::std::move(entry));
      }
    for (failure &entry : failures_)
      if (entry.held && load(entry.held->thread.extra) == released) vacate(entry);
  }

  /// Earliest first.
  ::std::vector<record *> unseen_records(mailbox &box) const {
    ::std::vector<record *> unseen;
    const auto consider = [&](record &source) {
      if (load(source.thread.extra) >= written &&
          ::std::none_of(
              failures_.begin(), failures_.end(), [&](const failure &entry) { return entry.held == &source; }))
        unseen.push_back(&source);
    };
    for (record &source : box.recoverable) consider(source);
    // By age, since tickets wrap around.
    const unsigned now = load(box.tickets);
    ::std::sort(unseen.begin(), unseen.end(),
        [&](const record *a, const record *b) { return now - a->ticket > now - b->ticket; });
    consider(box.fatal);
    return unseen;
  }

  void vacate(failure &entry) {
    for (const suspect &next : entry.suspects) entry.awaiting.insert(next.label.owner);
    mailbox &box = *devices_.at(entry.device).box;
    store(entry.held->thread.extra, vacant);
    store(box.collected, box.collected + 1);
    entry.held = nullptr;
  }

  ::std::mutex mutex_;
  ::std::map<int, device_state> devices_;
  ::std::list<failure> failures_; ///< Earliest first.
};

} // namespace v2_detail
} // namespace checked

#endif
