// Turns what a kernel wrote into words.
#ifndef CHECKED_V2_DECODE_H
#define CHECKED_V2_DECODE_H

#include "errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

namespace checked {
namespace v2_detail {

#ifdef __GNUC__
#define CHECKED_V2_FORMAT __attribute__((__format__(__printf__, 3, 4)))
#else
#define CHECKED_V2_FORMAT
#endif

/// Appends to a string that has `room` bytes.
CHECKED_V2_FORMAT CHECKED_V2_HOST void append(char *to, unsigned room, const char *format, ...) {
  const size_t size = strlen(to);
  va_list values;
  va_start(values, format);
  vsnprintf(to + size, room - size, format, values);
  va_end(values);
}
#define CHECKED_V2_ADD(facts, name, ...) append((facts).part[spelt::name], spelt::room, __VA_ARGS__)

/// What the string literals in `source` hold, with "..." for the code between and after them.
CHECKED_V2_PASTED void add_message(spelt &to, const char *source) {
  for (bool quoted = false, in_code = false; *source; ++source) {
    if (*source == '"') {
      quoted = !quoted;
      in_code = false;
    } else if (quoted || (*source != ' ' && !in_code)) {
      source += *source == '\\' && (source[1] == '"' || source[1] == '\\');
      CHECKED_V2_ADD(to, message, "%.*s", quoted ? 1 : 3, quoted ? source : "...");
      in_code = !quoted;
    }
  }
}

/// `text` is null unless the value is a string that has been copied.
CHECKED_V2_PASTED void add_value(spelt &to, const char *name, quad raw, const char *text) {
  unsigned long long bits = raw.x | static_cast<unsigned long long>(raw.y) << 32;
  double real = 0;
  float single = 0;
  memcpy(&real, &bits, sizeof real);
  memcpy(&single, &raw.x, sizeof single);
  const unsigned letter = raw.z | 0x20;
  if (raw.z == 'D' && raw.x >> 31) bits |= ~0ull << 32;
  CHECKED_V2_ADD(to, values, *to.part[spelt::values] ? ", %s = " : "%s = ", name);
  if (letter == 'f' || letter == 'g')
    CHECKED_V2_ADD(to, values, "%.*g", letter == 'f' ? 9 : 17, raw.z == 'F' ? static_cast<double>(single) : real);
  else if (text || letter == 'b' || letter == '?')
    CHECKED_V2_ADD(to, values, "%s", text ? text : letter == '?' ? "?" : bits ? "true" : "false");
  else
    CHECKED_V2_ADD(to, values, letter == 'd' ? "%lld" : letter == 'u' ? "%llu" : "0x%llx", bits);
}

/// `at` is the site's strings. In a record, each string value follows its name.
CHECKED_V2_PASTED void decode(spelt &to, const char *at, const char *end, const quad *values, bool is_record) {
  for (unsigned i = 0, next = 0; at < end && *at; ++i) {
    const char *const name = at, *text = nullptr;
    at += strlen(at) + 1;
    const bool has_value = is_record || (i > 1 && *name != '"');
    const quad raw = has_value ? values[next++] : quad{0, 0, 0, 0};
    if (is_record && raw.z == 's') {
      text = at < end ? at : "";
      at += strlen(text) + 1;
    }
    const char *message = nullptr;
    if (i == 0) {
      const char *const head = strstr(name, "please report: "), *const file = head ? head + 15 : name;
      CHECKED_V2_ADD(to, head, "%.*s", static_cast<int>(file - name), name);
      CHECKED_V2_ADD(to, file, "%s", file);
      CHECKED_V2_ADD(to, function, "%s", text ? text : "");
    } else if (i == 1) {
      // The claim goes on with a throw's arguments, or in a record with the message.
      const bool threw = *name == 't', repeats = is_record && at < end && *at == '"';
      const int size = static_cast<int>(threw ? strcspn(name, ",") : strlen(name) - (repeats ? strlen(at) + 2 : 0));
      CHECKED_V2_ADD(to, claim, "%.*s", size, name);
      if (threw || *name == 'e')
        append(to.part[threw ? spelt::thrown_type : spelt::condition], spelt::room, "%s",
            to.part[spelt::claim] + (threw ? 6 : 9));
      message = threw && name[size] ? name + size + 1 : nullptr;
    } else if (*name == '"' && i == 2) {
      message = name;
    } else {
      add_value(to, name, raw, text);
    }
    if (message) add_message(to, message);
  }
}

/// Finds the text of the CHECKED_TRAP that has failed, and gives each value a quad as a record has it. The state
/// must be locked.
CHECKED_V2_PASTED const char *unpack_trap(spelt &to, const quad *trap, quad *values) {
  const bool narrow = !(trap->extra & 0x20);
  for (unsigned i = 0; i < 8; ++i)
    values[i] = narrow ? quad{i ? trap->y : trap->x, 0, trap->extra >> (i ? 8 : 0) & 0xff, 0}
                       : quad{trap[i].x, trap[i].y, trap[i].z == trap->z ? trap[i].extra & 0xff : '?', 0};
  to.block.extra = trap->z & 0xffff;
  for (const listing *site = process<>::state.listings; site; site = site->next)
    if (site->text && site->id == trap->z) {
      memcpy(&to.block.extra, site->text, sizeof(unsigned));
      return site->text + 8;
    }
  return "?\0a CHECKED_TRAP failed\0";
}

/// "MESSAGE in compiled CUDA code (FUNCTION) LABEL: CLAIM (VALUES) at PLACE, in KERNEL launched at PLACE". With no
/// message, the claim stands first.
CHECKED_V2_PASTED void describe(char *to, unsigned room, const spelt &facts) {
  const auto &part = facts.part;
  const bool has_message = *part[spelt::message];
  char claim[2 * spelt::room] = "";
  append(claim, sizeof claim, *part[spelt::values] ? "%s (%s)" : "%s%s", part[spelt::claim], part[spelt::values]);
  append(to, room, *part[spelt::function] ? "%s%s in compiled CUDA code (%s)" : "%s%s in compiled CUDA code%s",
      part[spelt::head], has_message ? part[spelt::message] : claim, part[spelt::function]);
  append(to, room, "%s%s%s%s at %s:%u", *part[spelt::label] ? " " : "", part[spelt::label], has_message ? ": " : "",
      has_message ? claim : "", part[spelt::file], facts.block.extra);
  if (facts.thread.extra & 1)
    append(to, room, ", block [%u,%u,%u], thread [%u,%u,%u]", facts.block.x, facts.block.y, facts.block.z,
        facts.thread.x, facts.thread.y, facts.thread.z);
  if (*part[spelt::kernel]) append(to, room, ", in %s launched at %s", part[spelt::kernel], part[spelt::launch]);
}

} // namespace v2_detail
} // namespace checked

#endif
