// Holds the manual to the product.
#include "project/Settings.h"
#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <set>

namespace assert_tidy {
namespace {

std::set<std::string> matchesOf(StringRef Pattern, StringRef Text) {
  std::set<std::string> Found;
  llvm::Regex Expression(Pattern, llvm::Regex::Newline);
  for (SmallVector<StringRef> Parts; Expression.match(Text, &Parts);
       Text = Text.substr(Parts[0].end() - Text.begin()))
    Found.insert(Parts[1].str());
  return Found;
}

class Docs : public Sandbox {
protected:
  std::vector<std::string> blocks(StringRef Pages, StringRef Language) const {
    std::string Text = must("cd $SOURCE && cat " + Pages);
    std::vector<std::string> Blocks;
    for (StringRef Rest : llvm::drop_begin(llvm::to_vector_of<StringRef>(
             llvm::split(Text, ("```" + Language + "\n").str()))))
      Blocks.push_back(Rest.split("```").first.str());
    EXPECT_THAT(Blocks, Not(IsEmpty()));
    return Blocks;
  }
};

TEST_F(Docs, ListEveryOptionOfEveryCommand) {
  std::string Page = read(sourcePath("docs/commands.md"));
  std::set<std::string> Commands =
      matchesOf("^  ([a-z][a-z-]+) +- ", must("assert-tidy --help"));
  EXPECT_EQ(Commands.size(), 7U);
  for (const std::string &Command : Commands) {
    StringRef Section = StringRef(Page)
                            .split("\n## " + Command + "\n")
                            .second.split("\n## ")
                            .first;
    EXPECT_FALSE(Section.empty()) << Command;
    std::string Help = must("assert-tidy " + Command + " --help");
    EXPECT_EQ(matchesOf("^\\| `(-[a-zA-Z-]+)", Section),
              matchesOf("^  (-[a-zA-Z-]+)",
                        StringRef(Help).split("assert-tidy options").second));
  }
}

TEST_F(Docs, ListEverySettingWithItsDefault) {
  std::string Page = read(sourcePath("docs/configuration.md"));
  std::set<std::string> Settable;
  for (const auto &[Name, Default] : Settings::defaults()) {
    std::string Short = Name.split('.').second.str();
    Settable.insert(Short);
    EXPECT_THAT(
        Page,
        HasSubstr(Short + (Default.empty() ? "`" : "` | `" + Default + "`")));
  }
  EXPECT_THAT(matchesOf("\\| `([A-Z][A-Za-z]+)` ", Page),
              testing::IsSubsetOf(Settable));
}

TEST_F(Docs, ConfigurationsAreValid) {
  must("mkdir include src");
  for (const std::string &Text : blocks("docs/configuration.md", "yaml")) {
    write(".clang-tidy", Text);
    must("assert-tidy check");
  }
}

TEST_F(Docs, EachDiffIsWhatFixWrites) {
  bool Skipped = false;
  for (const std::string &Diff : blocks("README.md docs/checks/*.md", "diff")) {
    std::string Path =
                    StringRef(Diff).split('\n').first.split("a/").second.str(),
                Before, After;
    bool IsCuda = StringRef(Path).ends_with(".cu");
    if (IsCuda && !hasCuda()) {
      Skipped = true;
      continue;
    }
    for (StringRef Line : llvm::split(
             StringRef(Diff).split("+++").second.split('\n').second.drop_back(),
             '\n')) {
      Before += Line.starts_with("+") ? "" : (Line.substr(1) + "\n").str();
      After += Line.starts_with("-") ? "" : (Line.substr(1) + "\n").str();
    }
    write(Path, Before);
    std::string Compile = (IsCuda ? "nvcc -c " : "c++ -c ") + Path;
    database({Compile});
    must("assert-tidy fix " + Path + " && " + Compile);
    EXPECT_EQ(read(Path), After);
  }
  if (Skipped)
    GTEST_SKIP() << "no CUDA Toolkit, so only the C++ examples ran";
}

TEST_F(Docs, TheWorkflowFailsOnAFindingAndOnAPluginThatDoesNotLoad) {
  std::string Workflow = blocks("docs/integrations.md", "yaml").back();
  write("workflow.yml", Workflow);
  if (has("check-jsonschema"))
    must("check-jsonschema --builtin-schema vendor.github-workflows "
         "workflow.yml");
  write("step.sh", StringRef(Workflow).rsplit("run: |\n").second);
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(a "
                          "C)\nadd_library(a a.c)\n");
  write("a.c", "int n;\n");
  must("sed -i 's/tidy-22/tidy/' step.sh && sh -e step.sh");
  write("a.c", "#include <assert.h>\nvoid f(int n) { assert(n); }\n");
  EXPECT_THAT(run("sh -e step.sh"), exits(1));
  write("a.c", "int n;\n");
  EXPECT_THAT(
      run("sed -i 's|plugin=.*|plugin=/absent.so|' step.sh && sh -e step.sh"),
      exits(1));
}

TEST_F(Docs, LinksLeadSomewhere) {
  std::string Pages = must(
      "cd $SOURCE && ls $PWD/README.md $PWD/docs/*.md $PWD/docs/checks/*.md");
  for (StringRef Page : llvm::split(StringRef(Pages).trim(), '\n'))
    for (const std::string &Link : matchesOf("\\]\\(([^)#]+)", read(Page)))
      must("test -e $(dirname " + Page + ")/" + Link);
}

TEST_F(Docs, TheBundledExampleConvertsAndBuilds) {
  if (has("nvcc") && !hasCuda())
    GTEST_SKIP() << "this clang cannot read the CUDA Toolkit";
  must("cp -r $SOURCE/test/example/. . && cmake -B build "
       "-DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON\n"
       "assert-tidy fix && cmake --build build");
  EXPECT_THAT(read("src/gather.cu"),
              HasSubstr("CHECKED_ASSERT(row < n, \"bad row\""));
}

} // namespace
} // namespace assert_tidy
