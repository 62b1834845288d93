// Opens and closes labels. On a stream each is a new stretch of its lane. In a graph it is a byte that two memset
// nodes set and clear, since every kind of graph allows those.
#ifndef CHECKED_V2_LABELS_H
#define CHECKED_V2_LABELS_H

#include "calls.h"

namespace checked {
namespace v2_detail {

struct label_link {
  const char *text;
  label_link *next;
  device_state *device;
  lane *on;                   ///< Null if the label does nothing.
  unsigned long long capture; ///< 0 outside a graph.
  unsigned slot;              ///< In a graph, its byte.
};

/// Joins the lane's labels that belong to the capture.
CHECKED_V2_HOST void join(char (&text)[spelt::room], const lane &of, unsigned long long capture) {
  *text = '\0';
  for (const label_link *each = of.labels; each; each = each->next)
    if (each->capture == capture) append(text, spelt::room, *text ? ", %s" : "%s", each->text);
}

CHECKED_V2_HOST void set_byte(const label_link &label, int byte) {
  const auto offset = reinterpret_cast<char *>(label.device->box.now.inside) - reinterpret_cast<char *>(label.device);
  static_cast<void>(cudaMemsetAsync(label.device->mapped + offset + label.slot, byte, 1, label.on->stream));
}

/// A graph may run at any time, so a byte keeps its text for ever. Returns `graph_labels` if none is left.
CHECKED_V2_HOST unsigned slot_for(device_state &device, const char *text) {
  unsigned slot = 0;
  while (slot < progress::graph_labels && device.graph_labels[slot] && strcmp(device.graph_labels[slot], text) != 0)
    ++slot;
  if (slot < progress::graph_labels && !device.graph_labels[slot])
    if (void *const copy = malloc(strlen(text) + 1))
      device.graph_labels[slot] = static_cast<char *>(memcpy(copy, text, strlen(text) + 1));
  return slot;
}

CHECKED_V2_HOST void open_label(label_link &label, cudaStream_t stream) {
  static_cast<void>(connect(label.device, nullptr, false));
  if (!label.device || !label.device->mapped || !label.device->write_value) return;
  label.capture = capture_of(stream);
  lock();
  label.on = lane_of(*label.device, stream);
  if (!label.on) return unlock();
  label_link **link = &label.on->labels;
  while (*link) link = &(*link)->next;
  *link = &label;
  char text[spelt::room];
  join(text, *label.on, label.capture);
  if (label.capture)
    label.slot = slot_for(*label.device, text);
  else
    cut(*label.on, text);
  const unsigned reached = label.on->last;
  unlock();
  if (!label.capture)
    announce(*label.device, *label.on, reached);
  else if (label.slot < progress::graph_labels)
    set_byte(label, 1);
}

/// A label whose end cannot go where its start went is forgotten, lest it name what comes after.
CHECKED_V2_HOST void close_label(label_link &label) {
  if (!label.on) return;
  device_state &device = *label.device;
  lane &mine = *label.on;
  const bool ends = is_mapped(&device) && capture_of(mine.stream) == label.capture &&
      (mine.stream != cudaStreamPerThread || mine.thread == this_thread());
  const bool has_byte = label.capture && label.slot < progress::graph_labels;
  lock();
  collect(device, !ends);
  label_link **link = &mine.labels;
  while (*link != &label) link = &(*link)->next;
  *link = label.next;
  char text[spelt::room];
  join(text, mine, 0);
  if (ends && !label.capture) cut(mine, text);
  if (!ends && has_byte && device.graph_labels[label.slot]) *device.graph_labels[label.slot] = '\0';
  if (!ends && !label.capture) {
    stretch &last = mine.stretches[mine.last % lane::history];
    free(last.labels);
    last.labels = nullptr;
  }
  const unsigned reached = mine.last;
  unlock();
  if (ends && !label.capture) announce(device, mine, reached);
  if (ends && has_byte) set_byte(label, 0);
}

} // namespace v2_detail
} // namespace checked

#endif
