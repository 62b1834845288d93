#include "scan/Scan.h"
#include "scan/Suppressions.h"
#include "gmock/gmock.h"

namespace assert_tidy {
namespace {

using testing::HasSubstr;

/// The names found, or the error.
std::string namesIn(const std::string &Text, const MacroSet &Macros = {}) {
  Expected<std::vector<Site>> Sites = scan(Text, Macros);
  if (!Sites)
    return toString(Sites.takeError());
  std::string Names;
  for (const Site &S : *Sites)
    Names += (Names.empty() ? "" : " ") + S.Name;
  return Names;
}

TEST(Scan, TellsUsesFromLookalikes) {
  const std::pair<const char *, const char *> Cases[] = {
      {"assert(a)", "assert"},
      {"assert(", "assert"},
      {"void assert(bool); ns::assert(a); a. /**/ assert(b);", ""},
      {"#define ENSURE assert\n", "assert"},
      {"#define CALL(f) f##assert(1) #assert(2)\n", ""},
      {"#define A assert /* c\n */ (1)\n", "assert"},
      {"#define A 1 + assert\n(1)", ""},
      {"#pragma a.\nassert(1)", "assert"},
      {"#include <it's/*.h>\nassert(1)", "assert"},
      {"/* a */ #if 0\nassert(1)\n#endif", ""},
      {"a /*\n*/ #if 0\nassert(1)", "assert"},
      {"x = 1.e1'0; assert(1); y = 'a';", "assert"},
      {"DCHECK(a); DCHECK_EQ(a, b); DCHECK_IS_ON(); ABSL_DCHECK_LT(a, b);",
       "DCHECK DCHECK_EQ ABSL_DCHECK_LT"},
      {"GGML_ASSERT(a); FAISS_ASSERT(a); CV_Assert(a); BOOST_VERIFY(a); "
       "CHECK(a);",
       ""},
  };
  for (auto [Text, Names] : Cases)
    EXPECT_EQ(namesIn(Text), Names) << Text;
}

TEST(Scan, KnowsTheCommonMacros) {
  for (std::string Name :
       {"ABSL_ASSERT", "Q_ASSERT", "Q_ASSERT_X", "BOOST_ASSERT",
        "BOOST_ASSERT_MSG", "eigen_assert", "_ASSERTE", "MOZ_ASSERT",
        "CV_DbgAssert", "KOKKOS_ASSERT", "CUTLASS_ASSERT", "cudf_assert",
        "_CCCL_ASSERT", "TORCH_INTERNAL_ASSERT_DEBUG_ONLY"})
    EXPECT_EQ(namesIn(Name + "(x);"), Name);
}

TEST(Scan, TakesAProjectsOwnMacros) {
  MacroSet Macros;
  llvm::cantFail(Macros.add("VERIFY_DBG*=VERIFY*"));
  Macros.remove("DCHECK*");
  EXPECT_EQ(
      namesIn(
          "#define VERIFY_DBG(c) assert(c)\nVERIFY_DBG_EQ(a, b); DCHECK(a);",
          Macros),
      "VERIFY_DBG_EQ");
  EXPECT_EQ(Macros.describe("VERIFY_DBG_EQ").Twin, "VERIFY_EQ");
  EXPECT_THAT(toString(Macros.add("A*=B")), HasSubstr("is not NAME"));
}

TEST(Scan, FindsANameAtEveryAlignment) {
  for (size_t Before = 0; Before < 70; ++Before)
    for (size_t After : {0, 1, 15, 33})
      EXPECT_EQ(namesIn(std::string(Before, ' ') + "assert(" +
                        std::string(After, ' ')),
                "assert");
}

TEST(Scan, RefusesWhatItCannotRead) {
  EXPECT_EQ(namesIn("\n/* assert(a)"), "line 2: unterminated comment");
  EXPECT_EQ(namesIn("R\"x( assert(a) )\""), "line 1: unterminated raw string");
  EXPECT_THAT(namesIn("// a\rassert(a);\r"), HasSubstr("carriage return"));
  std::string Deep;
  for (int I = 0; I < 1001; ++I)
    Deep += "#if A\n";
  EXPECT_THAT(namesIn(Deep + "assert(a);"), HasSubstr("limit of 1000"));
}

TEST(Suppressions, AreAddedWhereTheyCannotBreakTheCode) {
  // The scanner of clang-tidy would take a whole keyword here for a real one.
  std::string Keyword = "NO"
                        "LINT";
  const std::pair<std::string, std::string> Cases[] = {
      {"{\r\n\tassert(a);",
       "{\r\n\t// " + Keyword + "NEXTLINE(c): why\r\n\tassert(a);"},
      {"if (a) assert(b);", "if (a) /* " + Keyword + "(c): why */ assert(b);"},
      {"#define A \\\n assert(a)",
       "#define A \\\n /* " + Keyword + "(c): why */ assert(a)"},
  };
  for (const auto &[Before, After] : Cases) {
    EXPECT_EQ(applyEdits(Before, {addSuppression(Before, Before.find("assert"),
                                                 "c", "why")}),
              After);
    EXPECT_TRUE(Suppressions(After, "c").covers(After.find("assert")));
    EXPECT_FALSE(Suppressions(After, "d").covers(After.find("assert")));
  }
}

} // namespace
} // namespace assert_tidy
