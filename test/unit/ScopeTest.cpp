#include "project/Scope.h"
#include "gtest/gtest.h"

namespace assert_tidy {
namespace {

bool inScope(
    StringRef Path,
    std::initializer_list<std::pair<StringRef, StringRef>> Options = {}) {
  llvm::StringMap<std::string> Map;
  for (auto [Name, Value] : Options)
    Map[(StrippableName + "." + Name).str()] = Value;
  return judge(Path, llvm::cantFail(Settings::parse(Map))).InScope;
}

TEST(Scope, ExemptsByFolderAndFileName) {
  for (StringRef Path : {"test/a.c",
                         "src/Tests/a.c",
                         "perf_tests/a.c",
                         "benchs/a.c",
                         "microbench/a.c",
                         "demo/a.c",
                         "tutorial/cpp/a.c",
                         "docs/code/a.c",
                         "dependencies/z/a.c",
                         "3rdParty/a.c",
                         "src/third-party/a.c",
                         "build/a.c",
                         "cmake-build-debug/a.c",
                         "x/_deps/a.c",
                         "db/db_test.cc",
                         "db/db_test2.cc",
                         "snappy-test.cc",
                         "a_unittest.cc",
                         "zip_fuzzer.cc",
                         "test_a.c",
                         "example_a.c",
                         "A_TEST.CC",
                         "ParserTest.cpp",
                         "util/testutil.h",
                         "db/db_test_util.h",
                         "db/db_bench_tool.cc"})
    EXPECT_FALSE(inScope(Path)) << Path.str();
}

TEST(Scope, KeepsNamesThatOnlyResemble) {
  for (StringRef Path :
       {"a.c", "tools/a.c", "src/latest.c", "src/contest/a.c",
        "src/attestation.h", "src/bit_test_and_set.h", "src/build/a.c",
        "src/builder.cc", "src/sample.c", "src/document.cc",
        "src/vendors/hip.h", "src/fuzzy_match.cc", "src/demosaic.c"})
    EXPECT_TRUE(inScope(Path)) << Path.str();
}

TEST(Scope, FollowsTheOptions) {
  EXPECT_FALSE(inScope("tools/a.c", {{"LibraryDirs", "src; ./include/"}}));
  EXPECT_FALSE(inScope("src2/a.c", {{"LibraryDirs", "src"}}));
  EXPECT_TRUE(inScope("include/a.h", {{"LibraryDirs", "src; ./include/"}}));
  EXPECT_FALSE(inScope("src/a_test.c", {{"LibraryDirs", "src"}}));
  EXPECT_TRUE(inScope("testing/mock/a.c", {{"LibraryDirs", "testing/mock"}}));
  EXPECT_FALSE(inScope("src/gen/a.pb.cc", {{"Exempt", "*.pb.cc"}}));
  EXPECT_FALSE(inScope("a/tools/b.c", {{"Exempt", "tools/"}}));
  EXPECT_TRUE(inScope("a/tools/b.c", {{"Exempt", "/tools"}}));
  EXPECT_TRUE(inScope("stats/t_test.c", {{"NotExempt", "stats/**/*_test.c"}}));
}

TEST(Settings, TurnsTheChecksOnUnlessTheListNamesThem) {
  auto IsOn = [](const std::string &Checks, StringRef Check) {
    return isEnabled(Checks + defaultChecks(Checks), Check);
  };
  EXPECT_TRUE(IsOn("", StrippableName));
  EXPECT_TRUE(IsOn("-*,bugprone-*", StrippableName));
  EXPECT_TRUE(IsOn("-asserts-device-throw", StrippableName));
  EXPECT_FALSE(IsOn("-asserts-device-throw", DeviceThrowName));
  EXPECT_FALSE(IsOn("asserts-device-throw", StrippableName));
  EXPECT_FALSE(IsOn("asserts-*,-*", StrippableName));
}

} // namespace
} // namespace assert_tidy
