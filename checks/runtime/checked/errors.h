// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The exceptions that checked_cuda.h throws.
#ifndef CHECKED_V2_ERRORS_H
#define CHECKED_V2_ERRORS_H

#include "mailbox.h"

#include <cuda_runtime_api.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace checked {
inline namespace v2 {

/// A CUDA call failed.
class CHECKED_V2_EXPORT cuda_error : public ::std::runtime_error {
public:
  cuda_error(const ::std::string &text, cudaError_t error, bool lost)
      : ::std::runtime_error(lost ? text +
                    "; the CUDA context is lost, so every later CUDA "
                    "call in this process will fail"
                                  : text),
        code_(error), context_lost_(lost) {}

  cudaError_t code() const noexcept { return code_; }
  bool context_lost() const noexcept { return context_lost_; }

private:
  cudaError_t code_;
  bool context_lost_;
};

/// The facts about a failed device check. A part that was not given is empty.
struct device_failure {
  ::std::string file;
  unsigned line = 0;
  ::std::string function;
  uint3 block = {0, 0, 0};
  uint3 thread = {0, 0, 0};
  ::std::string condition;   ///< As written.
  ::std::string thrown_type; ///< CHECKED_THROW's first argument, as written.
  ::std::string message;
  ::std::string values; ///< "i = 7, n = 3"
  ::std::string label;  ///< Nested labels are joined by ", ", rival ones by " or ".
};

/// A device check failed. Its code() is cudaErrorAssert.
class CHECKED_V2_EXPORT device_error : public cuda_error {
public:
  device_error(const ::std::string &text, const device_failure &facts, bool lost)
      : cuda_error(text, cudaErrorAssert, lost), failure_(::std::make_shared<device_failure>(facts)) {}

  const device_failure &failure() const noexcept { return *failure_; }

private:
  // Shared, so that copying the exception cannot throw.
  ::std::shared_ptr<const device_failure> failure_;
};

} // namespace v2
} // namespace checked

#endif
