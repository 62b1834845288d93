#include "report/JsonFormats.h"
#include "project/Checks.h"
#include "remedy/Includes.h"
#include "report/Locator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

namespace assert_tidy {
namespace {

namespace json = llvm::json;

json::Value text(StringRef Text) {
  return json::isUTF8(Text) ? json::Value(Text) : json::fixUTF8(Text);
}

json::Value textOrNull(StringRef Text) {
  return Text.empty() ? nullptr : text(Text);
}

std::string uriOf(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    if (llvm::isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + llvm::toHex(StringRef(&C, 1));
  return Uri;
}

class Writer {
public:
  explicit Writer(const FileFindings &File)
      : File(File), Here(File.Text), Uri(uriOf(File.Shown)) {}

  void own(json::OStream &J, const Finding &F) {
    TextPosition At = Here.seek(F.Offset);
    J.attribute("path", text(File.Shown));
    J.attribute("line", At.Line);
    J.attribute("column", At.Column);
    J.attribute("check", F.Check);
    J.attribute("message", text(F.Message));
    J.attribute("source", text(sourceLine()));
    if (!File.Reviewed)
      return;
    J.attribute("function", textOrNull(F.Function));
    J.attribute("class", nameOf(F.Class));
    J.attribute("evidence", text(F.Evidence));
    J.attribute("remedy",
                textOrNull(F.Preferred ? StringRef(F.Preferred->Remedy) : ""));
    J.attribute("replacement",
                textOrNull(F.Preferred
                               ? StringRef(F.Preferred->Edits.front().Text)
                               : ""));
    J.attribute("fixed", File.IsApplied && File.IsApplied(F));
    J.attribute("applicability", !F.Preferred ? "none"
                                 : F.Against  ? "unsafe"
                                              : "safe");
    J.attribute("reason", textOrNull(F.Against.Text));
    J.attribute("reason_code", textOrNull(F.Against.Code.Name));
    J.attribute("throws",
                textOrNull(F.Preferred ? StringRef(F.Preferred->Throws) : ""));
    J.attribute("public", F.IsPublic);
    J.attribute("compiled", F.IsCompiled);
    J.attribute("device", F.IsDevice);
    J.attribute("in_loop", F.InLoop);
    J.attribute("hot", F.IsHot);
    J.attribute("side_effect", F.HasEffect);
  }

  void gitLab(json::OStream &J, const Finding &F) {
    TextPosition At = Here.seek(F.Offset);
    J.attribute("check_name", F.Check);
    J.attribute("description", text(F.Message));
    J.attribute("severity", "major");
    J.attribute("fingerprint", fingerprint(F));
    J.attributeObject("location", [&] {
      J.attribute("path", text(File.Shown));
      J.attributeObject("lines", [&] { J.attribute("begin", At.Line); });
    });
  }

  void sarif(json::OStream &J, const Finding &F) {
    TextPosition At = Here.seek(F.Offset);
    J.attribute("ruleId", F.Check);
    J.attribute("level", "warning");
    textObject(J, "message",
               !F.Against ? F.Message
                          : F.Message + " (no fix: " + F.Against.Text + ")");
    oneObjectArray(J, "locations", [&] {
      J.attributeObject("physicalLocation", [&] {
        artifact(J);
        J.attributeObject("region", [&] {
          region(J, At, Locator(Here).seek(F.Offset + F.Length));
          textObject(J, "snippet", sourceLine());
        });
      });
    });
    J.attributeObject("partialFingerprints", [&] {
      std::string Hash = fingerprint(F);
      J.attribute("assertTidy/v1", Hash);
      J.attribute("primaryLocationLineHash", Hash + ":1");
    });
    // JSON cannot carry a condition's Latin-1 comment unharmed.
    if (F.isSafe() && F.Needs.empty() &&
        llvm::all_of(F.Preferred->Edits,
                     [](const Edit &E) { return json::isUTF8(E.Text); }))
      oneObjectArray(J, "fixes", [&] { fix(J, *F.Preferred); });
  }

private:
  std::string sourceLine() const {
    auto [Before, From] = Here.excerpt();
    return (Before + From).str();
  }

  /// Stays the same when lines move.
  std::string fingerprint(const Finding &F) {
    std::string Key =
        (File.Shown + "\n" + F.Check + "\n" + Here.excerpt().second).str();
    return llvm::utohexstr(
        llvm::xxh3_64bits(Key + "\n" + llvm::utostr(Repeats[Key]++)), true, 16);
  }

  static void textObject(json::OStream &J, StringRef Key, StringRef Text) {
    J.attributeObject(Key, [&] { J.attribute("text", text(Text)); });
  }

  static void oneObjectArray(json::OStream &J, StringRef Key,
                             json::OStream::Block Contents) {
    J.attributeArray(Key, [&] { J.object(Contents); });
  }

  void artifact(json::OStream &J) const {
    J.attributeObject("artifactLocation",
                      [&] { J.attribute("uri", StringRef(Uri)); });
  }

  static void region(json::OStream &J, TextPosition Begin, TextPosition End) {
    J.attribute("startLine", Begin.Line);
    J.attribute("startColumn", Begin.Character);
    J.attribute("endLine", End.Line);
    J.attribute("endColumn", End.Character);
  }

  void replacement(json::OStream &J, Edit E, Locator From) const {
    // What adds lines after a line's end is plainer as an insertion.
    if (StringRef Old = File.Text.substr(E.Offset, E.Length);
        isOneOf(Old, {"\n", "\r\n"}) && StringRef(E.Text).starts_with(Old))
      E = {E.end(), 0, E.Text.substr(E.Length)};
    J.object([&] {
      TextPosition Begin = From.seek(E.Offset);
      J.attributeObject("deletedRegion",
                        [&] { region(J, Begin, From.seek(E.end())); });
      textObject(J, "insertedContent", E.Text);
    });
  }

  void fix(json::OStream &J, const Fix &X) {
    auto [Entry, IsNew] = PreludeEdits.try_emplace(X.Above);
    if (IsNew)
      Entry->second = addPrelude(*File.Reviewed, X.Above);
    const std::vector<Edit> &Includes = Entry->second;
    textObject(J, "description", X.Title);
    oneObjectArray(J, "artifactChanges", [&] {
      artifact(J);
      J.attributeArray("replacements", [&] {
        for (const Edit &E : Includes)
          replacement(J, E, Locator(File.Text));
        for (const Edit &E : X.Edits)
          replacement(J, E, Here);
      });
    });
  }

  const FileFindings &File;
  Locator Here;
  std::string Uri;
  llvm::StringMap<unsigned> Repeats;
  std::map<Prelude, std::vector<Edit>> PreludeEdits;
};

} // namespace

void renderJson(Format Style, const FileFindings &File,
                llvm::raw_ostream &Out) {
  Writer Write(File);
  llvm::ListSeparator Comma(",\n");
  for (const Finding &F : File.Findings) {
    json::OStream J(Out << Comma);
    J.object([&] {
      Style == Format::Json    ? Write.own(J, F)
      : Style == Format::Sarif ? Write.sarif(J, F)
                               : Write.gitLab(J, F);
    });
  }
}

std::pair<std::string, std::string> jsonEnvelope(Format Style) {
  if (Style != Format::Sarif)
    return {"[\n", "\n]\n"};
  json::Array Rules;
  auto Describe = [&](StringRef Name, StringRef Description, StringRef Advice) {
    Rules.push_back(json::Object{
        {"id", Name},
        {"shortDescription", json::Object{{"text", Description}}},
        {"fullDescription",
         json::Object{{"text", (Description + ". " + Advice).str()}}},
        {"help", json::Object{{"text", Advice}}},
        {"defaultConfiguration", json::Object{{"level", "warning"}}}});
  };
  for (const CheckRow &Check : AllChecks)
    Describe(Check.Name, Check.Description, Check.Advice);
  Describe(UnusedNolintName, "A NOLINT comment that suppresses nothing",
           "Remove the comment.");
  Describe(UnexplainedNolintName, "A NOLINT comment that gives no reason",
           "Add the reason after a colon.");
  std::string Head;
  llvm::raw_string_ostream(Head)
      << R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",)"
      << R"("runs":[{"columnKind":"unicodeCodePoints","tool":{"driver":)"
      << json::Value(json::Object{{"name", "assert-tidy"},
                                  {"version", ASSERT_TIDY_VERSION},
                                  {"rules", std::move(Rules)}})
      << R"(},"results":[)" << '\n';
  return {Head, "\n]}]}\n"};
}

} // namespace assert_tidy
