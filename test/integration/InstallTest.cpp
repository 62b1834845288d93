// Each way of installing, tried after its sources and build folder are gone.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class Install : public Sandbox {
protected:
  /// Makes ../origin a repository of the sources as they are now.
  Install() {
    must("mkdir ../origin && tar -C $SOURCE --exclude-vcs --anchored "
         "--exclude='./build*' -c . | tar -C ../origin -x\n"
         "cp $SOURCE/.gitignore ../origin && cp -r .git ../origin && cd "
         "../origin && git add -A && git commit -qm all");
  }

  void expectMainJob(StringRef Prefix) const {
    write("a.cpp", "#include <cassert>\nint n;\nint main() { assert(n); }\n");
    database({"c++ -DNDEBUG -c a.cpp"});
    std::string Tool = (Scratch + "/test/" + Prefix + "/bin/assert-tidy").str();
    EXPECT_THAT(must(Tool + " --version"),
                testing::ContainsRegex("^assert-tidy [0-9.]+ \\(LLVM"));
    EXPECT_THAT(run(Tool + " check").sites(), ElementsAre("a.cpp:3"));
    EXPECT_THAT(must(Tool + " plugin-path"), HasSubstr(Prefix.str()));
    EXPECT_THAT(run("PLUGIN=$(" + Tool + " plugin-path) tidy a.cpp").sites(),
                ElementsAre("a.cpp:3"));
    EXPECT_THAT(must("ldd " + Tool + " || true"),
                AllOf(Not(HasSubstr("LLVM")), Not(HasSubstr("clang"))));
    must(Tool + " fix && c++ -DNDEBUG a.cpp");
    EXPECT_THAT(run("./a.out").Err, HasSubstr("expected n"));
  }
};

TEST_F(Install, CMakeAndDeb) {
  must("cd ../origin && cmake -B build -DASSERT_TIDY_WERROR=ON && cmake "
       "--build build -j 2\n"
       "cmake --install build --prefix ../prefix && (cd build && cpack) && "
       "dpkg -x build/*.deb ../deb\n"
       "dpkg -f build/*.deb Depends | grep -q clang-tidy && rm -rf ../origin");
  expectMainJob("prefix");
  expectMainJob("deb/usr");
  must("../prefix/bin/assert-tidy-clangd --check=a.cpp --tweaks=none");
}

TEST_F(Install, WheelAndGitUrl) {
  must("cd .. && python3 -m venv wheel && python3 -m venv git && echo "
       "scikit-build-core==0.11.0 >oldest && PIP_CONSTRAINT=$PWD/oldest "
       "wheel/bin/pip wheel -q ./origin -w dist\n"
       "wheel/bin/pip install -q dist/*-py3-none-manylinux_2_*.whl && "
       "git/bin/pip install "
       "-q git+file://$PWD/origin && rm -rf origin dist");
  expectMainJob("wheel");
  expectMainJob("git");
}

TEST_F(Install, PreCommit) {
  if (!has("pre-commit"))
    GTEST_SKIP() << "no pre-commit";
  auto Use = [&](StringRef Hook) {
    write(".pre-commit-config.yaml",
          ("repos:\n- repo: file://" + Scratch +
           "/test/origin\n  rev: " + must("git -C ../origin rev-parse HEAD") +
           "  hooks: [{id: " + Hook + "}]\n")
              .str());
  };
  std::string Home = "export PRE_COMMIT_HOME=$PWD/../hooks\n",
              Commit = Home + "git add -A && git commit -m change";
  Use("assert-tidy");
  write("tests/t.c", "void t(int n) { assert(n); }\n");
  must(Home + "pre-commit install\n" + Commit);

  for (StringRef Path : {"src/a.c", "src/b.hpp", "src/k.cuh"})
    write(Path, "void f(int n) { assert(n); }\n");
  Result Refused = run(Commit + " 2>&1");
  EXPECT_THAT(Refused, exits(1));
  EXPECT_THAT(Refused.sites(),
              ElementsAre("src/a.c:1", "src/b.hpp:1", "src/k.cuh:1"));

  Use("assert-tidy-fix");
  EXPECT_THAT(run(Commit + " 2>&1").Out, HasSubstr("files were modified"));
  must(Commit + " && cc -Werror -c src/a.c");
}

TEST_F(Install, SaysWhatIsMissing) {
  EXPECT_THAT(run("cmake -S ../origin -B one -DASSERT_TIDY_LLVM=14").Err,
              HasSubstr("supports LLVM 19 and 22, not '14'"));
  write("llvm-config", "#!/bin/sh\nprintf '14.0.6\\n/a\\n/b\\n/c\\n'\n");
  EXPECT_THAT(run("chmod +x llvm-config && cmake -S ../origin -B two "
                  "-DLLVM_CONFIG_22=$PWD/llvm-config")
                  .Err,
              AllOf(HasSubstr("LLVM 22 is missing"), HasSubstr("llvm-22-dev")));
}

} // namespace
} // namespace assert_tidy
