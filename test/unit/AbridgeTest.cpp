// What is lexed of a file in part is lexed as it is in the whole.
#include "scan/Abridge.h"
#include "scan/Scan.h"
#include "scan/WordSearch.h"
#include "gmock/gmock.h"
#include <random>

namespace assert_tidy {
namespace {

class CodeGenerator {
public:
  explicit CodeGenerator(unsigned Seed) : Random(Seed) {}

  std::string declarations(int Depth = 0) {
    std::string Text;
    for (unsigned N = Depth ? Random() % 5 : 12; N; --N)
      Text += declaration(Depth) +
              pick({"\n", "\r\n", " ", " /* }; */ ", " // {\n"});
    return Text;
  }

private:
  std::string pick(std::initializer_list<const char *> Choices) {
    return Choices.begin()[Random() % Choices.size()];
  }

  std::string statements(int Depth) {
    std::string Text;
    for (unsigned N = Random() % 4; N; --N)
      Text += Random() % 9 == 0 ? "assert(n);"
              : Depth < 3 && Random() % 3 == 0
                  ? pick({"if (a) {", "for (;;) {", "struct L {"}) +
                        statements(Depth + 1) + "};"
                  : pick({"g('}', \"{;\");", "int v[] = {1'0, 2};",
                          "h([] { return; });", "s = R\"x(\n#if }\n)x\";",
                          "\n#pragma unroll\n"});
    return Text;
  }

  std::string declaration(int Depth) {
    switch (Depth < 3 ? Random() % 9 : Random() % 4) {
    case 0:
      return pick({"int x;", "enum E { A, B };", "int a[] = {1, 2}, b;",
                   "\n#define M(x) { x; \\\n }\n"});
    case 1:
      return "C(int n) : a{n}, b{n} {" + statements(0) + "}";
    case 2:
    case 3:
      return pick({"void f(int n) {", "template <class T> T f(T n = {}) {"}) +
             statements(0) + "}";
    case 4:
      return pick({"namespace n {", "extern \"C\" {"}) +
             declarations(Depth + 1) + "}";
    case 5:
      return "class C : B { public: " + declarations(Depth + 1) + "};";
    case 6:
      return "WRAP(" + declarations(Depth + 1) + ")";
    case 7:
      return "\n#if A\nvoid f(int n) {\n#else\nvoid f() {\n#endif\n" +
             statements(0) + "}";
    default:
      return pick({"\n#if 0\n", "\n#ifdef B\n"}) + declarations(Depth + 1) +
             "\n#else\n" + declarations(Depth + 1) + "\n#endif\n";
    }
  }

  std::mt19937 Random;
};

/// The function around the offset, and the head of each bracket around that.
std::string contextOf(const Source &File, unsigned Offset) {
  unsigned I = File.tokenAt(Offset), Function = File.functionOf(I);
  std::string Text = std::to_string(File.lineOf(I)) + " " +
                     std::to_string(File[I].Arm) + " " +
                     File.flatten(File.inside(Function));
  while ((I = File[I].Parent))
    Text += " in " + File.flatten(File.headOf(I));
  return Text;
}

std::string directivesOf(const Source &File) {
  std::string Text;
  for (Range Line : File.directives())
    Text +=
        File.flatten(Line) + (File.isConditional(Line.Begin) ? " ?\n" : "\n");
  return Text;
}

TEST(Abridge, KeepsEachSitesContextAndEveryDirective) {
  size_t All = 0, Kept = 0, Sites = 0;
  for (unsigned Seed = 0; Seed < 400 && !HasFailure(); ++Seed) {
    std::string Text = CodeGenerator(Seed).declarations();
    if (Seed % 2)
      Text = "#ifndef G\n#define G\n" + Text +
             (Seed % 4 == 1 ? "\n#endif" : "\n#endif\nint y;");
    SCOPED_TRACE(Text);
    std::vector<unsigned> Offsets;
    for (const Site &S : llvm::cantFail(scan(Text, MacroSet())))
      Offsets.push_back(S.Offset);
    std::string Outline = outlineOf(Text);
    Source Whole = llvm::cantFail(Source::lex("", Text));
    Source Part = llvm::cantFail(
        lexAround("", Text, Offsets, llvm::BitVector(Whole.arms().size())));
    for (unsigned Offset : Offsets)
      EXPECT_EQ(contextOf(Part, Offset), contextOf(Whole, Offset));
    EXPECT_EQ(directivesOf(Part), directivesOf(Whole));
    EXPECT_EQ(directivesOf(llvm::cantFail(Source::lex("", Outline))),
              directivesOf(Whole));
    All += Whole.size();
    Kept += Part.size();
    Sites += Offsets.size();
  }
  EXPECT_GT(Sites, 1000U);
  EXPECT_LT(Kept, All * 9 / 10);
}

TEST(Abridge, LeavesOutNothingOfAWholeArm) {
  StringRef Text = "int a; int b;\n#if D\nint c; int d;\n#endif\n";
  llvm::BitVector Arms(2);
  Arms.set(1);
  Source Part = llvm::cantFail(lexAround("", Text, {}, Arms));
  EXPECT_EQ(Part.flatten(Part.code()), "int a; int c; int d;");
}

TEST(WordSearch, FindsWholeWordsInCodeAtEveryAlignment) {
  std::string Long(70, 'w');
  WordSearch Search({"throw", "x", Long});
  for (size_t Shift = 0; Shift < 70; ++Shift) {
    std::string Idle = std::string(Shift, ' ') +
                       "/* throw */ \"x\" rethrow throws x$ " + Long +
                       "w\n#define M throw\n#if 0\nx\n#endif\n",
                Text = Idle + "throw " + Long + "(x";
    std::vector<std::string> Found;
    Search.forEachUse(Text, [&](StringRef Use) {
      Found.push_back(Use.str());
      return true;
    });
    EXPECT_THAT(Found, testing::ElementsAre("throw", Long, "x"));
    for (StringRef Word : Found) {
      EXPECT_TRUE(usesWord(Text, Word));
      EXPECT_FALSE(usesWord(Idle, Word));
    }
  }
}

} // namespace
} // namespace assert_tidy
