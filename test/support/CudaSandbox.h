// A sandbox for tests that need nvcc, and are skipped without it.
#pragma once

#include "support/Sandbox.h"

namespace assert_tidy {

class CudaSandbox : public Sandbox {
protected:
  void SetUp() override {
    if (!hasCuda())
      GTEST_SKIP() << "no CUDA Toolkit that this clang can read";
  }

  /// Runs `fix` on src/a.cu, compiles the result, and returns it.
  std::string fixed(const std::string &Code, StringRef Flags = "") {
    write("src/a.cu", Code);
    database({Nvcc});
    Said = run("assert-tidy fix " + Flags);
    EXPECT_THAT(Said, Not(exits(2)));
    must(Nvcc);
    return read("src/a.cu");
  }

  Result Said = {};
  std::string Nvcc = "nvcc -std=c++17 --extended-lambda "
                     "--expt-relaxed-constexpr -DNDEBUG -c src/a.cu";
};

} // namespace assert_tidy
