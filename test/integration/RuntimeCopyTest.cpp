// The runtime as a project receives it, in the programs that it ends up in.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class RuntimeCopy : public Sandbox {
protected:
  void SetUp() override {
    write("a.c", "#include \"checked/checked.h\"\nint f(int n) { CHECKED_ARG(n "
                 "> 0, \"why\", n); return n; }\n");
    write("../main.c",
          "int f(int); int main(void) { f(-1); f(-2); return 7; }\n");
    write("../stop.c",
          "#include <stdio.h>\n#include <stdlib.h>\nvoid stop(const char "
          "*file, int line, const char *function, const char *text) { "
          "printf(\"%s|%d|%s|%s\", file, line, function, text); exit(0); }\n");
    must("assert-tidy init");
  }

  size_t lines() const {
    return StringRef(read("checked/checked.h")).count('\n');
  }
  int textSize(const Twine &Flags) const {
    return std::stoi(must("cc -Os -shared -fPIC " + Flags +
                          " -o ../l.so && size ../l.so | tail -1"));
  }
};

const char *const Handled = "a.c|2|f|expected n > 0: why (n = -1)";

TEST_F(RuntimeCopy, IsOneFileThatGrowsWithTheLanguages) {
  EXPECT_EQ(must("ls checked"), "checked.h\n");
  EXPECT_LE(lines(), 300U);
  must("c++ -Wall -Wextra -pedantic -Werror -xc++ -fsyntax-only a.c && sed -i "
       "'2i/* mine */' checked/checked.h");
  write("b.cpp", "#include <cassert>\nstatic void g(int n) { assert(n); }\nint "
                 "main() { g(0); }\n");
  database({"c++ -c b.cpp"});
  write(".clang-tidy", "Checks: asserts-*");
  EXPECT_THAT(run("assert-tidy fix && c++ b.cpp -o ../b && ../b").Err,
              HasSubstr("checked::internal_error"));
  EXPECT_THAT(read("checked/checked.h"), HasSubstr("/* mine */"));
  EXPECT_LE(lines(), 451U);
  write("k.cu", "");
  must("assert-tidy init && cc -std=c89 -pedantic -Werror -fsyntax-only a.c");
  EXPECT_EQ(must("ls checked"), "checked.h\nchecked_cuda.h\n");
  if (has("nvcc")) {
    write("k.cu",
          "#include \"checked/checked_cuda.h\"\n__global__ void k(int n) { "
          "CHECKED_ARG(n, n); }\nvoid run() { checked::attach(); }\n");
    EXPECT_THAT(must("nvcc -ptx k.cu -o -"), HasSubstr("__assertfail"));
  }
}

TEST_F(RuntimeCopy, AHandlerReplacesPrintingAndAborting) {
  EXPECT_EQ(must("cc -DCHECKED_FAILURE_HANDLER=stop -fno-pic "
                 "-fno-stack-protector -c a.c -o ../a.o && nm -uj ../a.o"),
            "stop\n");
  // The other copy has a mode of its own.
  EXPECT_EQ(must("cc -Df=g -c a.c -o ../b.o && cc -no-pie ../b.o ../a.o "
                 "../main.c ../stop.c -o ../a && ../a"),
            Handled);
}

TEST_F(RuntimeCopy, AHandlerReachesALibraryThatIsAlreadyBuilt) {
  write("../app.c",
        "#include \"checked/checked.h\"\nint f(int); void stop(const char *, "
        "int, const char *, const char *);\nint main(void) { "
        "checked_set_handler(stop); return f(-1); }\n");
  must("printf '#pragma GCC visibility push(default)\\nint f(int);\\n#pragma "
       "GCC visibility pop\\n' >../f.h && cc -shared -fPIC -fvisibility=hidden "
       "-include ../f.h a.c -o ../liba.so");
  EXPECT_EQ(must("cc -I. ../app.c ../stop.c $PWD/../liba.so -o ../a && ../a"),
            Handled);
}

TEST_F(RuntimeCopy, ObservedChecksReportOnceAndGoOn) {
  write("b.cpp", "");
  must("assert-tidy init");
  for (StringRef Language : {"cc", "c++ -xc++"}) {
    Result Run =
        run(Language + " -O2 -DCHECKED_OBSERVE a.c ../main.c -o ../a && ../a");
    EXPECT_THAT(Run, exits(7));
    EXPECT_EQ(Run.Err, "a.c:2: f: expected n > 0: why (n = -1)\n");
  }
}

TEST_F(RuntimeCopy, NeedsNoCLibrary) {
  write("../start.c", "int f(int); void _start(void) { f(0); }\n");
  EXPECT_THAT(
      run("cc -ffreestanding -nostdinc -nostdlib -static -fno-stack-protector "
          "a.c ../start.c -o ../a && ../a; kill -l $?")
          .Out,
      testing::AnyOf("ILL\n", "TRAP\n"));
}

TEST_F(RuntimeCopy, AProgramHasOneReporterAndNoBuildPath) {
  must("for i in 0 1 2 3 4 5 6 7 8 9; do sed s/f\\(/f$i\\(/ a.c >m$i.c; done");
  int One = textSize("m0.c"), Ten = textSize("$PWD/m?.c");
  EXPECT_LT(Ten - One, 9 * 250);
  EXPECT_THAT(read("../l.so"), AllOf(HasSubstr("why"), Not(HasSubstr(Root))));
  EXPECT_LT(textSize("-DCHECKED_SMALL m?.c"), One);
  EXPECT_THAT(read("../l.so"), Not(HasSubstr("why")));
}

TEST_F(RuntimeCopy, LinksWithAndWithoutLtoInAnyOrder) {
  must("cc -O2 -flto -Df=g -c a.c -o ../lto.o && cc -O2 -c a.c -o ../plain.o");
  for (StringRef Objects : {"lto.o plain.o", "plain.o lto.o"})
    EXPECT_THAT(
        run("cd .. && cc -O2 -flto main.c " + Objects + " -o a && ./a").Err,
        HasSubstr("expected n > 0"));
}

TEST_F(RuntimeCopy, LeavesTheIncludersOwnCodeAsItIs) {
  write("../own.c",
        "const char *g(int, int);\nconst char *own(int a, int b, int c) { g(a, "
        "b); g(b, c); g(c, a); return a ? \"text\" : g(a, c); }\n");
  auto CodeOf = [&](StringRef Flags) {
    return must("cc -O2 " + Flags +
                " -S ../own.c -o - | sed -n '/rodata.str.*aMS/p; "
                "/^own:/,/size/p' | grep -v '^\\.\\|\\.L' | uniq");
  };
  EXPECT_EQ(CodeOf("-include checked/checked.h"), CodeOf(""));
}

class FirstRelease : public Sandbox {
protected:
  void SetUp() override {
    must("mkdir src && tar xf $SOURCE/test/cases/runtime-v1.tar.gz -C src");
    write("src/old.cpp", "#include \"checked/checked.h\"\nvoid old(int n) { "
                         "CHECKED_INTERNAL(n > 0, \"why\", n); }\n");
    write("src/main.cpp",
          "#include <cassert>\n#include <cstdio>\n#include <stdexcept>\nvoid "
          "old(int);\nstatic void g(int n) { assert(n > 0); old(n - 1); }\nint "
          "main() { try { g(1); } catch (const std::logic_error &e) { "
          "puts(e.what()); } }\n");
    database({"c++ -c src/old.cpp", "c++ -c src/main.cpp"});
  }

  void expectItWorks() const {
    EXPECT_THAT(must("c++ -Wall -pedantic -Werror src/*.cpp -o ../a && ../a"),
                HasSubstr("old: expected n > 0: why (n = 0)"));
  }
};

TEST_F(FirstRelease, ServesNewFixesUntilItIsReplaced) {
  must("cp -r src/checked ../v1 && assert-tidy fix && assert-tidy init && diff "
       "-r src/checked ../v1");
  expectItWorks();
  write("src/checked/mine.h", "");
  EXPECT_EQ(must("assert-tidy init --update-runtime >&2 && ls src/checked"),
            "checked.h\nmine.h\n");
  expectItWorks();
  for (StringRef Copies : {"../v1/checked.h -include src/checked/checked.h",
                           "src/checked/checked.h -include ../v1/checked.h"})
    must("c++ -Wall -Werror -fsyntax-only -include " + Copies + " src/old.cpp");
}

} // namespace
} // namespace assert_tidy
