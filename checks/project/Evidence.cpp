#include "project/Evidence.h"
#include "scan/IncludeLines.h"
#include "scan/SplicedText.h"
#include "support/ByteSearch.h"
#include "support/Text.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {
namespace {

namespace path = llvm::sys::path;

/// The text after the comments that open it.
StringRef afterComments(StringRef Text) {
  return Text.substr(SplicedText(Text).nextToken(contentStart(Text), false));
}

bool isGenerated(StringRef Text) {
  constexpr size_t MaxOpening = 2000;
  static constexpr llvm::StringLiteral Hints[] = {"rated", "algamat", "merged"};
  Text = Text.take_front(MaxOpening);
  Text = Text.drop_back(afterComments(Text).size());
  if (!holdsAnyCase(Text, Hints))
    return false;
  std::string Opening = Text.lower();
  auto SaysAny = [&](std::initializer_list<StringRef> Phrases) {
    return llvm::any_of(Phrases,
                        [&](StringRef Each) { return holds(Opening, Each); });
  };
  return SaysAny({"is an amalgamat", "is amalgamated", "amalgamated sour",
                  "amalgamated head", "merged from mult"}) ||
         (SaysAny({"do not edit", "don't edit", "do not modify"}) &&
          SaysAny({"generated", "amalgamat"}));
}

StringRef stemOf(StringRef Spelling) {
  return path::stem(Spelling.drop_front().drop_back());
}

/// A library may have a self-test under an #if, which does not count.
bool hasMain(StringRef Text) {
  if (!holds(Text, "main"))
    return false;
  int Depth = 0;
  for (StringRef Line : llvm::split(Text, '\n'))
    if (StringRef Rest = Line.drop_while(llvm::isSpace);
        Rest.consume_front("#")) {
      Rest = Rest.ltrim();
      Depth += Rest.starts_with("if") - Rest.starts_with("endif");
    } else if (!Depth) {
      Line.consume_front("int ");
      if (Line.consume_front("main") && Line.ltrim().starts_with("("))
        return true;
    }
  return false;
}

/// What shows the file to be a test or a program, or "".
std::string signOfConsumer(StringRef Text) {
  if (hasMain(Text))
    return "its 'main'";
  for (StringRef Spelling : includedBy(Text))
    if (isOneOf(stemOf(Spelling),
                {"gtest", "gmock", "catch", "catch_test_macros", "doctest",
                 "unit_test", "cmocka", "unity", "criterion", "testharness",
                 "benchmark"}))
      return quote(Spelling.drop_front().drop_back());
  return "";
}

} // namespace

bool looksLikeSource(StringRef Text) {
  Text = afterComments(Text);
  return Text.consume_front("#") &&
         isOneOf(Text.take_while(llvm::isAlpha),
                 {"include", "import", "pragma", "if", "ifdef", "ifndef",
                  "define"});
}

void Evidence::noteIncludes(StringRef Text, const Project &Home) {
  static const Settings Plain;
  SmallVector<StringRef, 32> Spellings = includedBy(Text);
  // Most files have them together, and one search does for all.
  if (Spellings.empty() ||
      !maySoundLikeConsumer(Text.slice(Spellings.front().begin() - Text.begin(),
                                       Spellings.back().end() - Text.begin())))
    return;
  // A header in a folder of tests is not the one in question.
  llvm::erase_if(Spellings, [&](StringRef Spelling) {
    return !maySoundLikeConsumer(Spelling) ||
           !judge(Spelling.drop_front().drop_back(), Plain).IsOpen;
  });
  if (Spellings.empty() || !signOfConsumer(Text).empty())
    return;
  std::lock_guard Guard(Lock);
  for (StringRef Spelling : Spellings)
    Libraries[Home.root()].Stems.insert(stemOf(Spelling));
}

void Evidence::hasSeenAllOf(const Project &Home) {
  std::lock_guard Guard(Lock);
  Libraries[Home.root()].IsComplete = true;
}

bool Evidence::isIncludedByLibrary(StringRef Path, const FolderRules &Rules) {
  const Project &Home = Rules.Home;
  std::lock_guard OneAtATime(Searching);
  std::unique_lock Guard(Lock);
  Library &Known = Libraries[Home.root()];
  if (!std::exchange(Known.IsComplete, true)) {
    Guard.unlock();
    Home.walk([&](StringRef Other, bool IsFolder) {
      if (IsFolder)
        return mayHoldLibrary(Home.relative(Other), Rules.Config) &&
               !Home.disk().exists(joinPath(Other, BuildMarker));
      if (kindOf(Other) != FileKind::Other &&
          judge(Home.relative(Other), Rules.Config).InScope)
        noteIncludes(Home.read(Other), Home);
      return false;
    });
    Guard.lock();
  }
  return Known.Stems.contains(path::stem(Path));
}

bool Evidence::hangsOnIncluders(const ScopeVerdict &ByName, StringRef Path,
                                StringRef Text, const FolderRules &Rules) {
  auto IsOwnHeader = [&](StringRef Spelling) {
    return stemOf(Spelling) == path::stem(Path);
  };
  // The search reads the whole library, so it is only for a file that matters.
  return ByName.IsOpen && !ByName.InScope &&
         (isIncluded(kindOf(Path)) ||
          llvm::any_of(includedBy(Text), IsOwnHeader)) &&
         signOfConsumer(Text).empty() && !isGenerated(Text) &&
         !llvm::expectedToStdOptional(scan(Text, Rules.Config.Macros))
              .value_or(std::vector<Site>())
              .empty();
}

ScopeVerdict Evidence::weigh(ScopeVerdict ByName, StringRef Path,
                             StringRef Text, const FolderRules &Rules) {
  if (hangsOnIncluders(ByName, Path, Text, Rules) &&
      isIncludedByLibrary(Path, Rules))
    return {true, "library code includes it, or its header"};
  if (!std::exchange(ByName.IsOpen, false))
    return ByName;
  if (isGenerated(Text))
    return {false, "generated code: its opening comment says so"};
  if (std::string Sign =
          ByName.InScope && maySoundLikeConsumer(path::stem(Path))
              ? signOfConsumer(Text)
              : "";
      !Sign.empty())
    return {false, "test code: its name, and " + Sign, true};
  return ByName;
}

} // namespace assert_tidy
