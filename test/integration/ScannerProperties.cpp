// On generated text, the scanner finds the asserts that clang's preprocessor
// expands. Each assert has a number for its condition, by which both are read.
#include "scan/Scan.h"
#include "scan/Source.h"
#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"
#include <random>
#include <set>

namespace assert_tidy {
namespace {

class TextGenerator {
public:
  explicit TextGenerator(unsigned Seed) : Random(Seed) {}

  std::string file() {
    std::string Text = lines(0);
    return pick({"", "\xEF\xBB\xBF"}) +
           (Random() % 2 ? Text : llvm::join(llvm::split(Text, '\n'), "\r\n"));
  }

private:
  std::string pick(std::initializer_list<const char *> Choices) {
    return Choices.begin()[Random() % Choices.size()];
  }

  std::string call() {
    std::string Name = "assert";
    if (Random() % 6 == 0)
      Name.insert(1 + Random() % 5, "\\\n");
    return Name + pick({"", "", " ", "/**/", " \\\n", "\t/* ( */ "}) + "(" +
           std::to_string(++Count) + ")";
  }

  std::string piece() {
    switch (Random() % 9) {
    case 0:
      return pick({"/*", "/\\\n*", "/*/", "/* // \" \xE9\n"}) + call() +
             pick({"*/", "**/", "*\\\n/"});
    case 1:
      return pick({"\"", "L\"\\\"", "u8\"/*", "\"'\\\n", "DIR\""}) + call() +
             pick({"\"", "\\\\\""});
    case 2:
      return pick({"R\"x(", "u8R\"x(\")\" ", "LR\"x(\\"}) + call() + ")x\"";
    case 3:
      return pick({"'\"'", "'\\''", "u8'a'", "1'000", "0xA'B", "1.5e1'0",
                   "a / b", "'/'", "\"//\""});
    case 4:
      return pick({"my_", "x$", "re\\\n", "\xC3\xA9", "static_"}) + call();
    default:
      return call();
    }
  }

  std::string line() {
    std::string Text;
    for (unsigned N = Random() % 5; N; --N)
      Text += piece() + pick({" ", "; ", "+", ","});
    if (Random() % 5 == 0)
      Text += pick({"// ", "// it's \\\n", "/\\\n/ /*"}) + call();
    return Text + "\n";
  }

  /// Every arm but an `#if 0` is one that the preprocessor takes.
  std::string lines(int Depth) {
    std::string Text;
    for (unsigned N = Depth ? Random() % 4 : 60; N; --N) {
      std::string Hash = pick({"#", "  # ", "/* c */ #", "#/**/"}),
                  Macro = "M" + std::to_string(++Count);
      unsigned Kind = Depth < 4 ? Random() % 10 : 9;
      if (Kind == 0)
        Text += Hash + pick({"if 0\n", "if 0 // off\n", "i\\\nf 0\n"}) +
                lines(Depth + 1) + pick({"", "it's prose\n"}) +
                pick({"#else\n", "#elif 1\n"}) + lines(Depth + 1) + Hash +
                "endif\n";
      else if (Kind == 1)
        Text += Hash + pick({"if 1\n", "ifndef U\n", "if 0 || 1\n"}) +
                lines(Depth + 1) + "#elif 0\n" + line() + "#endif\n";
      else if (Kind == 2)
        Text += Hash + "define " + Macro + " ; " + line() + Macro + "\n";
      else
        Text += line();
    }
    return Text;
  }

  std::mt19937 Random;
  unsigned Count = 0;
};

using ScannerProperty = Sandbox;

TEST_F(ScannerProperty, AgreesWithThePreprocessor) {
  size_t Total = 0;
  for (unsigned Seed = 0; Seed < 150 && !HasFailure(); ++Seed) {
    std::string Text = TextGenerator(Seed).file();
    write("a.cpp", Text);
    std::set<std::string> Expanded, Scanned;
    std::string Output =
        must("clang -E -P -w -std=c++20 '-Dassert(n)=@n@' a.cpp");
    for (auto [I, Part] : llvm::enumerate(
             llvm::to_vector_of<StringRef>(llvm::split(Output, '@'))))
      if (I % 2)
        Expanded.insert(Part.trim().str());
    Source Tokens = llvm::cantFail(Source::lex("a.cpp", Text));
    for (const Site &S : llvm::cantFail(scan(Text, MacroSet())))
      Scanned.insert(Tokens.spelling(Tokens.tokenAt(S.Offset) + 2).str());
    EXPECT_EQ(Scanned, Expanded) << "seed " << Seed << '\n' << Text;
    Total += Scanned.size();
  }
  EXPECT_GT(Total, 5000U);
}

} // namespace
} // namespace assert_tidy
