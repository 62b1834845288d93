// After a default fix, each way of shipping a library still works.
#include "support/Sandbox.h"

namespace assert_tidy {
namespace {

class Shipped : public Sandbox {
protected:
  /// Two public headers and two source files, all but one with an assert.
  void writeLibrary() {
    write("include/geo/half.h",
          "#pragma once\n#include <assert.h>\nstatic inline int half(int n) { "
          "assert(n % 2 == 0); return n / 2; }\n");
    write("include/geo/area.h", "int area(int n);\n");
    write("src/area.c", "#include <geo/half.h>\nint area(int n) { assert(n < "
                        "99); return half(n); }\n");
    write("src/side.c",
          "#include <assert.h>\nint side(int n) { assert(n); return n; }\n");
    database({"cc -DNDEBUG -Iinclude -c src/area.c",
              "cc -DNDEBUG -Iinclude -c src/side.c"});
  }

  /// A user of the header under `Prefix` gets its check, in a release build.
  void expectInstalled(StringRef Prefix) {
    write("../use.c", "#include <geo/half.h>\nint main(int c, char **v) { "
                      "return half(c); }\n");
    EXPECT_THAT(
        run("cc -DNDEBUG -I" + Prefix + "/include ../use.c -o ../use && ../use")
            .Err,
        HasSubstr("half.h:"));
  }

  std::string newFiles() const {
    return must("git status --porcelain -uall | grep -v compile_commands | sed "
                "-n 's/^?? //p'");
  }
  void commit() const {
    must("git add -A && git -c user.name=t -c user.email=t@t commit -qm t");
  }
};

TEST_F(Shipped, ACMakeListOfHeadersGainsTheRuntime) {
  writeLibrary();
  write(
      "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.20)\nproject(geo NONE)\ninstall(FILES "
      "include/geo/area.h include/geo/half.h DESTINATION include/geo)\n");
  commit();
  must("assert-tidy fix --diff >../patch || git apply ../patch");
  EXPECT_EQ(newFiles(), "include/geo/checked.h\n");
  must("assert-tidy check && cmake -B ../b && cmake --install ../b --prefix "
       "../p");
  expectInstalled("../p");
}

TEST_F(Shipped, EachInstalledFolderHasACopyInside) {
  writeLibrary();
  must("mkdir -p libs/geo libs/net && cp -r include libs/net && mv include src "
       "libs/geo && rm compile_commands.json && assert-tidy fix");
  for (StringRef Library : {"geo", "net"}) {
    must("rm -rf ../p && mkdir ../p && cp -r libs/" + Library +
         "/include ../p");
    expectInstalled("../p");
  }
}

TEST_F(Shipped, MesonInstallsIt) {
  writeLibrary();
  write("meson.build", "project('geo')\ninstall_headers('include/geo/area.h', "
                       "'include/geo/half.h', subdir: 'geo')\n");
  must("assert-tidy fix && meson setup ../b --prefix $PWD/../p && meson "
       "install -C ../b");
  expectInstalled("../p");
}

TEST_F(Shipped, AutomakesArchiveBuilds) {
  writeLibrary();
  write("configure.ac", "AC_INIT(geo, 1)\nAM_INIT_AUTOMAKE([foreign "
                        "subdir-objects])\nAC_PROG_CC\nAC_PROG_RANLIB\nAC_"
                        "CONFIG_FILES(Makefile)\nAC_OUTPUT\n");
  write(
      "Makefile.am",
      "AM_CPPFLAGS = -I$(srcdir)/include\nlib_LIBRARIES = "
      "libgeo.a\nlibgeo_a_SOURCES = src/area.c src/side.c\npkginclude_HEADERS "
      "= include/geo/area.h include/geo/half.h\n");
  must("assert-tidy fix && autoreconf -i && ./configure && make dist && tar xf "
       "geo-1.tar.gz -C .. && cd ../geo-1 && ./configure --prefix=$PWD/../p && "
       "make install");
  expectInstalled("../p");
}

TEST_F(Shipped, BazelsLinkedHeadersAreVerifiedWithIt) {
  writeLibrary();
  write("BUILD", "cc_library(name = \"geo\", hdrs = [\"include/geo/half.h\"], "
                 "strip_include_prefix = \"include\")\n");
  must("v=../out/_virtual_includes/geo/geo; mkdir -p $v && ln -s "
       "$PWD/include/geo/half.h $v && ln -s ../out bazel-out");
  database({"cc -DNDEBUG -Ibazel-out/_virtual_includes/geo -c src/area.c"});
  must("assert-tidy fix");
  EXPECT_THAT(
      read("BUILD"),
      HasSubstr("[\"include/geo/checked/checked.h\", \"include/geo/half.h\"]"));
}

TEST_F(Shipped, AnExtensionsManifestNamesIt) {
  write("setup.py", "setup(ext_modules=[Extension('m', ['m.c'])])\n");
  write("m.c", "#include <assert.h>\nvoid f(int n) { assert(n); }\n");
  must("assert-tidy fix");
  EXPECT_EQ(read("MANIFEST.in"), "include checked/checked.h\n");
}

TEST_F(Shipped, ThePluginWaitsUntilTheBuildShipsIt) {
  writeLibrary();
  write("CMakeLists.txt", "install(FILES include/geo/area.h include/geo/half.h "
                          "DESTINATION include/geo)\n");
  run("assert-tidy init && cp CMakeLists.txt ../listed");
  write("CMakeLists.txt", "install(FILES include/geo/area.h include/geo/half.h "
                          "DESTINATION include/geo)\n");
  EXPECT_THAT(run("tidy --header-filter=. src/area.c").Out,
              HasSubstr("run 'assert-tidy init'"));
  run("cp ../listed CMakeLists.txt && tidy --header-filter=. --fix src/area.c");
  EXPECT_THAT(read("include/geo/half.h"), HasSubstr("#include \"checked.h\""));
}

TEST_F(Shipped, TwoFilesGetOneShortBlockAndNoNewFile) {
  write("dial.h", "#include <assert.h>\r\nint turn(int n);\r\nstatic int "
                  "wind(int n) { assert(n < 9); return n; }\r\n");
  write("dial.c", "#include \"dial.h\"\nint turn(int n) { assert(n > 0 && "
                  "\"up\"); return wind(n); }\n");
  commit();
  database({"cc -std=c89 -pedantic -Wall -Werror -DNDEBUG -c dial.c"});
  must("assert-tidy fix");
  EXPECT_EQ(newFiles(), "");
  EXPECT_EQ(read("dial.c"), "#include \"dial.h\"\nint turn(int n) { "
                            "DIAL_CHECK(n > 0 && \"up\"); return wind(n); }\n");
  EXPECT_LE(StringRef(read("dial.h")).count("\r\n"), 3U + 30U);
  write("../use.c", "int turn(int); int main(void) { return turn(0); }\n");
  EXPECT_THAT(run("cc -DNDEBUG dial.c ../use.c -o ../use && ../use").Err,
              HasSubstr("dial.c:2: expected n > 0 && \"up\"\n"));
  EXPECT_EQ(must("cc -ffreestanding -c dial.c -o ../a.o && nm -u ../a.o"), "");
  EXPECT_THAT(must("cc -DCHECKED_FAILURE_HANDLER=stop -fno-pic -c dial.c -o "
                   "../a.o && nm -uj ../a.o"),
              "stop\n");

  must("echo 'int more(int n) { assert(n); return n; }' >>dial.c && "
       "assert-tidy fix");
  EXPECT_THAT(read("dial.c"),
              AllOf(HasSubstr("DIAL_CHECK(n);"), Not(HasSubstr("#define"))));
}

TEST_F(Shipped, ASingleHeaderStillThrows) {
  write("dial.hpp",
        "#include <cassert>\ntemplate <class T> T turn(T n) { assert(n > 0); "
        "return n; }\ninline int wind(int n) { assert(n > 1); return n; }\n");
  write("tests/t.cpp", "#include \"../dial.hpp\"\n#include <cstdio>\nint "
                       "main() { try { wind(turn(1)); } catch (const "
                       "std::invalid_argument &e) { puts(e.what()); } }\n");
  database({"c++ -DNDEBUG -c tests/t.cpp"});
  run("assert-tidy fix");
  EXPECT_LE(StringRef(read("dial.hpp")).count('\n'), 3U + 30U);
  EXPECT_EQ(must("c++ -DNDEBUG tests/t.cpp -o ../t && ../t && c++ "
                 "-fno-exceptions -fsyntax-only dial.hpp"),
            "wind: expected n > 1\n");
}

TEST_F(Shipped, TheBlockStandsInsideTheOverrideGuard) {
  write(
      "pic.h",
      "#ifndef PIC_ASSERT\n#include <assert.h>\n#define PIC_ASSERT(x) "
      "assert(x)\n#endif\nstatic int f(int n) { PIC_ASSERT(n); return n; }\n");
  write("tests/t.c",
        "#include \"../pic.h\"\nint main(void) { return f(0); }\n");
  database({"cc -DNDEBUG -c tests/t.c"});
  must("assert-tidy fix");
  EXPECT_THAT(run("cc -DNDEBUG tests/t.c -o ../t && ../t").Err,
              HasSubstr("expected n"));
  must("cc -nostdinc '-DPIC_ASSERT(x)=' tests/t.c -o ../t && ../t");
}

TEST_F(Shipped, APairThatTheReadmeNamesCompilesAlone) {
  writeLibrary();
  write("src/side.h", "int side(int);\n");
  write("README.md", "Just copy `side.c` and `side.h`.\n");
  must("assert-tidy fix && cp src/side.? .. && cc -c ../side.c -o ../a.o");
  EXPECT_THAT(read("src/area.c"), HasSubstr("CHECKED_ASSERT"));
}

TEST_F(Shipped, DeviceCodeThatCannotTakeTheRuntimeAlongIsUnsafe) {
  write("k.cuh", "__device__ inline void f(int n) { assert(n); }\n");
  write("CMakeLists.txt",
        "install(FILES k.cuh DESTINATION include RENAME kernels.cuh)\n");
  EXPECT_THAT(run("assert-tidy fix").Out,
              AllOf(HasSubstr("cannot take the runtime along"),
                    HasSubstr("1  not-shipped")));
}

TEST_F(Shipped, AnRPackageLinksNoAbort) {
  write("DESCRIPTION", "");
  write("NAMESPACE", "");
  write("src/a.c", "#include <assert.h>\n#define AT(x, i) (assert(i), "
                   "x[i])\nint f(int *x, int i) { return AT(x, i); }\n");
  write("src/stop.h", "void Rf_error(const char *, ...);\n#define "
                      "STOP_UNLESS(c) ((c) ? (void)0 : Rf_error(#c))\n");
  EXPECT_THAT(run("assert-tidy fix").Out, HasSubstr("1  not-shipped"));
  write(".clang-tidy",
        "CheckOptions: {asserts-strippable.AssertMacro: STOP_UNLESS, "
        "asserts-strippable.MacroHeader: src/stop.h}\n");
  EXPECT_EQ(must("assert-tidy fix >&2 && cc -fno-pic -DNDEBUG -c src/a.c -o "
                 "../a.o && nm -uj ../a.o"),
            "Rf_error\n");
}

TEST_F(Shipped, CxxBehindACApiStaysLightAndLinksAsC) {
  write("src/api.h",
        "#include <assert.h>\nextern \"C\" int run(int n);\nnamespace api { "
        "inline int twice(int n) { assert(n > 0); return 2 * n; } }\n");
  write("src/more.h", "");
  write("src/api.cpp",
        "#include \"api.h\"\nint spare(int n) { assert(n > 1); return n; "
        "}\nint run(int n) { return api::twice(n); }\n");
  write("Makefile", "CXXFLAGS = -std=c++98 -pedantic -Werror\n");
  database({"c++ -DNDEBUG -c src/api.cpp"});
  must("assert-tidy fix && c++ -std=c++98 -pedantic -Werror -c src/api.cpp -o "
       "../a.o");
  EXPECT_THAT(must("c++ -E -xc++ src/api.h"), Not(HasSubstr("basic_string")));
  write("../use.c", "int run(int); int main(void) { return run(0); }\n");
  EXPECT_THAT(run("cc ../use.c ../a.o -o ../use && ../use").Err,
              HasSubstr("twice: expected n > 0"));
}

TEST_F(Shipped, AnAmalgamationKeepsItsWarningsAndItsThrows) {
  write("amalgamate.sh", "");
  write("src/a.hpp", "#include <cassert>\ninline void a(int n) noexcept { int "
                     "unused; assert(n); }\n");
  write("src/b.hpp",
        "#include <cassert>\ninline void b(int n) { assert(n > 0); }\n");
  write("src/all.cpp", "#include \"a.hpp\"\n#include \"b.hpp\"\n");
  database({"c++ -DNDEBUG -c src/all.cpp"});
  must(
      "assert-tidy fix && sed -e '/checked.h\"/{r src/checked/checked.h' -e "
      "'d}' src/a.hpp >../all.cpp && grep -v checked.h src/b.hpp >>../all.cpp");
  EXPECT_THAT(read("src/b.hpp"), HasSubstr("CHECKED_ARG"));
  EXPECT_THAT(must("c++ -Wall -fsyntax-only ../all.cpp 2>&1"),
              HasSubstr("unused"));
}

} // namespace
} // namespace assert_tidy
