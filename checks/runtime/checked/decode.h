// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Private: turns a record that a kernel wrote into facts, and into words.
#ifndef CHECKED_V1_DECODE_H
#define CHECKED_V1_DECODE_H

#include "errors.h"
#include "report.h"

#include <algorithm>
#include <iterator>

namespace checked {
namespace v1_detail {

struct decoded {
  ::std::string head;  ///< "internal NAME error, please report: ", or empty.
  ::std::string claim; ///< "expected i < n"
  v1::device_failure facts;
};

inline ::std::string after_prefix(const ::std::string &text,
                                  const ::std::string &prefix) {
  return text.compare(0, prefix.size(), prefix) ? ::std::string()
                                                : text.substr(prefix.size());
}

inline const char *next_argument(const char *end) {
  return end + (*end == ',') + (*end == ',' && end[1] == ' ');
}

inline decoded decode(const record &source) {
  const char *at = ::std::begin(source.text);
  const auto next_string = [&]() -> ::std::string {
    const char *const start = at, *const end = ::std::find(
                                      start, ::std::end(source.text), '\0');
    at = end + (end != ::std::end(source.text));
    return ::std::string(start, end);
  };

  decoded result;
  v1::device_failure &facts = result.facts;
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
  const char *rest = ::checked_v1_argument_end(arguments.c_str());
  result.claim.assign(arguments.c_str(), rest);
  facts.condition = after_prefix(result.claim, "expected ");
  facts.thrown_type = after_prefix(result.claim, "threw ");
  rest = next_argument(rest);

  const char *message_end = rest;
  if (!facts.thrown_type.empty())
    message_end = arguments.c_str() + arguments.size();
  else if (*rest == '"')
    message_end = ::checked_v1_argument_end(rest);
  checked_v1_line message;
  message.size = 0;
  ::checked_v1_put_literals(&message, rest, message_end);
  facts.message.assign(message.text, message.size);
  facts.values = next_argument(message_end);
  return result;
}

inline ::std::string coordinates(uint3 index) {
  return "[" + ::std::to_string(index.x) + "," + ::std::to_string(index.y) +
         "," + ::std::to_string(index.z) + "]";
}

/// "MESSAGE in compiled CUDA code (FUNCTION) LABEL: CLAIM (VALUES) at PLACE".
/// With no message, the claim stands first.
inline ::std::string describe(const decoded &failure) {
  const v1::device_failure &facts = failure.facts;
  const ::std::string claim =
      failure.claim + (facts.values.empty() ? "" : " (" + facts.values + ")");
  return failure.head + (facts.message.empty() ? claim : facts.message) +
         " in compiled CUDA code (" + facts.function + ")" +
         (facts.label.empty() ? "" : " " + facts.label) +
         (facts.message.empty() ? "" : ": " + claim) + " at " + facts.file +
         ":" + ::std::to_string(facts.line) + ", block " +
         coordinates(facts.block) + ", thread " + coordinates(facts.thread);
}

} // namespace v1_detail
} // namespace checked

#endif
