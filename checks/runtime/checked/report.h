/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * Private: the words of a report on the host, in the common subset of C and
 * C++. It allocates nothing.
 */
#ifndef CHECKED_V1_REPORT_H
#define CHECKED_V1_REPORT_H

#include "tagged.h"

#ifdef __cplusplus
#define CHECKED_V1_HOST inline
#else
#define CHECKED_V1_HOST static __inline
#endif

/* A line of text. What does not fit is dropped. */
struct checked_v1_line {
  unsigned size;
  char text[2044];
};

CHECKED_V1_HOST void checked_v1_put(struct checked_v1_line *line, char c) {
  if (line->size + 2 < sizeof line->text)
    line->text[line->size++] = c == '\n' || c == '\r' ? ' ' : c;
  line->text[line->size] = '\0';
}

/* Writes at most `limit` characters, so that one long part cannot crowd out
 * those after it. */
CHECKED_V1_HOST void checked_v1_put_some(struct checked_v1_line *line,
                                         const char *text, unsigned limit) {
  for (; *text && limit; --limit)
    checked_v1_put(line, *text++);
  for (limit = *text ? 3 : 0; limit; --limit)
    checked_v1_put(line, '.');
}

CHECKED_V1_HOST void checked_v1_put_text(struct checked_v1_line *line,
                                         const char *text) {
  checked_v1_put_some(line, text, 600);
}

CHECKED_V1_HOST void checked_v1_put_number(struct checked_v1_line *line,
                                           unsigned long long number,
                                           unsigned base) {
  unsigned first = line->size, last;
  do {
    checked_v1_put(line, "0123456789abcdef"[number % base]);
    number /= base;
  } while (number);
  for (last = line->size; first + 1 < last;) {
    const char c = line->text[first];
    line->text[first++] = line->text[--last];
    line->text[last] = c;
  }
}

#if defined(__GNUC__)
#define CHECKED_V1_SNPRINTF __builtin_snprintf
#else
#include <stdio.h>
#define CHECKED_V1_SNPRINTF snprintf
#endif

CHECKED_V1_HOST void checked_v1_put_real(struct checked_v1_line *line,
                                         double real, int digits) {
  char text[32];
  CHECKED_V1_SNPRINTF(text, sizeof text, "%.*g", digits, real);
  checked_v1_put_text(line, text);
}

CHECKED_V1_HOST void checked_v1_put_value(struct checked_v1_line *line,
                                          struct checked_v1_value value) {
  if (value.type == checked_v1_float || value.type == checked_v1_double) {
    checked_v1_put_real(line, value.as.real,
                        value.type == checked_v1_float ? 9 : 17);
  } else if (value.type == checked_v1_bool) {
    checked_v1_put_text(line, value.as.integer ? "true" : "false");
  } else if (value.type == checked_v1_string && !value.as.string) {
    checked_v1_put_text(line, "null");
  } else if (value.type == checked_v1_string) {
    checked_v1_put(line, '"');
    checked_v1_put_some(line, value.as.string, 80);
    checked_v1_put(line, '"');
  } else {
    const int negative =
        value.type == checked_v1_signed && value.as.integer >> 63;
    const int pointer = value.type == checked_v1_pointer;
    checked_v1_put_text(line, negative ? "-" : pointer ? "0x" : "");
    checked_v1_put_number(line,
                          negative ? 0 - value.as.integer : value.as.integer,
                          pointer ? 16 : 10);
  }
}

/* Steps over the character or the whole quoted literal at `source`. */
CHECKED_V1_HOST const char *checked_v1_skip(const char *source) {
  const char quote = *source++;
  /* An apostrophe may also be a digit separator. */
  if (quote != '"' &&
      !(quote == '\'' && (*source == '\\' || (*source && source[1] == '\''))))
    return source;
  for (; *source && *source != quote; ++source)
    source += *source == '\\' && source[1];
  return source + (*source != '\0');
}

/* Finds the comma or terminator that ends the macro argument at `source`. */
CHECKED_V1_HOST const char *checked_v1_argument_end(const char *source) {
  int depth = 0;
  for (; *source && (depth || *source != ','); source = checked_v1_skip(source))
    depth += (*source == '(') - (*source == ')');
  return source;
}

/* Writes what the string literals in [source, end) hold, with "..." for the
 * code between and after them. */
CHECKED_V1_HOST void checked_v1_put_literals(struct checked_v1_line *line,
                                             const char *source,
                                             const char *end) {
  int in_code = 0;
  while (source < end) {
    const char *const next = checked_v1_skip(source);
    if (*source == '"') {
      for (in_code = 0; ++source < next - 1;) {
        source += *source == '\\' && (source[1] == '"' || source[1] == '\\');
        checked_v1_put(line, *source);
      }
    } else if (*source != ' ' && !in_code) {
      checked_v1_put_text(line, "...");
      in_code = 1;
    }
    source = next;
  }
}

/* Where the parts of "CLAIM: MESSAGE (VALUES)" end in a line. */
struct checked_v1_parts {
  unsigned claim_end, message_end;
};

/* Writes "CLAIM: MESSAGE (VALUES)". `source` is the claim, a null character,
 * and the other arguments as written; `values` holds those arguments and then
 * checked_v1_end. Arguments with no values are shown by their literal text. */
CHECKED_V1_HOST struct checked_v1_parts
checked_v1_describe(struct checked_v1_line *line, const char *source,
                    const struct checked_v1_value *values) {
  struct checked_v1_parts parts;
  const char *end, *separator = " (";
  checked_v1_put_text(line, source);
  parts.claim_end = line->size;
  while (*source++) {
  }

  if (*source && values->type == checked_v1_end) {
    for (end = source; *end;)
      ++end;
    checked_v1_put_text(line, ": ");
    checked_v1_put_literals(line, source, end);
    source = end;
  } else if (*source == '"' && values->type == checked_v1_string) {
    checked_v1_put_text(line, ": ");
    checked_v1_put_text(line, values++->as.string);
    source = checked_v1_argument_end(source);
  }
  parts.message_end = line->size;

  for (; *source && values->type != checked_v1_end; separator = ", ") {
    while (*source == ',' || *source == ' ')
      ++source;
    checked_v1_put_text(line, separator);
    for (end = checked_v1_argument_end(source); source < end;)
      checked_v1_put(line, *source++);
    checked_v1_put_text(line, " = ");
    checked_v1_put_value(line, *values++);
  }
  if (line->size != parts.message_end)
    checked_v1_put(line, ')');
  return parts;
}

#endif
