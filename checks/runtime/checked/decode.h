// Turns a record that a kernel wrote into facts, and into words.
#ifndef CHECKED_V2_DECODE_H
#define CHECKED_V2_DECODE_H

#include "errors.h"

#include <algorithm>
#include <iterator>

namespace checked {
namespace v2_detail {

struct decoded {
  ::std::string head;  ///< "internal NAME error, please report: ", or empty.
  ::std::string claim; ///< "expected i < n"
  v2::device_failure facts;
};

inline ::std::string after_prefix(const ::std::string &text, const ::std::string &prefix) {
  return text.compare(0, prefix.size(), prefix) ? ::std::string() : text.substr(prefix.size());
}

/// Steps over the character or the whole quoted literal at `source`.
inline const char *skip(const char *source) {
  const char quote = *source++;
  // An apostrophe may also be a digit separator.
  if (quote != '"' && !(quote == '\'' && (*source == '\\' || (*source && source[1] == '\'')))) return source;
  for (; *source && *source != quote; ++source) source += *source == '\\' && source[1];
  return source + (*source != '\0');
}

/// Finds the comma or terminator that ends the macro argument at `source`.
inline const char *argument_end(const char *source) {
  for (int depth = 0; *source && (depth || *source != ','); source = skip(source))
    depth += (*source == '(') - (*source == ')');
  return source;
}

inline const char *next_argument(const char *end) { return end + (*end == ',') + (*end == ',' && end[1] == ' '); }

/// What the string literals in [source, end) hold, with "..." for the code between and after them.
inline ::std::string literals(const char *source, const char *end) {
  ::std::string text;
  for (bool in_code = false; source < end;) {
    const char *const next = skip(source);
    if (*source == '"') {
      for (in_code = false; ++source < next - 1; text += *source)
        source += *source == '\\' && (source[1] == '"' || source[1] == '\\');
    } else if (*source != ' ' && !in_code) {
      text += "...";
      in_code = true;
    }
    source = next;
  }
  return text;
}

inline decoded decode(const record &source) {
  const char *at = ::std::begin(source.text);
  const auto next_string = [&]() -> ::std::string {
    const char *const start = at, *const end = ::std::find(start, ::std::end(source.text), '\0');
    at = end + (end != ::std::end(source.text));
    return ::std::string(start, end);
  };

  decoded result;
  v2::device_failure &facts = result.facts;
  facts.line = source.block.extra;
  facts.block = uint3{source.block.x, source.block.y, source.block.z};
  facts.thread = uint3{source.thread.x, source.thread.y, source.thread.z};
  facts.function = next_string();
  facts.file = next_string();
  const ::std::string head_end = "please report: ";
  const auto head_at = facts.file.find(head_end);
  if (head_at != ::std::string::npos) {
    result.head = facts.file.substr(0, head_at + head_end.size());
    facts.file.erase(0, result.head.size());
  }

  const ::std::string arguments = next_string();
  const char *rest = argument_end(arguments.c_str());
  result.claim.assign(arguments.c_str(), rest);
  facts.condition = after_prefix(result.claim, "expected ");
  facts.thrown_type = after_prefix(result.claim, "threw ");
  rest = next_argument(rest);

  const char *message_end = rest;
  if (!facts.thrown_type.empty())
    message_end = arguments.c_str() + arguments.size();
  else if (*rest == '"')
    message_end = argument_end(rest);
  facts.message = literals(rest, message_end);
  facts.values = next_argument(message_end);
  return result;
}

inline ::std::string coordinates(uint3 index) {
  return "[" + ::std::to_string(index.x) + "," + ::std::to_string(index.y) + "," + ::std::to_string(index.z) + "]";
}

/// "MESSAGE in compiled CUDA code (FUNCTION) LABEL: CLAIM (VALUES) at PLACE".
/// With no message, the claim stands first.
inline ::std::string describe(const decoded &failure) {
  const v2::device_failure &facts = failure.facts;
  const ::std::string claim = failure.claim + (facts.values.empty() ? "" : " (" + facts.values + ")");
  return failure.head + (facts.message.empty() ? claim : facts.message) + " in compiled CUDA code (" + facts.function +
      ")" + (facts.label.empty() ? "" : " " + facts.label) + (facts.message.empty() ? "" : ": " + claim) + " at " +
      facts.file + ":" + ::std::to_string(facts.line) + ", block " + coordinates(facts.block) + ", thread " +
      coordinates(facts.thread);
}

} // namespace v2_detail
} // namespace checked

#endif
