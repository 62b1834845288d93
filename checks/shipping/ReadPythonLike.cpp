#include "scan/Macros.h"
#include "shipping/FileLists.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {
namespace {

/// The strings and names that one argument, or one assignment, holds.
struct Value {
  /// The outermost function that is called, and the argument's keyword.
  StringRef Function, Keyword;
  FileList List = {};
};

StringRef takeToken(StringRef &Text) {
  size_t End = 1;
  if (Text.starts_with("'''") || Text.starts_with("\"\"\""))
    End = std::min(Text.find(Text.take_front(3), 3), Text.size()) + 3;
  else if (Text.starts_with("'") || Text.starts_with("\""))
    End = std::min(Text.find(Text.front(), 1), Text.size()) + 1;
  else if (Text.starts_with("#"))
    End = Text.find('\n');
  else if (llvm::isAlnum(Text.front()) || Text.front() == '_')
    End = Text.find_if([](char C) { return !llvm::isAlnum(C) && C != '_'; });
  StringRef Token = Text.take_front(End);
  Text = Text.substr(Token.size());
  return Token;
}

std::vector<Value> valuesOf(StringRef Text) {
  std::vector<Value> Values = {{}};
  int Depth = 0, ExcludedAt = 0;
  while (!(Text = Text.ltrim(" \t\r")).empty()) {
    StringRef Token = takeToken(Text), Next = Text.ltrim(" \t");
    Value &Open = Values.back();
    bool IsKey = Next.starts_with(":") ||
                 (Next.ltrim('+').starts_with("=") && !Next.starts_with("=="));
    Depth += isOneOf(Token, {"(", "[", "{"}) -
             (Depth && isOneOf(Token, {")", "]", "}"}));
    if (Depth < ExcludedAt || (Token == "," && Depth == ExcludedAt))
      ExcludedAt = 0;
    if (Token == "\n" && !Depth)
      Values.emplace_back();
    else if (Token.size() > 2 && llvm::is_contained("'\"", Token.front()) &&
             !IsKey && !ExcludedAt)
      Open.List.Words.push_back(Token.drop_front().drop_back());
    else if (!isIdentifier(Token) || ExcludedAt)
      continue;
    else if (IsKey && Token == "exclude")
      ExcludedAt = Depth;
    else if (IsKey && !Depth)
      Open.List.Variable = Token;
    else if (IsKey && Depth == 1 && !Open.Function.empty())
      Values.push_back({Open.Function, Token});
    else if (!Next.starts_with("("))
      Open.List.Variables.push_back(Token);
    else if (!Depth)
      Open.Function = Token;
  }
  return Values;
}

} // namespace

std::vector<FileList> readMeson(StringRef Text) {
  std::vector<FileList> Lists;
  for (Value &V : valuesOf(Text)) {
    if (V.Keyword == "preserve_path" &&
        llvm::is_contained(V.List.Variables, "true") && !Lists.empty() &&
        Lists.back().Ships)
      Lists.back().Ships->Flattens = false;
    if (!V.Keyword.empty())
      continue;
    if (isOneOf(V.Function,
                {"install_headers", "install_subdir", "install_data"}))
      V.List.Ships = {Shipment::Installed, true};
    Lists.push_back(std::move(V.List));
  }
  return Lists;
}

std::vector<FileList> readBazel(StringRef Text) {
  std::vector<FileList> Lists;
  for (Value &V : valuesOf(Text)) {
    if (V.Keyword.ends_with("srcs") || V.Keyword.ends_with("hdrs"))
      V.List.Ships = {Shipment::Declared};
    Lists.push_back(std::move(V.List));
  }
  return Lists;
}

} // namespace assert_tidy
