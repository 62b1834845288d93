#include "shipping/Routes.h"
#include "gtest/gtest.h"

namespace assert_tidy {
namespace {

struct Route {
  const char *BuildFile, *Before, *Header;
  /// Null if no plain edit ships the header, and "" if none is needed.
  const char *After;
  const char *File = "include/p/b.h";
};

void expectRoutes(std::initializer_list<Route> Routes) {
  for (const Route &R : Routes) {
    SCOPED_TRACE(R.Before);
    llvm::vfs::InMemoryFileSystem Disk;
    for (StringRef Name : {"include/p/a.h", "include/p/b.h", "include/p/z.h",
                           "include/p/deep/c.h", "src/a.c", "src/os/b.c"})
      Disk.addFile("/p/" + Name, 0, llvm::MemoryBuffer::getMemBuffer(""));
    Disk.addFile(Twine("/p/") + R.BuildFile, 0,
                 llvm::MemoryBuffer::getMemBuffer(R.Before));
    Project Home("/p", Disk);
    BuildRules Rules(Home);
    std::string File = joinPath("/p", R.File);
    auto Edits =
        routeFor(joinPath("/p", R.Header), File,
                 Rules.around(StringRef(File).rsplit('/').first), Home);
    EXPECT_EQ(Edits.has_value(), R.After != nullptr);
    if (Edits && R.After) {
      EXPECT_EQ(Edits->empty() ? ""
                               : applyEdits(R.Before, {Edits->front().Change}),
                R.After);
    }
  }
}

const char *const Beside = "include/p/checked.h",
                  *const Below = "include/p/checked/checked.h";

TEST(FileLists, OfCMake) {
  const char *const Lists = "CMakeLists.txt";
  expectRoutes({
      {Lists, "add_library(p include/p/b.h)\n# install(FILES include/p/b.h)",
       "src/checked.h", ""},
      {Lists, "install(DIRECTORY include/ DESTINATION include)", Below, ""},
      {Lists, "install(DIRECTORY include/${PROJECT_NAME} TYPE INCLUDE)",
       "src/checked.h", nullptr},
      {Lists,
       "install(DIRECTORY include/ DESTINATION i FILES_MATCHING PATTERN "
       "\"b.h\")",
       Below, nullptr},
      {Lists, "install(FILES include/p/a.h include/p/b.h DESTINATION i)", Below,
       nullptr},
      {Lists,
       "INSTALL (FILES\r\n  \"${D}/b.h\"\r\n  \"${D}/z.h\"\r\n  DESTINATION i)",
       Beside,
       "INSTALL (FILES\r\n  \"${D}/b.h\"\r\n  \"${D}/checked.h\"\r\n  "
       "\"${D}/z.h\"\r\n  DESTINATION i)"},
      {Lists,
       "set(H include/p/b.h include/p/z.h)\nset_target_properties(p PROPERTIES "
       "PUBLIC_HEADER \"${H}\")",
       Beside,
       "set(H include/p/b.h include/p/checked.h "
       "include/p/z.h)\nset_target_properties(p PROPERTIES PUBLIC_HEADER "
       "\"${H}\")"},
      {Lists,
       "set_target_properties(p PROPERTIES PUBLIC_HEADER "
       "\"include/p/b.h;include/p/z.h\")",
       Beside,
       "set_target_properties(p PROPERTIES PUBLIC_HEADER "
       "\"include/p/b.h;include/p/checked.h;include/p/z.h\")"},
      {Lists,
       "file(GLOB H CONFIGURE_DEPENDS include/p/*.h)\ninstall(FILES ${H} TYPE "
       "INCLUDE)",
       Beside, ""},
      {Lists,
       "file(GLOB_RECURSE H include/*.h)\ninstall(FILES ${H} TYPE INCLUDE)",
       Below, nullptr},
      {Lists, "install(FILES include/p/b.h DESTINATION i RENAME p.h)", Beside,
       nullptr},
      {Lists,
       "target_sources(p PUBLIC FILE_SET HEADERS FILES include/p/z.h "
       "include/p/deep/c.h)",
       Beside,
       "target_sources(p PUBLIC FILE_SET HEADERS FILES include/p/checked.h "
       "include/p/z.h include/p/deep/c.h)",
       "include/p/deep/c.h"},
      {"include/p/CMakeLists.txt",
       "set(H z.h deep/c.h)\nforeach(h IN LISTS H)\nget_filename_component(d "
       "${h} DIRECTORY)\ninstall(FILES ${h} DESTINATION i/${d})\nendforeach()",
       Beside,
       "set(H checked.h z.h deep/c.h)\nforeach(h IN LISTS "
       "H)\nget_filename_component(d ${h} DIRECTORY)\ninstall(FILES ${h} "
       "DESTINATION i/${d})\nendforeach()",
       "include/p/deep/c.h"},
      {"include/p/CMakeLists.txt", "install(FILES z.h deep/c.h DESTINATION i)",
       Beside, nullptr, "include/p/deep/c.h"},
  });
}

TEST(FileLists, OfAutomake) {
  expectRoutes({
      {"include/Makefile.am",
       "nobase_include_HEADERS = \\\n\tp/b.h \\\n\tp/z.h\n", Beside,
       "nobase_include_HEADERS = \\\n\tp/b.h \\\n\tp/checked.h \\\n\tp/z.h\n"},
      {"include/Makefile.am", "H = p/b.h\npkginclude_HEADERS = $(H)\n", Below,
       nullptr},
      {"Makefile.am", "a_SOURCES += src/os/b.c\n", "src/checked/checked.h",
       "a_SOURCES += src/checked/checked.h src/os/b.c\n", "src/os/b.c"},
      {"Makefile.am", "a_SOURCES = src/a.c\nEXTRA_DIST = src/checked\n",
       "src/checked/checked.h", "", "src/a.c"},
  });
}

TEST(FileLists, OfMake) {
  expectRoutes({
      {"Makefile", "install:\n\tcp -r include/p $(PREFIX)/include\n", Below,
       ""},
      {"Makefile",
       "H := $(wildcard include/p/*.h)\ninstall:\n\t@$(INSTALL_DATA) $(H) "
       "$(DESTDIR)\n",
       Beside, ""},
      {"Makefile", "install:\n\tinstall -m 644 include/p/b.h $(D)/\n", Beside,
       "install:\n\tinstall -m 644 include/p/checked.h include/p/b.h $(D)/\n"},
      {"Makefile", "install:\n\tinstall -m 644 include/p/b.h $(D)/b.h\n",
       Beside, nullptr},
      {"Makefile",
       "H = b.h z.h\ninstall:\n\tfor h in $(H); do cp include/p/$$h $(D); "
       "done\n",
       Beside,
       "H = b.h checked.h z.h\ninstall:\n\tfor h in $(H); do cp include/p/$$h "
       "$(D); done\n"},
      {"Makefile", "install:\n\tinstall a$(EXT) $(D)\n", Beside, "", "src/a.c"},
  });
}

TEST(FileLists, OfMesonAndBazel) {
  expectRoutes({
      {"meson.build", "install_subdir('include/p', install_dir: 'include')",
       Below, ""},
      {"meson.build",
       "h = files(\n  'include/p/b.h',\n  "
       "'include/p/z.h'\n)\ninstall_headers(h, subdir: 'p')",
       Beside,
       "h = files(\n  'include/p/b.h',\n  'include/p/checked.h',\n  "
       "'include/p/z.h'\n)\ninstall_headers(h, subdir: 'p')"},
      {"BUILD", "cc_library(name = \"p\", hdrs = glob([\"include/**/*.h\"]))",
       Below, ""},
      {"BUILD",
       "cc_library(srcs = glob([\"src/*.c\"], exclude = [\"src/x.c\"]))",
       "src/checked/checked.h",
       "cc_library(srcs = glob([\"src/checked/checked.h\", \"src/*.c\"], "
       "exclude = [\"src/x.c\"]))",
       "src/a.c"},
      {"src/os/BUILD.bazel", "cc_library(srcs = [\"b.c\"])",
       "src/checked/checked.h", nullptr, "src/os/b.c"},
  });
}

} // namespace
} // namespace assert_tidy
