// Bad input gets the right result or a named cause, and hides no other finding.
#include "support/Sandbox.h"
#include <unistd.h>

namespace assert_tidy {
namespace {

class BadInput : public Sandbox {
protected:
  BadInput() {
    write("good.c", "#include <assert.h>\nvoid f(int n) { assert(n); }\n");
  }

  void expectRefused(const Twine &Setup, const std::string &Cause) const {
    must(Setup);
    Result Checked = run("timeout 60 assert-tidy check");
    EXPECT_THAT(Checked, failsWith(Cause));
    EXPECT_THAT(Checked.sites(), ElementsAre("good.c:2"));
    Result Fixed = run("timeout 60 assert-tidy fix --diff");
    EXPECT_THAT(Fixed, failsWith(Cause));
    EXPECT_THAT(Fixed.Out, HasSubstr("CHECKED_ASSERT(n)"));
  }
};

TEST_F(BadInput, Fifo) {
  expectRefused("mkfifo bad.c", "bad.c: not a regular file");
}
TEST_F(BadInput, Binary) {
  expectRefused("cp /bin/true bad.c", "bad.c: the file holds NUL bytes");
}
TEST_F(BadInput, Utf16) {
  expectRefused("iconv -t utf-16 good.c >bad.c", "bad.c: the file is UTF-16");
}
TEST_F(BadInput, SymlinkToItself) {
  expectRefused("ln -s bad.c bad.c",
                "bad.c: Too many levels of symbolic links");
}
TEST_F(BadInput, TooLarge) {
  expectRefused("truncate -s 100G bad.c",
                "bad.c: the file is larger than the limit of 64 MiB");
}
TEST_F(BadInput, UnterminatedComment) {
  expectRefused("echo '/* assert(a);' >bad.c",
                "bad.c: line 1: unterminated comment");
}

TEST_F(BadInput, MissingPath) {
  Result R = run("assert-tidy check absent good.c");
  EXPECT_THAT(R, failsWith("absent: No such file"));
  EXPECT_THAT(R.sites(), ElementsAre("good.c:2"));
}

TEST_F(BadInput, UnreadableFileAndFolder) {
  must("cp good.c bad.c && mkdir shut && chmod 0 bad.c shut");
  // Root reads anything, unless it gives that power up.
  Result R = run(
      Twine(geteuid()
                ? ""
                : "setpriv --bounding-set -dac_override,-dac_read_search ") +
      "assert-tidy check");
  EXPECT_THAT(R, AllOf(failsWith("bad.c: Permission denied"),
                       failsWith("shut/: Permission denied")));
  EXPECT_THAT(R.sites(), ElementsAre("good.c:2"));
  must("chmod 700 shut");
}

TEST_F(BadInput, LoopOfFoldersAndLinksAreSeenOnce) {
  EXPECT_THAT(run("ln -s . loop && ln -s good.c alias.c && timeout 60 "
                  "assert-tidy check")
                  .sites(),
              ElementsAre("good.c:2"));
}

TEST_F(BadInput, UnterminatedCallIsReportedAndLeft) {
  write("good.c", "void f() { assert(a; }\nassert(");
  Result R = run("assert-tidy fix");
  EXPECT_THAT(R.sites(), ElementsAre("good.c:1", "good.c:2"));
  EXPECT_THAT(R, AllOf(exits(1), testing::Field(&Result::Out,
                                                HasSubstr("never closed"))));
}

TEST_F(BadInput, DeepBrackets) {
  write("bad.c", "assert" + std::string(100000, '('));
  EXPECT_THAT(run("assert-tidy check").sites(),
              ElementsAre("bad.c:1", "good.c:2"));
  EXPECT_THAT(run("assert-tidy fix"),
              failsWith("bad.c: brackets or #if blocks are nested deeper than "
                        "the limit of 1000"));
}

TEST_F(BadInput, Configuration) {
  const std::pair<const char *, const char *> Cases[] = {
      {"Checks: [a", ".clang-tidy: line 1"},
      {"CheckOptions: {asserts-strippable.LibaryDirs: src}",
       "did you mean 'asserts-strippable.LibraryDirs'"},
      {"CheckOptions: {asserts-strippable.Exceptions: maybe}",
       "'maybe' is not true or false"},
      {"CheckOptions: {asserts-strippable.Runtime: ../x}",
       "not a path inside the project"},
  };
  for (auto [Text, Cause] : Cases) {
    write(".clang-tidy", Text);
    for (StringRef Command : {"check", "fix", "init", "baseline"})
      EXPECT_THAT(run("assert-tidy " + Command), failsWith(Cause));
  }
  Result Plugin = run("tidy good.c --");
  EXPECT_THAT(Plugin.Out, HasSubstr("not a path inside the project"));
  EXPECT_THAT(Plugin, exits(1));
}

TEST_F(BadInput, CommandLine) {
  EXPECT_THAT(run("assert-tidy check --statistic"),
              failsWith("Did you mean '--statistics'"));
  EXPECT_THAT(run("assert-tidy fix --unsafe-fixs"),
              failsWith("Did you mean '--unsafe-fixes'"));
  EXPECT_THAT(run("assert-tidy chek"), failsWith("Did you mean 'check'"));
  EXPECT_THAT(run("assert-tidy check --output-format xml"), failsWith("xml"));
  EXPECT_THAT(run("assert-tidy"), failsWith("name a command"));
  EXPECT_THAT(run("assert-tidy check >/dev/full"), failsWith("No space left"));
}

TEST_F(BadInput, CompileDatabase) {
  const std::pair<const char *, const char *> Cases[] = {
      {R"([{"directory": "/", "file": "a.c", "command": "cc a.c"}, {"dir)",
       "compile_commands.json: not valid JSON"},
      {R"([{"directory": "/", "command": "cc a.c"}])",
       "compile_commands.json: Missing key: \"file\""},
      {R"([{"directory": "/gone", "file": "good.c", "command": "cc good.c"}])",
       "the database is stale"},
  };
  for (auto [Text, Cause] : Cases) {
    write("compile_commands.json", Text);
    EXPECT_THAT(run("assert-tidy fix"), failsWith(Cause));
  }
  EXPECT_THAT(run("assert-tidy fix -p absent"),
              failsWith("absent: no such file"));
  EXPECT_THAT(read("good.c"), Not(HasSubstr("CHECKED")));
  database({"cc -c deleted.c", "cc -fgcc-only-flag -c good.c"});
  EXPECT_THAT(run("assert-tidy fix"), exits(0));
}

TEST_F(BadInput, FileThatDoesNotCompile) {
  std::string Broken = "#include \"absent.h\"\nvoid g(int n) { assert(n); }\n";
  write("bad.c", Broken);
  database({"cc -c bad.c", "cc -c good.c"});
  EXPECT_THAT(run("assert-tidy fix"),
              AllOf(failsWith("bad.c does not compile"),
                    failsWith("'absent.h' file not found")));
  EXPECT_EQ(read("bad.c"), Broken);
  EXPECT_THAT(read("good.c"), HasSubstr("CHECKED_ASSERT(n)"));
}

TEST_F(BadInput, OddPaths) {
  must("mkdir 'my %d \xC3\xA9' && mv good.c 'my %d \xC3\xA9/a \"b\".c'");
  must("{ assert-tidy fix --diff || true; } | git apply && assert-tidy check "
       "&& cc -c my*/a*.c");
}

} // namespace
} // namespace assert_tidy
