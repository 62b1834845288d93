#include "remedy/Includes.h"
#include "gtest/gtest.h"

namespace assert_tidy {
namespace {

std::string withIncludes(const std::string &Text,
                         const std::set<std::string> &Headers = {"\"c/c.h\""}) {
  Source File = llvm::cantFail(Source::lex("/a.cpp", Text));
  return applyEdits(Text, addPrelude(File, {Headers}));
}

TEST(Includes, StandOutsideArmsAndAfterFeatureMacros) {
  const std::pair<const char *, const char *> Cases[] = {
      {"int a;\n", "#include \"c/c.h\"\n\nint a;\n"},
      {"\xEF\xBB\xBFint a;", "\xEF\xBB\xBF#include \"c/c.h\"\n\nint a;"},
      {"// Licence\n\n// About a.\nint a;\n",
       "// Licence\n\n#include \"c/c.h\"\n\n// About a.\nint a;\n"},
      {"#include <a.h>\r\n\r\nint a;",
       "#include <a.h>\r\n\r\n#include \"c/c.h\"\r\n\r\nint a;"},
      {"#include <a.h> /* a\n b */\nint a;",
       "#include <a.h> /* a\n b */\n\n#include \"c/c.h\"\nint a;"},
      {"#define _GNU_SOURCE\n#if A\n#include <a.h>\n#endif\nint a;",
       "#define _GNU_SOURCE\n#if A\n#include <a.h>\n#endif\n\n#include "
       "\"c/c.h\"\nint a;"},
      {"#ifndef G\n#define G\n#ifdef __cplusplus\nextern \"C\" "
       "{\n#endif\n#include <a.h>\n#endif\n",
       "#ifndef G\n#define G\n\n#include \"c/c.h\"\n#ifdef __cplusplus\nextern "
       "\"C\" {\n#endif\n#include <a.h>\n#endif\n"},
      {"#if A\n#include \"c/c.h\"\n#endif\nint a;",
       "#if A\n#include \"c/c.h\"\n#endif\n\n#include \"c/c.h\"\nint a;"},
      {"#include \"c/c.h\"\nint a;", "#include \"c/c.h\"\nint a;"},
  };
  for (auto [Before, After] : Cases)
    EXPECT_EQ(withIncludes(Before), After);
}

TEST(Includes, KeepEachParagraphSorted) {
  EXPECT_EQ(
      withIncludes("#include \"own.h\"\n\n#include <map>\n#include "
                   "<vector>\n\n#include \"b.h\"\n#include \"d.h\"\nint a;",
                   {"\"c/c.h\"", "<string>", "<stdexcept>"}),
      "#include \"own.h\"\n\n#include <map>\n#include <stdexcept>\n#include "
      "<string>\n#include <vector>\n\n"
      "#include \"b.h\"\n#include \"c/c.h\"\n#include \"d.h\"\nint a;");
}

TEST(Includes, NeverPrecedeAHeaderThatMayConfigureTheSystem) {
  EXPECT_EQ(withIncludes("#include \"x.h\"\n#include \"y.h\"\nint a;"),
            "#include \"x.h\"\n#include \"y.h\"\n#include \"c/c.h\"\nint a;");
}

} // namespace
} // namespace assert_tidy
