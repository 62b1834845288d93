#include "report/Report.h"
#include "report/JsonFormats.h"
#include "report/Locator.h"
#include "workspace/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace assert_tidy {

std::string printable(StringRef Text) {
  std::string Result =
      llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
  for (char &C : Result)
    if ((static_cast<unsigned char>(C) < ' ' && C != '\t') || C == '\x7f')
      C = '?';
  return Result;
}

void printError(const Twine &Message) {
  llvm::errs() << "assert-tidy: error: " + printable(Message.str()) + "\n";
}

void printWarning(const Twine &Message) {
  llvm::errs() << "assert-tidy: warning: " + printable(Message.str()) + "\n";
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

StringRef pathIn(Format Style, const FoundFile &File) {
  return Style == Format::Text || Style == Format::Json
             ? StringRef(File.Shown)
             : File.Rules->Home.relative(File.Path);
}

static bool isJson(Format Style) {
  return Style != Format::Text && Style != Format::GitHub;
}

static void renderText(const FileFindings &File, llvm::raw_ostream &Out) {
  std::string Path = printable(File.Shown);
  Locator Here(File.Text);
  for (const Finding &F : File.Findings) {
    TextPosition At = Here.seek(F.Offset);
    auto [Before, From] = Here.excerpt();
    std::string Lead = printable(Before), Number = llvm::utostr(At.Line);
    size_t Gutter = std::max<size_t>(Number.size(), 5);
    Out << Path << ':' << Number << ':' << At.Column
        << ": warning: " << F.Message << " [" << F.Check << "]\n";
    Out.indent(Gutter - Number.size())
        << Number << " | " << Lead << printable(From) << '\n';
    // One blank for each character, so that the caret lines up under tabs too.
    llvm::erase_if(Lead, [](char C) { return (C & 0xC0) == 0x80; });
    std::replace_if(
        Lead.begin(), Lead.end(), [](char C) { return C != '\t'; }, ' ');
    Out.indent(Gutter) << " | " << Lead << '^'
                       << std::string(
                              std::min<size_t>(F.Length, From.size()) - 1, '~')
                       << '\n';
    if (F.Against)
      Out << Path << ':' << Number << ':' << At.Column
          << ": note: not fixed: " << printable(F.Against.Text) << '\n';
  }
}

static std::string escapeForGitHub(StringRef Text, StringRef Special) {
  std::string Result;
  for (char C :
       llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text))
    if (Special.contains(C) ||
        (static_cast<unsigned char>(C) < ' ' && C != '\t'))
      Result += "%" + llvm::toHex(StringRef(&C, 1));
    else
      Result += C;
  return Result;
}

static void renderGitHub(const FileFindings &File, llvm::raw_ostream &Out) {
  std::string Path = escapeForGitHub(File.Shown, "%:,");
  Locator Here(File.Text);
  for (const Finding &F : File.Findings) {
    TextPosition At = Here.seek(F.Offset);
    Out << "::warning file=" << Path << ",line=" << At.Line
        << ",col=" << At.Character << ",title=" << F.Check
        << "::" << escapeForGitHub(F.Message, "%") << "%0A"
        << escapeForGitHub(Here.excerpt().second, "%") << '\n';
  }
}

void Report::add(const FileFindings &File) {
  if (File.Findings.empty())
    return;
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  // JSON is written a byte at a time.
  Out.SetBufferSize(4096);
  if (isJson(Style))
    renderJson(Style, File, Out);
  else
    Style == Format::Text ? renderText(File, Out) : renderGitHub(File, Out);
  Out.flush();
  std::lock_guard Guard(Lock);
  Rendered.emplace(File.Shown, std::move(Text));
  Count += File.Findings.size();
}

void Report::print(llvm::raw_ostream &Out) const {
  auto [Head, Tail] = isJson(Style) ? jsonEnvelope(Style)
                                    : std::pair<std::string, std::string>();
  llvm::ListSeparator Separator(isJson(Style) ? ",\n" : "");
  Out << Head;
  for (const auto &[Path, Text] : Rendered)
    Out << Separator << Text;
  Out << Tail;
}

} // namespace assert_tidy
