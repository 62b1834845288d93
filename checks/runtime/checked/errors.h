// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The exceptions that checked_cuda.h throws.
#ifndef CHECKED_V2_ERRORS_H
#define CHECKED_V2_ERRORS_H

#include "mailbox.h"

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

namespace checked {
namespace v2_detail {

/// A failure in words. The parts before `head` are those of device_failure, in its order.
struct spelt {
  enum { file, function, condition, thrown_type, message, values, label, kernel, launch, head, claim, parts };
  static constexpr unsigned room = 1024;

  char part[parts][room];
  quad block, thread;
};

} // namespace v2_detail

inline namespace v2 {

/// A CUDA call failed.
class CHECKED_V2_EXPORT cuda_error : public ::std::runtime_error {
public:
  CHECKED_V2_PASTED cuda_error(const char *text, cudaError_t error, bool lost)
      : ::std::runtime_error(text), code_(error), context_lost_(lost) {}

  cudaError_t code() const noexcept { return code_; }
  bool context_lost() const noexcept { return context_lost_; }

private:
  cudaError_t code_;
  bool context_lost_;
};

/// The facts about a failed device check. A part that is not known is empty.
struct device_failure {
  ::std::string file;
  ::std::string function;
  ::std::string condition;   ///< As written.
  ::std::string thrown_type; ///< CHECKED_THROW's first argument, as written.
  ::std::string message;
  ::std::string values; ///< "i = 7, n = 3"
  ::std::string label;  ///< Nested labels are joined by ", ".
  ::std::string kernel; ///< As CHECKED_LAUNCH names it. Rivals are joined by " or ".
  ::std::string launch; ///< "file:line" of each of those.
  unsigned line = 0;
  uint3 block = {0, 0, 0};
  uint3 thread = {0, 0, 0};
};

/// A device check failed. Its code() is cudaErrorAssert.
class CHECKED_V2_EXPORT device_error : public cuda_error {
public:
  CHECKED_V2_PASTED device_error(const char *text, const v2_detail::spelt &facts, bool lost)
      : cuda_error(text, cudaErrorAssert, lost) {
    ::std::string *const parts[] = {&failure_.file, &failure_.function, &failure_.condition, &failure_.thrown_type,
        &failure_.message, &failure_.values, &failure_.label, &failure_.kernel, &failure_.launch};
    for (int i = 0; i < v2_detail::spelt::head; ++i) parts[i]->assign(facts.part[i]);
    failure_.line = facts.block.extra;
    failure_.block = uint3{facts.block.x, facts.block.y, facts.block.z};
    failure_.thread = uint3{facts.thread.x, facts.thread.y, facts.thread.z};
  }

  const device_failure &failure() const noexcept { return failure_; }

private:
  device_failure failure_;
};

} // namespace v2
} // namespace checked

#endif
