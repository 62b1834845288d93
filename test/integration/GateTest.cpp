// The ways in which `check` could pass while it checks nothing.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class Gate : public Sandbox {
protected:
  Gate() { write("src/a.c", Assert); }

  std::vector<std::string> found(const Twine &Arguments = "") const {
    return run("assert-tidy check " + Arguments).sites();
  }

  const std::string Assert =
                        "#include <assert.h>\nvoid f(int n) { assert(n); }\n",
                    Git = "git -c user.name=a -c user.email=a@example.com ";
};

TEST_F(Gate, AMisspeltConfigurationIsAnErrorWithASuggestion) {
  for (auto [Config, Cause] :
       {std::pair("Checks: asserts-stripable", "mean 'asserts-strippable'?"),
        {"Checks: assert-*", "mean 'asserts-*'?"},
        {"Checks: >\n  bugprone-*\n  asserts-*\n", "put a comma"},
        {"CheckOptions: {assert-strippable.Exempt: a}",
         "mean 'asserts-strippable.Exempt'?"},
        {"CheckOptions: {asserts-strippable.LibraryDirs: scr}",
         "mean 'src'?"}}) {
    write(".clang-tidy", Config);
    for (StringRef Command : {"check", "fix", "baseline"})
      EXPECT_THAT(run("assert-tidy " + Command), failsWith(Cause));
    EXPECT_THAT(run("tidy -checks=asserts-* src/a.c --").Out, HasSubstr(Cause));
  }
}

TEST_F(Gate, ReadsWhatClangTidyReads) {
  write(".clang-tidy", "Checks: '-*,misc-static-assert,-*assert*,bugprone-*'\n"
                       "AnalyzeTemporaryDtors: false\n");
  EXPECT_THAT(found(), ElementsAre("src/a.c:2"));
  write(".clang-tidy", "Checks: 'asserts-*,- asserts-strippable'");
  EXPECT_THAT(must("assert-tidy check 2>&1"),
              HasSubstr("1 assert where Checks turns the check off"));
}

TEST_F(Gate, InitWritesOptionsAsAListAndAHookForEveryFile) {
  write("src/b.tpp", Assert);
  must("{ echo repos:; assert-tidy init | sed -n '/- repo: local/,$p'; } "
       ">.pre-commit-config.yaml && git add -A");
  EXPECT_THAT(read(".clang-tidy"), HasSubstr("  - key: asserts-strippable."));
  EXPECT_THAT(run("PRE_COMMIT_HOME=../home pre-commit run -a").sites(),
              ElementsAre("src/a.c:2", "src/b.tpp:2"));
}

TEST_F(Gate, ATrackedFileCountsThoughItIsIgnored) {
  write("core/deep/old.c", Assert);
  must("git add core src");
  write("core/new.c", Assert);
  write(".gitignore", "core\na.c\n");
  for (StringRef Layout : {"--index-version 2", "--index-version 4",
                           "--skip-worktree src/a.c", "--split-index"}) {
    must("git update-index " + Layout);
    EXPECT_THAT(found(), ElementsAre("core/deep/old.c:2", "src/a.c:2"))
        << Layout.str();
  }
}

TEST_F(Gate, AllOfGitsExcludeFilesApply) {
  write("../config/git/ignore", "a.c\n");
  must("XDG_CONFIG_HOME=$PWD/../config assert-tidy check");
  must("git config core.excludesFile $PWD/../config/git/ignore && assert-tidy "
       "check");
  must(Git + "commit -q --allow-empty -m a && git worktree add -q ../tree && "
             "echo b.c >>.git/info/exclude && cp src/a.c ../tree/b.c && "
             "cd ../tree && assert-tidy check");
}

TEST_F(Gate, ASubmoduleIsSomeoneElses) {
  write("fmt/b.c", Assert);
  must("cd fmt && git init -q && git add . && " + Git +
       "commit -qm a && cd .. && git submodule add -q ./fmt fmt");
  EXPECT_THAT(found(), ElementsAre("src/a.c:2"));
  EXPECT_THAT(found("fmt/b.c"), IsEmpty());
  EXPECT_THAT(run("cd fmt && assert-tidy check").sites(), ElementsAre("b.c:2"));
  database({"cc -c src/a.c", "cc -c fmt/b.c"});
  EXPECT_EQ(must("(assert-tidy fix && assert-tidy baseline) >/dev/null && git "
                 "-C fmt status --short"),
            "");
}

TEST_F(Gate, ReadsKindredFilesAndDoesNotRewriteThem) {
  for (StringRef Name : {"Core", "b.h.in", "c.hip", "d.m", "e.mm"})
    write(("lib/" + Name).str(), Assert);
  write("lib/matlab.m", "assert(n > 0)\n");
  write("lib/README", "Call assert(n) first.\n");
  for (StringRef Named : {"lib", "lib/*"})
    EXPECT_THAT(found(Named),
                ElementsAre("lib/Core:2", "lib/b.h.in:2", "lib/c.hip:2",
                            "lib/d.m:2", "lib/e.mm:2"));
  EXPECT_THAT(run("assert-tidy fix lib").Out, HasSubstr("Fixed 0 of 5"));
}

TEST_F(Gate, EvidenceSettlesAnAmbiguousName) {
  write("src/a.c", "#include \"hit_test.h\"\n#include \"test_and_set.h\"\n");
  write("src/hit_test.h", "");
  write("src/hit_test.c", Assert + "#include \"hit_test.h\"\n");
  for (StringRef Name : {"test_and_set.h", "test_util.h"})
    write(("src/" + Name).str(), Assert);
  write("src/latest.c", Assert + "#ifdef SELF\nint main(void) {}\n#endif\n");
  write("src/csvtest.c", Assert + "int\nmain(void) {}\n");
  write("src/maptests.cc", Assert + "#include <gtest/gtest.h>\n");
  write("src/all.c",
        "/* This file is an amalgamation of the others. */\n" + Assert);
  // Only a walk from the root sees the includers on its way.
  for (StringRef Named : {".", "src"})
    EXPECT_THAT(found(Named), ElementsAre("src/hit_test.c:2", "src/latest.c:2",
                                          "src/test_and_set.h:2"));
  EXPECT_THAT(run("tidy -checks=asserts-* src/hit_test.c --").sites(),
              ElementsAre("src/hit_test.c:2"));
}

TEST_F(Gate, TheClosingLineSaysWhatWasKeptOut) {
  write("tests/t.c", Assert + Assert);
  write("vendor/v.c", Assert);
  must("assert-tidy baseline");
  write("src/b.c", Assert);
  must("assert-tidy check --add-nolint=hot");
  for (StringRef Command : {"check", "fix"})
    EXPECT_THAT(
        must("assert-tidy " + Command + " 2>&1"),
        HasSubstr("Kept out: 2 asserts in exempt files (check --list-files), 1 "
                  "assert in the baseline (see --no-baseline), 1 assert under "
                  "NOLINT, 1 vendored folder."));
}

TEST_F(Gate, AConditionThatChangesFarIntoALongAssertIsNew) {
  std::string Start = "void f(int n) { assert(n" + std::string(500, 'n');
  write("src/a.c", Start + " > 1); }");
  must("assert-tidy baseline && assert-tidy check");
  write("src/a.c", Start + " > 2); }");
  EXPECT_THAT(found(), ElementsAre("src/a.c:1"));
}

TEST_F(Gate, CiFormatsGivePathsFromTheRoot) {
  for (StringRef Format : {"github", "gitlab", "sarif"})
    EXPECT_THAT(
        run("cd src && assert-tidy check --output-format " + Format).Out,
        testing::ContainsRegex("[=\"]src/a.c"));
  EXPECT_THAT(run("assert-tidy check --output-format sarif").Out,
              AllOf(HasSubstr("\"fullDescription\""), HasSubstr("\"help\""),
                    HasSubstr("\"primaryLocationLineHash\"")));
}

} // namespace
} // namespace assert_tidy
