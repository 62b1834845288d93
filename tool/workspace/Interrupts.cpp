#include "workspace/Interrupts.h"
#include <atomic>
#include <csignal>
#include <semaphore.h>
#include <thread>
#include <unistd.h>

namespace assert_tidy {
namespace {

/// Never destroyed, since its thread outlives main.
class Watcher {
public:
  static Watcher &get() {
    static auto *Instance = new Watcher;
    return *Instance;
  }

  std::shared_mutex Writing;
  std::function<void()> TidyUp;
  static inline std::atomic<int> Caught = 0;

private:
  Watcher() {
    sem_init(&Arrived, 0, 0);
    for (int Signal : {SIGINT, SIGTERM, SIGHUP})
      if (std::signal(Signal, note) == SIG_IGN)
        (void)std::signal(Signal, SIG_IGN);
    std::thread([this] {
      while (sem_wait(&Arrived))
        ;
      std::unique_lock Guard(Writing);
      if (TidyUp)
        TidyUp();
      (void)std::signal(Caught, SIG_DFL);
      (void)std::raise(Caught);
    }).detach();
  }

  static void note(int Signal) {
    Caught = Signal;
    sem_post(&Arrived);
  }

  static inline sem_t Arrived;
};

} // namespace

Uninterrupted::Uninterrupted() {
  // A stream of writers would otherwise keep the watcher waiting.
  while (Watcher::Caught)
    pause();
  Guard = std::shared_lock(Watcher::get().Writing);
}

void onInterrupt(std::function<void()> TidyUp) {
  std::unique_lock Guard(Watcher::get().Writing);
  Watcher::get().TidyUp = std::move(TidyUp);
}

} // namespace assert_tidy
