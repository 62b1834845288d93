#include "scan/Macros.h"
#include "scan/Source.h"
#include "shipping/FileLists.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {
namespace {

struct Command {
  std::string Name;
  std::vector<StringRef> Arguments = {};
};

/// Takes a comment, or one argument with its quotes, off the front.
StringRef takeToken(StringRef &Text) {
  size_t End = 1;
  if (Text.starts_with("#[[") || Text.starts_with("[[")) {
    End = std::min(Text.find("]]"), Text.size()) + 2;
  } else if (Text.starts_with("#")) {
    End = Text.find('\n');
  } else if (Text.starts_with("\"")) {
    while (End < Text.size() && Text[End] != '"')
      End += 1 + (Text[End] == '\\');
    ++End;
  } else if (!Text.starts_with("(") && !Text.starts_with(")")) {
    End = Text.find_first_of(" \t\r\n()#");
  }
  StringRef Token = Text.take_front(End);
  Text = Text.substr(std::max<size_t>(Token.size(), 1));
  return Token;
}

std::vector<Command> commandsOf(StringRef Text) {
  std::vector<Command> Commands;
  int Depth = 0;
  while (!(Text = Text.ltrim()).empty()) {
    StringRef Token = takeToken(Text);
    if (Token == "(" || Token == ")")
      Depth = Token == "(" ? Depth + 1 : std::max(Depth - 1, 0);
    else if (Token.starts_with("#"))
      continue;
    else if (!Depth || Commands.empty())
      Commands.push_back({Token.lower()});
    else
      Commands.back().Arguments.push_back(Token);
  }
  return Commands;
}

bool isKeyword(StringRef Word) { return isIdentifier(Word) && isAllCaps(Word); }

/// The files up to the next keyword.
FileList listOf(ArrayRef<StringRef> Arguments) {
  FileList List;
  for (StringRef Argument : Arguments.take_until(isKeyword))
    for (StringRef Word : llvm::split(Argument.trim('"'), ';'))
      // "$<BUILD_INTERFACE:a.h>" ships nothing.
      if (!Word.empty() && !Word.contains("$<"))
        List.Words.push_back(Word);
  return List;
}

std::vector<StringRef> namesMatched(ArrayRef<StringRef> Arguments) {
  std::vector<StringRef> Names;
  if (llvm::is_contained(Arguments, "FILES_MATCHING") &&
      !llvm::is_contained(Arguments, "REGEX"))
    for (size_t I = 0; I + 1 < Arguments.size(); ++I)
      if (Arguments[I] == "PATTERN" &&
          (I + 2 == Arguments.size() || Arguments[I + 2] != "EXCLUDE"))
        Names.push_back(Arguments[I + 1].trim('"'));
  return Names;
}

void addVariable(std::vector<FileList> &Lists, const Command &C) {
  ArrayRef<StringRef> Rest = C.Arguments;
  bool IsGlob = C.Name == "file" && Rest[0].starts_with("GLOB");
  if (IsGlob || (C.Name == "list" && isOneOf(Rest[0], {"APPEND", "PREPEND"})))
    Rest = Rest.drop_front();
  else if (C.Name != "set" && C.Name != "foreach")
    return;
  if (Rest.empty())
    return;
  StringRef Variable = std::exchange(Rest, Rest.drop_front()).front();
  while (C.Name != "set" && !Rest.empty() && isKeyword(Rest[0]) &&
         Rest[0] != "LISTS")
    Rest = Rest.drop_front(std::min<size_t>(
        Rest.size(),
        isOneOf(Rest[0], {"RELATIVE", "LIST_DIRECTORIES"}) ? 2 : 1));
  FileList &List = Lists.emplace_back(listOf(Rest));
  List.Variable = Variable;
  List.Recurses = C.Arguments[0] == "GLOB_RECURSE";
  if (!Rest.empty() && Rest[0] == "LISTS")
    List.Variables = Rest.drop_front();
}

void addShipments(std::vector<FileList> &Lists, const Command &C,
                  bool KeepsFolders) {
  ArrayRef<StringRef> All = C.Arguments;
  auto Add = [&](ArrayRef<StringRef> Files, bool Flattens,
                 bool IsPlain = true) {
    Lists.push_back(listOf(Files));
    Lists.back().Ships = {Shipment::Installed, Flattens && !KeepsFolders,
                          IsPlain, namesMatched(All)};
  };
  if ((C.Name == "install" && isOneOf(All[0], {"FILES", "DIRECTORY"})) ||
      (C.Name == "file" && isOneOf(All[0], {"COPY", "INSTALL"})))
    return Add(All.drop_front(), true, !llvm::is_contained(All, "RENAME"));
  if (C.Name == "configure_file" && llvm::is_contained(All, "COPYONLY"))
    return Add(All.take_front(), true, All[0].trim('"').ends_with("}"));
  // A project's own function.
  bool Installs = C.Name != "install" && StringRef(C.Name).contains("install");
  if (Installs)
    Add(All, true);
  for (auto [I, Word] : llvm::enumerate(All)) {
    ArrayRef<StringRef> Rest = All.drop_front(I + 1);
    if (C.Name == "set_target_properties" &&
        isOneOf(Word, {"PUBLIC_HEADER", "PRIVATE_HEADER"}) && !Rest.empty())
      Add(Rest.take_front(), true,
          Rest[0].contains(';') || Rest[0].trim('"').ends_with("}"));
    else if (C.Name == "target_sources" ? Word == "FILES"
                                        : Installs && Word == "FILES")
      Add(Rest, Installs);
    else if (!isOneOf(C.Name,
                      {"set", "list", "file", "install", "foreach", "if"}) &&
             isOneOf(Word, {"PUBLIC_HEADER", "PUBLIC_HEADERS", "HEADERS"}))
      Add(Rest, true);
  }
}

} // namespace

std::vector<FileList> readCMake(StringRef Text) {
  std::vector<FileList> Lists;
  // A loop that takes each file's folder apart installs the file below it.
  bool InLoop = false, KeepsFolders = false;
  for (const Command &C : commandsOf(Text)) {
    if (StringRef(C.Name).ends_with("foreach"))
      std::tie(InLoop, KeepsFolders) = std::pair(C.Name == "foreach", false);
    KeepsFolders |=
        InLoop && isOneOf(C.Name, {"get_filename_component", "cmake_path"});
    if (C.Arguments.empty())
      continue;
    addVariable(Lists, C);
    addShipments(Lists, C, KeepsFolders);
  }
  return Lists;
}

} // namespace assert_tidy
