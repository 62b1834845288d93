#include "project/Standards.h"
#include "llvm/Support/Regex.h"

namespace assert_tidy {

Standards Standards::declaredBy(const Project &Home) {
  // What stands before the number, in CMake, Make, Meson, Autoconf and Bazel.
  static const llvm::Regex Declaration(
      "(cxx_std_|CXX_STANDARD[ "
      "\"]+|std=(c|gnu)\\+\\+|STDCXX[_([]+|c_std_|C_STANDARD[ "
      "\"]+|std=(c|gnu))([0-9][0-9x])");
  Standards Oldest;
  for (StringRef Name :
       {"CMakeLists.txt", "src/CMakeLists.txt", "Makefile", "Makefile.am",
        "lib/Makefile", "src/Makefile", "meson.build", "configure.ac", "BUILD",
        "BUILD.bazel", ".bazelrc", "setup.py"}) {
    std::string Text = Home.read(joinPath(Home.root(), Name));
    for (StringRef Line : llvm::split(Text, '\n')) {
      SmallVector<StringRef> Match;
      Line = Line.split('#').first;
      // The regular expression is slow, and this runs on each edit in clangd.
      if (llvm::none_of(
              ArrayRef<StringRef>{"std_", "std=", "_STANDARD", "STDCXX"},
              [&](StringRef Word) { return Line.contains(Word); }))
        continue;
      for (unsigned Number = 0; Declaration.match(Line, &Match);
           Line = Line.drop_front(Match[0].end() - Line.begin())) {
        unsigned Year = !llvm::to_integer(Match[4], Number, 10)
                            ? 2011
                            : Number + (Number < 89 ? 2000 : 1900);
        bool IsCxx =
            Match[1].contains_insensitive("cxx") || Match[1].contains('+');
        unsigned &Known = IsCxx ? Oldest.Cxx : Oldest.C;
        Known = std::min(Known, Year);
      }
    }
  }
  return Oldest;
}

} // namespace assert_tidy
