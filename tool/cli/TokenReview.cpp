#include "cli/TokenReview.h"
#include "remedy/Review.h"
#include "support/Forever.h"
#include "llvm/Support/Parallel.h"

namespace assert_tidy {

void reviewByTokens(
    Workspace &Space, ProjectFiles &Files,
    llvm::function_ref<void(const LoadedFile &, std::vector<Finding>)> Report) {
  std::vector<const LoadedFile *> Faulty;
  llvm::copy_if(Files.targets(), std::back_inserter(Faulty),
                std::mem_fn(&LoadedFile::findings));
  if (Faulty.empty())
    return;
  Files.lexAroundSites(Space);
  // Each of the two takes one thread, and they share nothing.
  const Judge *Program = nullptr;
  {
    llvm::parallel::TaskGroup Beside;
    Beside.spawn([&] {
      Program = &forever<Judge>(
          std::vector<Facts>(),
          Files.texts([](const LoadedFile &) { return LineSet{AllLines}; }),
          Files.macros());
    });
    for (const LoadedFile *File : Faulty)
      Files.shippingOf(File->home()).closureFor(*File);
  }
  llvm::parallel::TaskGroup Rendering;
  for (const LoadedFile *File : Faulty) {
    ReviewRequest Request = {*Program, Files.macros(), Files.standardsOf(*File),
                             Files.shippingOf(File->home())};
    Request.OnlySafeFixes = true;
    Rendering.spawn(
        [Report, File, Findings = review(*File, Request)]() mutable {
          Report(*File, std::move(Findings));
        });
  }
}

} // namespace assert_tidy
