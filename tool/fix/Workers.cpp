#include "fix/Workers.h"
#include "fix/Clang.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <atomic>
#include <condition_variable>

namespace assert_tidy {

static thread_local unsigned Number = 0;

Workers::Workers(unsigned Jobs)
    : Jobs(llvm::hardware_concurrency(Jobs).compute_thread_count()) {}

unsigned Workers::current() { return Number; }

static void showProgress(StringRef Activity, size_t Done, size_t Count,
                         bool OnTerminal) {
  constexpr size_t Width = 30;
  size_t Filled = Width * Done / Count;
  if (OnTerminal)
    llvm::errs() << "\r" << llvm::left_justify(Activity, 10)
                 << "[" + std::string(Filled, '#') +
                        std::string(Width - Filled, ' ') + "] " + Twine(Done) +
                        "/" + Twine(Count);
  else
    llvm::errs() << Activity + ": " + Twine(Done) + " of " + Twine(Count) +
                        "\n";
}

void Workers::run(StringRef Activity, size_t Count,
                  llvm::function_ref<void(size_t)> Work) const {
  using namespace std::chrono_literals;
  // Clang's parser recurses once for each arm of an else-if chain.
  constexpr unsigned StackSize = 64 << 20;
  if (!Count)
    return;
  std::atomic<size_t> Next = 0;
  size_t Done = 0;
  std::mutex Lock;
  std::condition_variable Finished;
  std::vector<llvm::thread> Threads;
  while (Threads.size() < std::min<size_t>(Count, Jobs))
    Threads.emplace_back(std::optional(StackSize), [&, Own = Threads.size()] {
      Number = Own;
      std::vector<char> SpareStack = prepareThread();
      for (size_t I = Next++; I < Count; I = Next++) {
        Work(I);
        if (std::lock_guard Guard(Lock); ++Done == Count)
          Finished.notify_one();
      }
    });

  bool OnTerminal = llvm::errs().is_displayed();
  std::unique_lock Guard(Lock);
  while (!Finished.wait_for(Guard, OnTerminal ? 100ms : 10s,
                            [&] { return Done == Count; }))
    showProgress(Activity, Done, Count, OnTerminal);
  Guard.unlock();
  for (llvm::thread &T : Threads)
    T.join();
  if (OnTerminal) {
    showProgress(Activity, Count, Count, true);
    llvm::errs() << "\r\x1b[K";
  }
}

} // namespace assert_tidy
