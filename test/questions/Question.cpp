#include "questions/Question.h"
#include "fix/Reading.h"

namespace assert_tidy {

static void expectAnswer(const Finding &F, StringRef Line) {
  auto [Wanted, Text] = Line.rsplit("// ").second.split(": ");
  SCOPED_TRACE(
      (Line + "\nreason: " + F.Against.Text + "\nevidence: " + F.Evidence)
          .str());
  bool IsAboutThrows = isOneOf(Wanted, {"throws", "no-throw"});
  EXPECT_EQ(F.Against ? F.Against.Code.Name.str() : "safe",
            IsAboutThrows ? "safe" : Wanted.str());
  EXPECT_THAT(IsAboutThrows ? F.Evidence : F.Against.Text,
              HasSubstr(Text.str()));
  if (IsAboutThrows && F.Preferred) {
    EXPECT_EQ(F.Preferred->Throws.empty(), Wanted == "no-throw");
  }
}

TEST_P(Question, IsAnswered) {
  StringRef Code = StringRef(GetParam().Code).ltrim('\n');
  std::string Text =
      ((Code.starts_with("-- ") ? "\n" : "\n-- a.cpp\n") + Code).str();
  std::vector<std::string> Commands;
  for (StringRef Part : llvm::split(StringRef(Text).drop_front(4), "\n-- ")) {
    auto [Head, Body] = Part.split('\n');
    auto [Name, Flags] = Head.split(' ');
    write(Name, (Body + "\n").str());
    if (FileKind Kind = kindOf(Name);
        Kind == FileKind::C || Kind == FileKind::Cxx)
      Commands.push_back((Twine(Kind == FileKind::C ? "cc" : "c++ -std=c++17") +
                          " -DNDEBUG -include assert.h " + Flags + " -c " +
                          Name)
                             .str());
  }
  database(Commands);

  Workspace Space;
  ProjectFiles Files(Space, {Root});
  Cache None(false);
  Workers Pool(1);
  Analysis Program(Files, None, Pool, {});
  Conversion C = {[](const Finding &) { return false; }};
  ASSERT_EQ(
      toString(readProject({Space, Files, Program, None, {Root}, "", ""}, C)),
      "");
  for (const AnalysedUnit &U : Program.units())
    for (const Complaint &Said : U.Errors)
      ADD_FAILURE() << Said.text();
  EXPECT_FALSE(C.States.empty());
  for (const auto &[Path, State] : C.States)
    for (const Finding &F : State.Findings) {
      StringRef Source = State.File->text();
      expectAnswer(F, Source.slice(lineStart(Source, F.Offset),
                                   lineEnd(Source, F.Offset)));
    }
}

} // namespace assert_tidy
