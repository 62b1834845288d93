#include "project/Evidence.h"
#include "support/ByteSearch.h"
#include "support/Text.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {
namespace {

namespace path = llvm::sys::path;

/// The text after the comments that open it.
StringRef afterComments(StringRef Text) {
  for (Text = Text.substr(contentStart(Text)).ltrim();
       Text.starts_with("//") || Text.starts_with("/*"); Text = Text.ltrim())
    Text = Text.starts_with("//") ? Text.split('\n').second
                                  : Text.substr(2).split("*/").second;
  return Text;
}

bool isGenerated(StringRef Text) {
  constexpr size_t MaxOpening = 2000;
  Text = Text.take_front(MaxOpening);
  std::string Opening = Text.drop_back(afterComments(Text).size()).str();
  for (char &C : Opening)
    C = llvm::toLower(C);
  auto SaysAny = [&](std::initializer_list<StringRef> Phrases) {
    return llvm::any_of(Phrases,
                        [&](StringRef Each) { return holds(Opening, Each); });
  };
  return SaysAny({"is an amalgamat", "is amalgamated", "amalgamated sour",
                  "amalgamated head", "merged from mult"}) ||
         (SaysAny({"do not edit", "don't edit", "do not modify"}) &&
          SaysAny({"generated", "amalgamat"}));
}

/// Lines are enough here, and much cheaper than tokens.
struct Outline {
  explicit Outline(StringRef Text) {
    int Depth = 0;
    for (StringRef Line : llvm::split(Text, '\n')) {
      if (StringRef Rest = Line.ltrim(); Rest.consume_front("#")) {
        Rest = Rest.ltrim();
        Depth += Rest.starts_with("if") - Rest.starts_with("endif");
        if (Rest.consume_front("include"))
          Includes.push_back(Rest.ltrim().substr(1).take_until(
              [](char C) { return C == '"' || C == '>'; }));
      } else if (!Depth) {
        // A library may have a self-test under an #if.
        Line.consume_front("int ");
        HasMain |= Line.consume_front("main") && Line.ltrim().starts_with("(");
      }
    }
  }

  StringRef framework() const {
    for (StringRef Name : Includes)
      if (isOneOf(path::stem(Name),
                  {"gtest", "gmock", "catch", "catch_test_macros", "doctest",
                   "unit_test", "cmocka", "unity", "criterion", "testharness",
                   "benchmark"}))
        return Name;
    return "";
  }

  SmallVector<StringRef> Includes;
  bool HasMain = false;
};

} // namespace

bool looksLikeSource(StringRef Text) {
  Text = afterComments(Text);
  return Text.consume_front("#") &&
         isOneOf(Text.take_while(llvm::isAlpha),
                 {"include", "import", "pragma", "if", "ifdef", "ifndef",
                  "define"});
}

bool Evidence::isIncludedByLibrary(StringRef Path, const FolderRules &Rules) {
  const Project &Home = Rules.Home;
  std::lock_guard Guard(Lock);
  auto [Entry, IsNew] = Included.try_emplace(Home.root());
  llvm::StringSet<> &Stems = Entry->second;
  static const Settings Plain;
  if (IsNew)
    Home.walk([&](StringRef Other, bool IsFolder) {
      if (IsFolder)
        return mayHoldLibrary(Home.relative(Other), Rules.Config) &&
               !Home.disk().exists(joinPath(Other, BuildMarker));
      if (kindOf(Other) == FileKind::Other ||
          !judge(Home.relative(Other), Rules.Config).InScope)
        return false;
      std::string Text = Home.read(Other);
      // A header in a folder of tests is not the one in question.
      if (Outline File(Text); !File.HasMain && File.framework().empty())
        for (StringRef Name : File.Includes)
          if (judge(Name, Plain).IsOpen)
            Stems.insert(path::stem(Name));
      return false;
    });
  return Stems.contains(path::stem(Path));
}

ScopeVerdict Evidence::weigh(ScopeVerdict ByName, StringRef Path,
                             StringRef Text, const FolderRules &Rules) {
  if (!std::exchange(ByName.IsOpen, false))
    return ByName;
  if (isGenerated(Text))
    return {false, "generated code: its opening comment says so"};
  if (ByName.InScope && !maySoundLikeConsumer(path::stem(Path)))
    return ByName;
  Outline File(Text);
  if (File.HasMain || !File.framework().empty())
    return !ByName.InScope
               ? ByName
               : ScopeVerdict{false,
                              "test code: its name, and " +
                                  (File.HasMain ? "its 'main'"
                                                : quote(File.framework())),
                              true};
  // The search reads the whole library, so it is only for a file that matters.
  bool HasHeader = isIncluded(kindOf(Path)) ||
                   llvm::any_of(File.Includes, [&](StringRef Name) {
                     return path::stem(Name) == path::stem(Path);
                   });
  if (ByName.InScope || !HasHeader ||
      llvm::expectedToStdOptional(scan(Text, Rules.Config.Macros))
          .value_or(std::vector<Site>())
          .empty() ||
      !isIncludedByLibrary(Path, Rules))
    return ByName;
  return {true, "library code includes it, or its header"};
}

} // namespace assert_tidy
