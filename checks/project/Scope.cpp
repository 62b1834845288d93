#include "project/Scope.h"
#include "support/ByteSearch.h"
#include "support/Paths.h"
#include "support/Words.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {
namespace {

Role roleOfWord(StringRef Word) {
  if (isOneOf(Word, {"test", "tests", "unittest", "unittests", "testutil",
                     "testutils", "testharness", "testsuite", "fuzzer",
                     "fuzzers", "fuzz"}))
    return Role::Test;
  if (isOneOf(Word, {"example", "examples", "demo", "demos", "tutorial",
                     "tutorials"}))
    return Role::Example;
  if (isOneOf(Word, {"bench", "benchs", "benches", "benchmark", "benchmarks",
                     "benchmarking", "microbench", "microbenchmark",
                     "microbenchmarks"}))
    return Role::Benchmark;
  return Role::Library;
}

/// The first or the last word decides: "latest" and "bit_test_and_set" stay.
Role roleOfName(StringRef Name) {
  if (!maySoundLikeConsumer(Name))
    return Role::Library;
  SmallVector<std::string, 6> Words = wordsOf(Name);
  while (Words.size() > 1 &&
         isOneOf(Words.back(), {"util", "utils", "helper", "helpers", "data",
                                "tool", "base", "common", "main", "lib",
                                "runner", "fixture", "harness", "support"}))
    Words.pop_back();
  if (Words.empty())
    return Role::Library;
  Role First = roleOfWord(Words.front());
  return First != Role::Library ? First : roleOfWord(Words.back());
}

ScopeVerdict exempt(Role R, const Twine &Evidence) {
  constexpr StringRef Names[] = {"",
                                 "test code",
                                 "example code",
                                 "benchmark code",
                                 "documentation",
                                 "build output",
                                 "vendored code"};
  return {false, (Names[static_cast<int>(R)] + ": " + Evidence).str(),
          R != Role::Build && R != Role::Vendored};
}

const PathPattern *firstCovering(ArrayRef<PathPattern> Patterns,
                                 StringRef Path) {
  const PathPattern *Found = llvm::find_if(
      Patterns, [&](const PathPattern &P) { return P.covers(Path); });
  return Found == Patterns.end() ? nullptr : Found;
}

} // namespace

FileKind kindOf(StringRef Path) {
  StringRef Written = Path.substr(Path.rfind('.'));
  if (Written == ".c")
    return FileKind::C;
  char Lower[sizeof ".cppm"];
  if (Written.size() >= sizeof Lower)
    return FileKind::Other;
  llvm::transform(Written, Lower, llvm::toLower);
  StringRef Extension(Lower, Written.size());
  if (Extension == ".h")
    return FileKind::Header;
  if (isOneOf(Extension,
              {".cc", ".cpp", ".cxx", ".c++", ".c", ".cppm", ".ixx"}))
    return FileKind::Cxx;
  if (Extension == ".cu")
    return FileKind::Cuda;
  if (isOneOf(Extension, {".hh", ".hpp", ".hxx", ".h++", ".cuh"}))
    return FileKind::CxxHeader;
  if (isOneOf(Extension, {".inc", ".inl", ".ipp", ".tcc", ".tpp", ".txx"}))
    return FileKind::Fragment;
  return FileKind::Other;
}

bool maySoundLikeConsumer(StringRef Name) {
  static constexpr llvm::StringLiteral Words[] = {"test", "bench", "example",
                                                  "demo", "fuzz",  "tutorial"};
  return holdsAnyCase(Name, Words);
}

bool isSurelySource(StringRef Path) {
  if (kindOf(Path) != FileKind::Other)
    return true;
  bool IsTemplate = Path.consume_back(".in") || Path.consume_back(".cmake");
  return Path.ends_with(".mm") || Path.ends_with(".hip") ||
         (IsTemplate && kindOf(Path) != FileKind::Other);
}

bool isKnownOnlyByText(StringRef Path) {
  return isOneOf(llvm::sys::path::extension(Path), {"", ".m"});
}

bool holdsDeviceCode(StringRef Path, StringRef Text) {
  if (kindOf(Path) == FileKind::Cuda)
    return true;
  auto MayStart = [](const char *Window) {
    Bytes First = loadBytes(Window);
    return ((First == '_') | (First == '<')) &
           (First == loadBytes(Window + 1)) &
           ((First == loadBytes(Window + 2)) | (loadBytes(Window + 8) == '_'));
  };
  for (size_t At = 0;
       (At = findBytes<64>(Text, At, Text.size(), MayStart)) < Text.size();
       ++At)
    if (Text.substr(At).starts_with("<<<") ||
        isOneOf(Text.substr(At, strlen("__device__")),
                {"__device__", "__global__"}))
      return true;
  return false;
}

bool mayCallCuda(StringRef Text) {
  return (holds(Text, "cuda") &&
          (holds(Text, "Synchronize") || holds(Text, "cudaMemcpy") ||
           holds(Text, "Launch"))) ||
         holds(Text, "cuLaunch") || holds(Text, "cuGraphLaunch");
}

Role roleOfFolder(StringRef Name, bool AtTop) {
  std::string Lowered = Name.lower();
  StringRef Lower = Lowered;
  llvm::SmallString<32> Bare;
  llvm::copy_if(Lower, std::back_inserter(Bare), llvm::isAlnum);
  if (isOneOf(Bare, {"thirdparty", "3rdparty", "vendor", "vendored", "extern",
                     "external", "externals", "deps", "dependencies",
                     "subprojects", "submodules", "3rd", "nodemodules",
                     "sitepackages", "vcpkginstalled", "googletest", "gtest"}))
    return Role::Vendored;
  if (Lower == "cmakefiles" || Lower.starts_with("cmake-build-") ||
      (AtTop && (isOneOf(Bare, {"build", "builds", "builddir", "out"}) ||
                 Lower.starts_with("build-") || Lower.starts_with("build_") ||
                 Lower.starts_with("bazel-"))))
    return Role::Build;
  if (isOneOf(Bare, {"doc", "docs", "documentation"}))
    return Role::Docs;
  if (isOneOf(Bare, {"testing", "testdata", "fuzzing"}))
    return Role::Test;
  if (Bare == "samples" || (AtTop && Bare == "sample"))
    return Role::Example;
  return roleOfName(Name);
}

bool soundsInternal(StringRef Name) {
  return llvm::any_of(wordsOf(Name), [](StringRef Word) {
    return isOneOf(
        Word, {"internal", "impl", "detail", "details", "private", "priv"});
  });
}

bool mayHoldLibrary(StringRef Folder, const Settings &Config) {
  Role R =
      roleOfFolder(llvm::sys::path::filename(Folder), !Folder.contains('/'));
  return (R != Role::Vendored && R != Role::Build &&
          !llvm::is_contained(Config.Submodules, Folder)) ||
         !Config.NotExempt.empty() ||
         llvm::any_of(Config.LibraryDirs,
                      [&](StringRef Dir) { return isWithin(Dir, Folder); });
}

ScopeVerdict judge(StringRef Path, const Settings &Config, bool FolderPasses) {
  if (const PathPattern *P = firstCovering(Config.NotExempt, Path))
    return {true, "NotExempt has " + quote(P->text())};
  if (const PathPattern *P = firstCovering(Config.Exempt, Path))
    return {false, "Exempt has " + quote(P->text())};

  // Names are judged only below a folder that was called a library outright.
  std::optional<StringRef> Library;
  for (StringRef Dir : Config.LibraryDirs)
    if (Dir.empty() || isWithin(Path, Dir))
      Library = std::max(Library.value_or(""), Dir);
  if (!Library && !Config.LibraryDirs.empty())
    return {false, "outside LibraryDirs"};

  for (StringRef Submodule : Config.Submodules)
    if (isWithin(Path, Submodule) &&
        Library.value_or("").size() < Submodule.size())
      return exempt(Role::Vendored, "the submodule " + quote(Submodule));

  StringRef Rest = Path.drop_front(Library.value_or("").size()).ltrim('/');
  for (; !FolderPasses && Rest.contains('/'); Rest = Rest.split('/').second) {
    StringRef Folder = Rest.split('/').first;
    if (Folder == "single_include")
      return {false, "an amalgamation, which is made from other files: the "
                     "folder 'single_include'"};
    if (Role R = roleOfFolder(Folder, Rest.size() == Path.size());
        R != Role::Library)
      return exempt(R, "the folder " + quote(Folder));
  }
  Role R = roleOfName(llvm::sys::path::stem(Rest));
  ScopeVerdict ByName =
      R != Role::Library
          ? exempt(R, "the file's name")
          : ScopeVerdict{true, Library ? "in LibraryDirs" : "library code"};
  ByName.IsOpen = true;
  return ByName;
}

} // namespace assert_tidy
