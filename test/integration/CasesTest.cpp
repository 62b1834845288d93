// The files in test/cases.
//
// detect/      A line is reported exactly when it holds a FLAG comment.
// rewrite/     Programs. Line 1 gives the build and line 2 a count of
// violations.
//              With the argument N, a program violates its Nth assert.
// debug_only/  Programs whose asserts lean on code that NDEBUG removes.
#include "project/Checks.h"
#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {
namespace {

std::vector<std::string> casesIn(std::initializer_list<StringRef> Folders) {
  std::vector<std::string> Cases;
  std::error_code EC;
  for (StringRef Folder : Folders)
    for (llvm::sys::fs::directory_iterator
             It(Sandbox::sourcePath(("test/cases/" + Folder).str()), EC),
         End;
         !EC && It != End; It.increment(EC))
      Cases.push_back(
          (Folder + "/" + llvm::sys::path::filename(It->path())).str());
  llvm::sort(Cases);
  return Cases;
}

std::string caseName(const testing::TestParamInfo<std::string> &Info) {
  return llvm::sys::path::stem(Info.param).str();
}

class Case : public Sandbox, public testing::WithParamInterface<std::string> {
protected:
  Case() { write(File, Text); }

  std::string Text = read(sourcePath("test/cases/" + GetParam()));
  std::string File = ("src/" + llvm::sys::path::filename(GetParam())).str();
  bool IsCuda = StringRef(File).ends_with(".cu");
};

class Detect : public Case {
protected:
  std::vector<std::string> flagged() const {
    std::vector<std::string> Sites;
    for (auto [I, Line] : llvm::enumerate(
             llvm::to_vector_of<StringRef>(llvm::split(Text, '\n'))))
      if (Line.rtrim().ends_with("// FLAG") || Line.contains("/* FLAG */"))
        Sites.push_back(File + ":" + std::to_string(I + 1));
    return Sites;
  }

  static std::vector<std::string> linesOf(const Result &R) {
    std::vector<std::string> Sites = R.sites(StrippableName);
    Sites.erase(std::unique(Sites.begin(), Sites.end()), Sites.end());
    return Sites;
  }
};

TEST_P(Detect, CommandLine) {
  Result R = run("assert-tidy check");
  EXPECT_EQ(linesOf(R), flagged());
  EXPECT_THAT(R, exits(1));
}

TEST_P(Detect, PluginWithAndWithoutNdebug) {
  if (IsCuda && !hasCuda())
    GTEST_SKIP() << "no CUDA Toolkit that this clang can read";
  for (std::string Mode : {"-DNDEBUG", "-UNDEBUG"}) {
    bool IsC =
        StringRef(File).ends_with(".c") || StringRef(File).ends_with(".h");
    database({(IsCuda ? "nvcc "
               : IsC  ? "cc -xc "
                      : "c++ -xc++ -std=c++17 ") +
              Mode + " -c " + File});
    must("assert-tidy compile-db -o db");
    EXPECT_EQ(linesOf(run("tidy -p db " + File)), flagged()) << Mode;
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, Detect, testing::ValuesIn(casesIn({"detect"})),
                         caseName);

class Rewrite : public Case {
protected:
  void SetUp() override {
    if (IsCuda && !hasCuda())
      GTEST_SKIP() << "no CUDA Toolkit that this clang can read";
    database({Build + " -DNDEBUG -c " + File});
  }

  bool isClean() const { return run("assert-tidy check").Exit == 0; }

  void expectSoundProgram() const {
    bool IsClean = isClean();
    for (bool Release : {false, true}) {
      // What stays an assert leaves its variables unused in a release build.
      std::string Warnings =
          IsCuda ? " -c -Xcompiler=-Wall,-Wextra" : " -Wall -Wextra";
      Warnings += !Release  ? " -UNDEBUG"
                  : IsClean ? " -DNDEBUG"
                  : IsCuda  ? " -DNDEBUG -w"
                            : " -DNDEBUG -Wno-unused -Wno-unused-parameter";
      ASSERT_EQ(must(Build + Warnings + " " + File + " -o program 2>&1"), "")
          << read(File);
      if (IsCuda)
        continue;
      EXPECT_THAT(run("./program"), exits(0)) << read(File);
      for (int N = 1; N <= Violations && (IsClean || !Release); ++N)
        EXPECT_THAT(run("./program " + Twine(N)), Not(exits(0)))
            << "violation " << N << '\n'
            << read(File);
    }
  }

  std::string Build =
      StringRef(Text).split('\n').first.split(": ").second.str();
  int Violations =
      std::stoi(StringRef(Text).split("violations: ").second.str());
};

TEST_P(Rewrite, Fix) {
  EXPECT_THAT(run("assert-tidy fix --unsafe-fixes"), Not(exits(2)));
  std::string Once = read(File);
  run("assert-tidy fix --unsafe-fixes");
  EXPECT_EQ(read(File), Once);
  EXPECT_EQ(isClean(), StringRef(GetParam()).starts_with("rewrite/") &&
                           GetParam() != "rewrite/ndebug_wrapper.cpp");
  expectSoundProgram();
}

// It sees no condition there, so it leaves whatever the tokens put in doubt.
TEST_P(Rewrite, PluginUnderReleaseDatabase) {
  must("assert-tidy init && assert-tidy compile-db -o db && tidy -p db "
       "--extra-arg=-w --fix " +
       File);
  expectSoundProgram();
}

INSTANTIATE_TEST_SUITE_P(Cases, Rewrite,
                         testing::ValuesIn(casesIn({"rewrite", "debug_only"})),
                         caseName);

} // namespace
} // namespace assert_tidy
