// Each output format, on a file whose name and text need every kind of escape.
#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {
namespace {

namespace json = llvm::json;

/// Follows a path such as "0/location/path".
const json::Value &at(const json::Value &Root, StringRef Path) {
  static const json::Value Missing = nullptr;
  const json::Value *V = &Root;
  for (StringRef Key : llvm::split(Path, '/')) {
    size_t Index = 0;
    if (const json::Array *A = V->getAsArray();
        A && llvm::to_integer(Key, Index) && Index < A->size())
      V = &(*A)[Index];
    else if (const json::Object *O = V->getAsObject(); O && O->get(Key))
      V = O->get(Key);
    else
      return Missing;
  }
  return *V;
}

class Formats : public Sandbox {
protected:
  Formats() {
    write(Path, "#include <assert.h>\r\n"
                "void f(const char *s) { /* \xC3\xA9\xE9 */ assert(*s != '\"' "
                "&& \"100%\\n\x1b\"); }\r\n");
  }

  Result check(StringRef Format) const {
    Result R = run("assert-tidy check --output-format " + Format);
    EXPECT_THAT(R, exits(1));
    return R;
  }

  std::string Path = "src/a b,c:\xC3\xA9%.c";
  std::string Line = "void f(const char *s) { /* \xC3\xA9\xEF\xBF\xBD */ "
                     "assert(*s != '\"' && \"100%\\n\x1b\"); }";
};

TEST_F(Formats, TextHoldsNothingThatATerminalObeys) {
  EXPECT_THAT(check("text").Out,
              AllOf(HasSubstr(Path + ":2:35: warning"), HasSubstr("100%\\n?\""),
                    HasSubstr("| " + std::string(33, ' ') + "^~~~~~\n")));
}

TEST_F(Formats, Json) {
  json::Value V = check("json").json();
  EXPECT_EQ(at(V, "0/path"), Path);
  EXPECT_EQ(at(V, "0/column"), 35);
  EXPECT_EQ(at(V, "0/source"), Line);
}

TEST_F(Formats, GitHub) {
  EXPECT_EQ(check("github").Out,
            "::warning file=src/a "
            "b%2Cc%3A\xC3\xA9%25.c,line=2,col=34,title=asserts-strippable::'"
            "assert' is dropped from "
            "release builds; use a check that is always on%0Aassert(*s != '\"' "
            "&& \"100%25\\n%1B\"); }\n");
}

TEST_F(Formats, GitLabFingerprintsAreDistinctAndSurviveAMove) {
  write("twice.c", "assert(a);\nassert(a);\n");
  json::Value Before = check("gitlab").json();
  EXPECT_EQ(at(Before, "0/location/path"), Path);
  EXPECT_NE(at(Before, "1/fingerprint"), at(Before, "2/fingerprint"));
  write("twice.c", "\nassert(a);\nassert(a);\n");
  json::Value After = check("gitlab").json();
  EXPECT_EQ(at(After, "1/location/lines/begin"), 2);
  EXPECT_EQ(at(After, "1/fingerprint"), at(Before, "1/fingerprint"));
}

TEST_F(Formats, SarifHasFixesOnceTheRuntimeIsThere) {
  EXPECT_EQ(at(check("sarif").json(), "runs/0/results/0/fixes"), nullptr);
  must("assert-tidy init");
  json::Value Finding = at(check("sarif").json(), "runs/0/results/0");
  EXPECT_EQ(at(Finding, "locations/0/physicalLocation/artifactLocation/uri"),
            "src/a%20b%2Cc%3A%C3%A9%25.c");
  EXPECT_EQ(at(Finding, "locations/0/physicalLocation/region/snippet/text"),
            Line);
  auto Replacement = [](int Line, int From, int To, StringRef Text) {
    return json::Object{{"deletedRegion", json::Object{{"startLine", Line},
                                                       {"startColumn", From},
                                                       {"endLine", Line},
                                                       {"endColumn", To}}},
                        {"insertedContent", json::Object{{"text", Text}}}};
  };
  EXPECT_EQ(at(Finding, "fixes/0/artifactChanges/0/replacements"),
            json::Value(
                {Replacement(2, 1, 1, "\r\n#include \"checked/checked.h\"\r\n"),
                 Replacement(2, 34, 64,
                             "CHECKED_ASSERT(*s != '\"', \"100%\\n\x1b\")")}));
}

TEST_F(Formats, SarifHasNoFixThatAnotherFileCastsDoubtOn) {
  std::string Idle = "#include \"m.h\"\nint first;\nvoid idle(void) {}\n";
  write(Path, "");
  write("src/m.h",
        "#ifdef NDEBUG\n#define TRACE(x)\n#else\n#define TRACE(x) x\n#endif\n"
        "#define NEXT (++turn)\n");
  write("src/arm.c",
        Idle +
            "#ifndef NDEBUG\nint second;\nvoid a(void) { depth++; }\n#endif\n");
  write("src/wrapped.c", Idle + "void w(void) { TRACE(calls++); }\n");
  write("src/accepted.c", Idle + "void k(void) { assert(NEXT); }\n");
  must("assert-tidy init && assert-tidy baseline");
  std::string Text = Idle;
  for (StringRef Name : {"size", "depth", "calls", "turn"})
    Text += ("void by_" + Name + "(void) { assert(" + Name + "); }\n").str();
  write("src/new.c", Text);
  for (StringRef Named :
       {"", "src/new.c", "--stdin-filename src/new.c <src/new.c"}) {
    json::Value Results =
        at(check(("sarif " + Named).str()).json(), "runs/0/results");
    EXPECT_NE(at(Results, "0/fixes"), nullptr);
    for (auto [I, Cause] :
         llvm::enumerate(std::array{"arm.c:6", "wrapped.c:4", "accepted.c:4"}))
      EXPECT_THAT(at(Results, std::to_string(I + 1) + "/message/text")
                      .getAsString()
                      .value_or("")
                      .str(),
                  AllOf(HasSubstr("no fix"), HasSubstr(Cause)));
  }
}

TEST_F(Formats, SarifFollowsTheSchema) {
  if (!has("check-jsonschema") || !std::getenv("SARIF_SCHEMA"))
    GTEST_SKIP() << "needs check-jsonschema, and SARIF_SCHEMA set to OASIS's "
                    "sarif-schema-2.1.0.json";
  write("empty/a.c", "");
  must("assert-tidy init");
  for (StringRef Command : {"check", "check empty", "fix --dry-run"})
    must("assert-tidy " + Command +
         " --output-format sarif >out.json || test $? = 1\n"
         "check-jsonschema --regex-variant python --schemafile "
         "\"$SARIF_SCHEMA\" out.json");
}

TEST_F(Formats, AreWholeDocumentsWhenThereIsNoFinding) {
  write(Path, "");
  for (StringRef Format : {"json", "gitlab"})
    EXPECT_EQ(run("assert-tidy check --output-format " + Format).json(),
              json::Value(json::Array()));
  EXPECT_EQ(at(run("assert-tidy check --output-format sarif").json(),
               "runs/0/results"),
            json::Value(json::Array()));
}

} // namespace
} // namespace assert_tidy
