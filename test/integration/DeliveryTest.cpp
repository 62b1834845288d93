// How `assert-tidy fix` lays out, prints and writes its edits.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class Delivery : public Sandbox {
protected:
  Delivery() {
    write("src/a.cpp", Original);
    database({"c++ -c src/a.cpp"});
  }

  std::string Original = "\xEF\xBB\xBF#include <cassert>\r\n// caf\xE9\r\nvoid "
                         "f(int n) {\r\n\tassert(n /* \xE9 */ > 0);\r\n}";
  std::string Fixed =
      "\xEF\xBB\xBF#include <stdexcept>\r\n#include "
      "<string>\r\n// caf\xE9\r\n"
      "void f(int n) {\r\n\tif (n /* \xE9 */ <= 0) {\r\n\t\tthrow "
      "std::invalid_argument(\"f: expected n > 0, "
      "got n = \" + std::to_string(n));\r\n\t}\r\n}";
};

TEST_F(Delivery, KeepsBytesModeAndSymlinks) {
  must("mv src/a.cpp ../real.cpp && ln -s ../../real.cpp src/a.cpp && chmod "
       "751 ../real.cpp && assert-tidy fix");
  EXPECT_EQ(read("../real.cpp"), Fixed);
  EXPECT_EQ(must("test -L src/a.cpp && stat -c %a ../real.cpp && ls -A .."),
            "751\nproject\nreal.cpp\n");
}

TEST_F(Delivery, DiffAppliesToTheSameResult) {
  write("src/b.c", "void g(int n) { assert(n); }");
  EXPECT_THAT(run("assert-tidy fix --diff >fix.diff"), exits(1));
  EXPECT_EQ(read("src/a.cpp"), Original);
  must("test ! -e src/checked && patch --binary -p1 <fix.diff && cc -Werror -c "
       "src/b.c");
  EXPECT_EQ(read("src/a.cpp"), Fixed);
}

TEST_F(Delivery, ShardsApplyToTheSameResult) {
  write("src/b.c", "void g(int n) { assert(n); }");
  run("mkdir fixes; for f in a.cpp b.c; do assert-tidy fix src/$f "
      "--export-fixes fixes/$f.yaml; done");
  EXPECT_EQ(read("src/a.cpp"), Original);
  must("clang-apply-replacements fixes && assert-tidy check && cc -Werror -c "
       "src/b.c");
  EXPECT_EQ(read("src/a.cpp"), Fixed);
}

TEST_F(Delivery, LosesNothingWhenTheDiskIsFull) {
  write("src/a.cpp", Original += "// " + std::string(5000, 'x'));
  EXPECT_THAT(run("ulimit -f 4; assert-tidy fix"), failsWith("File too large"));
  // The cache now spares the verifier its copy, so the source's own write
  // fails.
  EXPECT_THAT(run("assert-tidy fix --dry-run; ulimit -f 4; assert-tidy fix"),
              failsWith("src/a.cpp: File too large"));
  EXPECT_EQ(read("src/a.cpp"), Original);
  EXPECT_EQ(must("ls -A src"), "a.cpp\n");
}

// The program has read the source once it opens the database, here a FIFO.
TEST_F(Delivery, LeavesAFileThatChangedMeanwhile) {
  EXPECT_THAT(run("mkfifo db.json; { echo '// new' >>src/a.cpp; cat "
                  "compile_commands.json; } >db.json &\n"
                  "assert-tidy fix -p db.json"),
              failsWith("src/a.cpp: the file changed meanwhile"));
  EXPECT_EQ(read("src/a.cpp"), Original + "// new\n");
}

TEST_F(Delivery, FormatsOnlyTheLinesItTouches) {
  write(".clang-format", "BasedOnStyle: Google\nInsertBraces: true\n");
  write("src/a.cpp",
        "#include <cassert>\nint   ugly;\nvoid f() noexcept {\n  ugly  =  1;\n"
        "  if (ugly)\n    assert(ugly + 1000000000 > 1000000000 && ugly + "
        "200000000 > 2000000);\n  ugly  =  2;\n}\n");
  must("assert-tidy fix");
  EXPECT_THAT(
      read("src/a.cpp"),
      HasSubstr("int   ugly;\nvoid f() noexcept {\n  ugly  =  1;\n  if (ugly)\n"
                "    CHECKED_ASSERT(ugly + 1000000000 > 1000000000 &&\n"
                "                   ugly + 200000000 > 2000000);\n  ugly  =  "
                "2;\n}\n"));
}

TEST_F(Delivery, DrawsABarOnlyOnATerminal) {
  EXPECT_THAT(run("assert-tidy fix --dry-run").Err, Not(HasSubstr("#")));
  EXPECT_THAT(run("script -qc 'assert-tidy fix --dry-run' /dev/null").Out,
              HasSubstr("#] 1/1"));
}

TEST_F(Delivery, FormatsAFileWithManyConfigurations) {
  std::string Text = "#include <assert.h>\n";
  for (int Depth = 0; Depth < 8; ++Depth) {
    for (int Outer = 0; Outer < Depth; ++Outer)
      Text += "#if OUTER\n";
    Text += "#if FIRST\n";
    for (int Arm = 0; Arm < 10; ++Arm)
      Text += "int a;\n#elif NEXT\n";
    for (int Outer = 0; Outer <= Depth; ++Outer)
      Text += "#endif\n";
  }
  write(".clang-format", "BasedOnStyle: LLVM");
  write("src/a.cpp", Text + "void f(int n) noexcept {\n  assert(n>1);\n}\n");
  must("ulimit -v 4000000; assert-tidy fix");
  EXPECT_THAT(read("src/a.cpp"), HasSubstr("  CHECKED_ASSERT(n > 1, n);"));
}

TEST_F(Delivery, LeavesEachFileWholeWhenInterrupted) {
  constexpr int Count = 200;
  for (int I = 0; I < Count; ++I)
    write("many/" + std::to_string(I) + ".c",
          "#include <windows.h>\nvoid f(int n) { assert(n); }\n");
  run("assert-tidy fix many & while kill -0 $! && ! grep -qs CHECKED many/0.c; "
      "do :; done; kill $!; wait");
  EXPECT_EQ(must("ls -A many | grep -vc checked"),
            std::to_string(Count) + "\n");
  EXPECT_EQ(must("grep -liE 'assert.n.; }$' many/*.c | wc -l"),
            std::to_string(Count) + "\n");
}

} // namespace
} // namespace assert_tidy
