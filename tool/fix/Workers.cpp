#include "fix/Workers.h"
#include "clang/Basic/Stack.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <atomic>
#include <mutex>

namespace assert_tidy {

void Workers::run(StringRef Activity, size_t Count,
                  llvm::function_ref<void(size_t)> Work) const {
  constexpr size_t Width = 30;
  bool Shows = Count && llvm::errs().is_displayed();
  std::mutex Lock;
  size_t Done = 0;
  auto Draw = [&](size_t Step) {
    std::lock_guard Guard(Lock);
    Done += Step;
    size_t Filled = Width * Done / Count;
    llvm::errs() << "\r" + Activity + " [" + std::string(Filled, '#') +
                        std::string(Width - Filled, ' ') + "] " + Twine(Done) +
                        "/" + Twine(Count);
  };
  if (Shows)
    Draw(0);

  // A thread pool's stacks may be too small for clang's parser.
  std::atomic<size_t> Next = 0;
  std::vector<llvm::thread> Threads;
  while (Threads.size() <
         std::min<size_t>(
             Count, llvm::hardware_concurrency(Jobs).compute_thread_count()))
    Threads.emplace_back(std::optional<unsigned>(clang::DesiredStackSize), [&] {
      clang::noteBottomOfStack();
      for (size_t I = Next++; I < Count; I = Next++) {
        Work(I);
        if (Shows)
          Draw(1);
      }
    });
  for (llvm::thread &T : Threads)
    T.join();
  if (Shows)
    llvm::errs() << "\r\x1b[K";
}

} // namespace assert_tidy
