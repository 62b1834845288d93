// `assert-tidy check`: walking, scope, suppressions and the baseline.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

using Check = Sandbox;

constexpr llvm::StringLiteral OneAssert = "void f(int n) { assert(n); }\n";

TEST_F(Check, ShowsTheSiteAndExitsWithOne) {
  write("src/a.c", "\nvoid f(int n) {\n\tassert(n);\n}\n");
  Result R = run("assert-tidy check");
  EXPECT_EQ(R.Out,
            "src/a.c:3:2: warning: 'assert' is dropped from release builds; "
            "use a check that is always on "
            "[asserts-strippable]\n    3 | \tassert(n);\n      | \t^~~~~~\n");
  EXPECT_THAT(R, exits(1));
  write("src/a.c", "static_assert(1);");
  EXPECT_THAT(run("assert-tidy check"), exits(0));
}

TEST_F(Check, RespectsGitignoreAndBuildFolders) {
  for (StringRef Path :
       {"a.c", "gen/a.c", "lib/gen/a.c", "lib/keep.gen.c", "lib/x.gen.c",
        "lib/own/a.c", "obj/a.c", ".cache/a.c", "mine.c"})
    write(Path, OneAssert);
  write(".gitignore", "/gen/\r\n*.gen.c\n!keep.gen.c\n");
  write("lib/.gitignore", "own/**");
  write(".git/info/exclude", "mine.c\n");
  write("obj/CMakeCache.txt", "");
  EXPECT_THAT(run("assert-tidy check").sites(),
              ElementsAre("a.c:1", "lib/gen/a.c:1", "lib/keep.gen.c:1"));
  EXPECT_THAT(run("cd lib && assert-tidy check").sites(),
              ElementsAre("gen/a.c:1", "keep.gen.c:1"));
}

TEST_F(Check, AppliesScopeToNamedFilesAndSaysWhy) {
  write("src/a.c", OneAssert);
  write("tests/b.c", OneAssert);
  write("third_party/z/c.c", OneAssert);
  must("git init -q third_party/z");
  EXPECT_THAT(
      run("assert-tidy check tests/b.c src/a.c third_party/z/c.c src").sites(),
      ElementsAre("src/a.c:1"));
  EXPECT_THAT(run("cd tests && assert-tidy check b.c"), exits(0));
  EXPECT_THAT(run("cd / && assert-tidy check " + Root).sites(),
              ElementsAre("src/a.c:1"));
  EXPECT_EQ(
      must("assert-tidy check --list-files"),
      "src/a.c: in scope: library code\ntests/b.c: exempt: test code: the "
      "folder 'tests'\n"
      "third_party/z/c.c: exempt: vendored code: the folder 'third_party'\n");
}

TEST_F(Check, FindsTheRootWithoutGit) {
  write("CMakeLists.txt", "");
  write("src/a.c", OneAssert);
  write("tests/CMakeLists.txt", "");
  write("tests/b.c", OneAssert);
  EXPECT_THAT(run("rm -rf .git; cd tests; assert-tidy check .. b.c").sites(),
              ElementsAre("../src/a.c:1"));
}

TEST_F(Check, TakesEachFoldersOwnConfiguration) {
  for (StringRef Path : {"src/a.c", "src/old/b.c", "tools/c.c"})
    write(Path, OneAssert);
  write(".clang-tidy", "Checks: '-*,bugprone-*'\nCheckOptions: "
                       "{asserts-strippable.LibraryDirs: src}");
  write("src/old/.clang-tidy",
        "InheritParentConfig: true\nChecks: -asserts-strippable");
  EXPECT_THAT(run("assert-tidy check").sites(), ElementsAre("src/a.c:1"));
}

TEST_F(Check, ReadsStandardInputUnderAName) {
  EXPECT_THAT(
      run("echo 'assert(a);' | assert-tidy check --stdin-filename src/new.c -")
          .sites(),
      ElementsAre("src/new.c:1"));
  EXPECT_THAT(
      run("echo 'assert(a);' | assert-tidy check --stdin-filename tests/new.c"),
      exits(0));
  EXPECT_THAT(run("assert-tidy check -"), failsWith("--stdin-filename"));
}

TEST_F(Check, CountsByMacroAndFolder) {
  write("src/a.cc", "assert(a); assert(b); DCHECK(c);");
  write("b.cc", "assert(a);");
  Result R = run("assert-tidy check --statistics");
  EXPECT_EQ(R.Out, "      3  assert\n      1  DCHECK\n\n      3  src/\n      1 "
                   " ./\n\n      4  in all [asserts-strippable]\n");
  EXPECT_THAT(R, exits(1));
}

TEST_F(Check, WritesSuppressionsThatCompileAndHold) {
  write("a.c", "#include <assert.h>\n#define M(x) \\\n  assert(x)\nvoid f(int "
               "n) {\n  assert(n); assert(n);\n  if (n) assert(n);\n}\n");
  must("assert-tidy check --add-nolint='hot path' && cc -Wall -Werror -c a.c");
  EXPECT_THAT(run("assert-tidy check --unused-nolint --require-reason"),
              exits(0));
  EXPECT_THAT(run("tidy a.c --").sites(), IsEmpty());
  EXPECT_THAT(
      read("a.c"),
      HasSubstr("(asserts-strippable): hot path\n  assert(n); assert(n);"));
  EXPECT_THAT(run("assert-tidy check --add-nolint='a */ b'"),
              failsWith("a reason of one line"));
}

TEST_F(Check, AuditsSuppressions) {
  write("a.cu", "assert(a); // @(asserts-strippable): hot\n"
                "int b; // @(asserts-strippable): was hot\n"
                "assert(c); // @\n"
                "int d; // @\n"
                "k<<<1, 1>>>(); // @(asserts-*)\n");
  must("sed -i 's/@/NO''LINT/' a.cu");
  EXPECT_THAT(run("assert-tidy check"), exits(0));
  EXPECT_THAT(run("assert-tidy check --unused-nolint").sites(),
              ElementsAre("a.cu:2"));
  write(".clang-tidy",
        "CheckOptions: {asserts-strippable.RequireReason: true}");
  EXPECT_THAT(run("assert-tidy check").sites(),
              ElementsAre("a.cu:3", "a.cu:5"));
}

using BaselineFile = Sandbox;

TEST_F(BaselineFile, AcceptsOldAssertsWhereverTheyMove) {
  write("a.c", "void f(int n) { assert(n > 0); assert(n); }\n");
  must("assert-tidy baseline && assert-tidy check");
  write("a.c",
        "#include <assert.h>\r\nvoid f(int n) {\r\n  assert(n);\r\n  assert( n "
        "/* why */ >\r\n 0);\r\n  assert(n);\r\n  assert(n < 9);\r\n}");
  database({"cc -c a.c"});
  EXPECT_THAT(run("assert-tidy check").sites(), ElementsAre("a.c:6", "a.c:7"));
  EXPECT_THAT(run("tidy a.c").sites(), ElementsAre("a.c:6", "a.c:7"));
  EXPECT_THAT(run("assert-tidy fix --dry-run").Out,
              HasSubstr("Would fix 2 of 2"));
  EXPECT_EQ(run("assert-tidy check --no-baseline").sites().size(), 4U);
}

TEST_F(BaselineFile, Format1StaysReadable) {
  write("src/a b.c", "assert(p != NULL && \"a\tb\"); assert(sizeof x);");
  std::string Stored = "# assert-tidy baseline, format 1\n"
                       "src/a b.c\tassert(p!=NULL&&\"a%09b\")\n"
                       "src/a b.c\tassert(sizeof x)\n";
  write(".assert-tidy-baseline", Stored);
  must("assert-tidy check && assert-tidy baseline");
  EXPECT_EQ(read(".assert-tidy-baseline"), Stored);
  write(".assert-tidy-baseline", "# assert-tidy baseline, format 2\n");
  EXPECT_THAT(run("assert-tidy check"), failsWith("upgrade assert-tidy"));
  write(".assert-tidy-baseline", Stored + "<<<<<<< HEAD\n");
  EXPECT_THAT(run("assert-tidy check"),
              failsWith(".assert-tidy-baseline: line 4"));
}

TEST_F(BaselineFile, PrunesWithoutAcceptingMore) {
  write("a.c", "assert(a); assert(b);");
  write("gone.c", "assert(c);");
  write("lib/other.c", "assert(d);");
  must("assert-tidy baseline && rm gone.c");
  write("a.c", "assert(a); assert(fresh);");
  must("assert-tidy baseline --prune a.c");
  EXPECT_THAT(read(".assert-tidy-baseline"),
              AllOf(HasSubstr("gone.c"), Not(HasSubstr("assert(b)"))));
  must("assert-tidy baseline --prune");
  EXPECT_EQ(read(".assert-tidy-baseline"),
            "# assert-tidy baseline, format "
            "1\na.c\tassert(a)\nlib/other.c\tassert(d)\n");
}

TEST_F(BaselineFile, MergesBetweenBranches) {
  write("a.c", "assert(a);\nassert(b);\n");
  write("z.c", "assert(y);\nassert(z);\n");
  must("assert-tidy baseline && git add -A && git commit -qm base && git "
       "branch other\n"
       "sed -i 1d a.c && assert-tidy baseline --prune && git commit -qam one "
       "&& git checkout -q other\n"
       "sed -i 2d z.c && assert-tidy baseline --prune && git commit -qam two "
       "&& git merge -q --no-edit main\n"
       "assert-tidy check");
  EXPECT_EQ(
      read(".assert-tidy-baseline"),
      "# assert-tidy baseline, format 1\na.c\tassert(b)\nz.c\tassert(y)\n");
}

} // namespace
} // namespace assert_tidy
