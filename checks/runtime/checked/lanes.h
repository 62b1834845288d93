// Which launch has failed, and under which labels? A kernel knows neither its name nor its stream, only the shape of
// its launch. So the host notes what each thread gives each stream: that is a lane. A lane is cut into stretches, in
// each of which the labels stay the same and no two launches have one shape. The stream writes down which stretch it
// has reached.
#ifndef CHECKED_V2_LANES_H
#define CHECKED_V2_LANES_H

#include "decode.h"

#include <errno.h>
#include <stdlib.h>

namespace checked {
namespace v2_detail {

struct stretch {
  static constexpr unsigned capacity = 6;

  char *labels; ///< Owned, or null.
  unsigned count, unloads;
  unsigned shape[capacity];
  const char *site[capacity]; ///< The kernel, a null character, and the place.
};

struct label_link;

struct lane {
  static constexpr unsigned history = 2048;

  cudaStream_t stream;
  const void *thread;
  label_link *labels; ///< The open ones, outermost first.
  unsigned last;
  stretch stretches[history];
};

struct failure {
  failure *next;
  bool fatal, heard;
  unsigned long long awaiting; ///< The lanes whose threads have yet to hear of it.
  spelt facts;
};

struct device_state {
  mailbox box; ///< First, since CUDA pins whole pages.
  device_state *next;
  int number;
  bool may_recover, has_fatal;
  unsigned changes; ///< How new the list of modules was when they were bound.
  char *mapped;     ///< The mailbox's address on the device, or null.
  int(CUDARTAPI *write_value)(cudaStream_t, unsigned long long, unsigned, unsigned);
  failure *failures; ///< Earliest first.
  char *graph_labels[progress::graph_labels];
  unsigned used_lanes;
  lane lanes[progress::lanes];
};

CHECKED_V2_PASTED const void *this_thread() { return &errno; }

/// Reads what the device may be changing.
CHECKED_V2_PASTED unsigned load(const volatile unsigned &word) {
  const unsigned content = word;
  ::std::atomic_thread_fence(::std::memory_order_acquire);
  return content;
}

/// The innermost label that a running graph is inside, or null if there is none or they are not one nest.
CHECKED_V2_PASTED const char *graph_label(const device_state &device, const progress &seen) {
  const char *longest = nullptr;
  for (unsigned i = 0; i < progress::graph_labels; ++i) {
    const char *const text = device.graph_labels[i];
    if (!seen.inside[i] || !text || !*text) continue;
    // An outer label took its place first.
    if (longest && strncmp(text, longest, strlen(longest)) != 0) return nullptr;
    longest = text;
  }
  return longest;
}

/// Names each launch of that shape that a stream may have been at, and the labels if those leave no doubt.
CHECKED_V2_PASTED void attribute(failure &to, const device_state &device, const progress &seen, unsigned shape) {
  const char *labels = nullptr;
  bool doubt = false, matched = false;
  for (unsigned i = 0; i < device.used_lanes; ++i) {
    const stretch &at = device.lanes[i].stretches[seen.reached[i] % lane::history];
    if (device.lanes[i].last - seen.reached[i] >= lane::history) continue;
    const char *site = nullptr;
    for (unsigned n = 0; n < at.count && at.unloads == process<>::state.unloads; ++n)
      site = at.shape[n] == shape ? at.site[n] : site;
    if (!site && (matched || !at.labels)) continue;
    if (site && !matched) labels = nullptr, doubt = false, to.awaiting = 0;
    const char *const own = at.labels ? at.labels : "";
    doubt = doubt || (labels && strcmp(labels, own) != 0);
    labels = own;
    to.awaiting |= static_cast<unsigned long long>(*own != '\0') << i;
    const char *const place = site ? site + strlen(site) + 1 : nullptr;
    const char *const known = site ? strstr(to.facts.part[spelt::launch], place) : nullptr;
    if (!site || (known && known[strlen(place)] <= ' ')) continue;
    CHECKED_V2_ADD(to.facts, kernel, matched ? " or %s" : "%s", site);
    CHECKED_V2_ADD(to.facts, launch, matched ? " or %s" : "%s", place);
    matched = true;
  }
  const char *const inner = matched ? nullptr : graph_label(device, seen);
  if (!doubt)
    CHECKED_V2_ADD(to.facts, label, labels && inner ? "%s, %s" : "%s%s", labels ? labels : "", inner ? inner : "");
}

/// Takes in what the device has reported. It runs before each change to a lane, so a failure is judged by the lanes as
/// they were. The state must be locked.
CHECKED_V2_HOST void collect(device_state &device, bool context_lost) {
  for (mailbox &box = device.box;;) {
    record *source = &box.recoverable[box.collected % mailbox::capacity];
    const bool fatal = !load(source->thread.extra);
    if (fatal) source = load(box.fatal.thread.extra) ? &box.fatal : nullptr;
    if (fatal && (device.has_fatal || !context_lost || !(source || load(box.trap->z)))) return;
    failure *const found = static_cast<failure *>(calloc(1, sizeof(failure)));
    if (!found) return;
    quad unpacked[8];
    const char *const text = source ? source->text : unpack_trap(found->facts, box.trap, unpacked);
    decode(found->facts, text, text + sizeof box.fatal.text - 1, source ? source->values : unpacked, source);
    if (source) found->facts.block = source->block, found->facts.thread = source->thread;
    attribute(*found, device, fatal ? box.now : source->seen, (source ? source->thread : *box.trap).extra >> 16 << 16);
    failure **link = &device.failures;
    while (*link) link = &(*link)->next;
    *link = found;
    found->fatal = device.has_fatal = fatal;
    if (fatal) return;
    memset(source, 0, sizeof *source);
    ::std::atomic_thread_fence(::std::memory_order_release);
    ++box.collected;
  }
}

/// Opens the lane's next stretch, with a copy of `labels`. The state must be locked.
CHECKED_V2_PASTED stretch &cut(lane &of, const char *labels) {
  stretch &next = of.stretches[++of.last % lane::history];
  free(next.labels);
  const size_t size = labels && *labels ? strlen(labels) + 1 : 0;
  next.labels = size ? static_cast<char *>(malloc(size)) : nullptr;
  if (next.labels) memcpy(next.labels, labels, size);
  next.count = 0;
  return next;
}

/// This thread's lane for the stream, or null if all are busy. The state must be locked.
CHECKED_V2_PASTED lane *lane_of(device_state &device, cudaStream_t stream) {
  collect(device, false);
  lane *spare = nullptr;
  for (unsigned i = 0; i < device.used_lanes; ++i) {
    lane &each = device.lanes[i];
    if (each.stream == stream && each.thread == this_thread()) return &each;
    if (!each.labels && load(device.box.now.reached[i]) == each.last) spare = &each;
  }
  if (device.used_lanes < progress::lanes) spare = &device.lanes[device.used_lanes++];
  if (spare) {
    spare->stream = stream;
    spare->thread = this_thread();
    spare->stretches[spare->last % lane::history].count = 0;
  }
  return spare;
}

/// Has the stream write that it has reached the stretch. That may block, so the state must not be locked.
CHECKED_V2_PASTED void announce(device_state &device, const lane &of, unsigned number) {
  const auto offset =
      reinterpret_cast<char *>(&device.box.now.reached[&of - device.lanes]) - reinterpret_cast<char *>(&device.box);
  device.write_value(of.stream, reinterpret_cast<unsigned long long>(device.mapped + offset), number, 0);
}

CHECKED_V2_PASTED void note_launch(device_state &device, cudaStream_t stream, const char *site, unsigned shape) {
  lock();
  lane *const mine = lane_of(device, stream);
  if (!mine) return unlock();
  stretch *now = &mine->stretches[mine->last % lane::history];
  if (now->unloads != process<>::state.unloads) now->count = 0;
  unsigned n = 0;
  while (n < now->count && now->shape[n] != shape) ++n;
  const bool ends = n == stretch::capacity || (n < now->count && now->site[n] != site);
  if (ends) now = &cut(*mine, now->labels), n = 0;
  now->shape[n] = shape;
  now->site[n] = site;
  now->count += n == now->count;
  now->unloads = process<>::state.unloads;
  const unsigned number = mine->last;
  unlock();
  if (ends) announce(device, *mine, number);
}

/// This thread has seen the stream finish its work, so none of that can fail any more.
CHECKED_V2_HOST void note_idle(cudaStream_t stream) {
  lock();
  for (device_state *device = process<>::state.devices; device; device = device->next) {
    collect(*device, false);
    for (unsigned i = 0; i < device->used_lanes; ++i) {
      lane &each = device->lanes[i];
      // The same handle names another stream on each device.
      if (each.stream == stream && each.thread == this_thread() &&
          (!process<>::state.devices->next || (stream != cudaStreamLegacy && stream != cudaStreamPerThread)))
        each.stretches[each.last % lane::history].count = 0;
    }
  }
  unlock();
}

/// Finds the earliest failure that this thread should hear of, and counts the later ones as heard. A recoverable
/// failure is for the first thread that asks and for those with labels on it; a fatal one is for all, for ever.
CHECKED_V2_PASTED bool take(bool context_lost, spelt &earliest) {
  bool found = false;
  lock();
  for (device_state *device = process<>::state.devices; device; device = device->next) {
    collect(*device, context_lost);
    for (failure **link = &device->failures, *each; (each = *link) != nullptr;) {
      const unsigned long long before = each->awaiting;
      for (unsigned i = 0; i < device->used_lanes; ++i)
        if (device->lanes[i].thread == this_thread()) each->awaiting &= ~(1ull << i);
      const bool news = each->fatal ? context_lost : !each->heard || each->awaiting != before;
      if (news && !found) memcpy(&earliest, &each->facts, sizeof earliest);
      found = found || news;
      each->heard = each->heard || news;
      if (each->fatal || each->awaiting) {
        link = &each->next;
      } else {
        *link = each->next;
        free(each);
      }
    }
  }
  unlock();
  return found;
}

} // namespace v2_detail
} // namespace checked

#endif
