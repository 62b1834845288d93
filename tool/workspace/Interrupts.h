// Ctrl-C and its like end the program between two writes, never within one.
#pragma once

#include <functional>
#include <mutex>
#include <shared_mutex>

namespace assert_tidy {

/// While one exists, on any thread, an interrupt waits.
class Uninterrupted {
public:
  Uninterrupted();

private:
  std::shared_lock<std::shared_mutex> Guard;
};

/// Sets what to tidy away before an interrupt ends the program.
void onInterrupt(std::function<void()> TidyUp);

} // namespace assert_tidy
