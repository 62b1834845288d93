#include "cli/ConfigEditor.h"
#include "support/Text.h"
#include "workspace/TidyConfig.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {
namespace {

std::string yamlString(StringRef Value) {
  return "'" + llvm::join(llvm::split(Value, '\''), "''") + "'";
}

/// The lines of the document, by their top-level keys.
class Document {
public:
  explicit Document(StringRef Text) : Text(Text), Newline(newlineOf(Text)) {}

  /// From after the key's colon to the end of its last value, less any comment.
  std::optional<StringRef> valueOf(StringRef Key) const {
    const char *Begin = nullptr, *End = nullptr;
    for (StringRef Line : llvm::split(Text.substr(contentStart(Text)), '\n')) {
      if (!Begin) {
        if (Line.split(':').first.rtrim().trim("'\"") != Key)
          continue;
        Line = Line.drop_front(Line.find(':') + 1);
        Begin = End = Line.begin();
      } else if (startsKey(Line)) {
        break;
      }
      if (!Line.ltrim().starts_with("#") && !Line.trim().empty())
        End = withoutComment(Line).end();
    }
    return Begin ? std::optional(StringRef(Begin, End - Begin)) : std::nullopt;
  }

  void insertAt(const char *Place, const Twine &Added, unsigned Replaced = 0) {
    Edits.push_back({static_cast<unsigned>(Place - Text.begin()), Replaced,
                     llvm::join(llvm::split(Added.str(), '\n'), Newline)});
  }

  void insertAfterLineOf(const char *Place, const Twine &Lines) {
    insertAt(Text.begin() + lineEnd(Text, Place - Text.begin()), "\n" + Lines);
  }

  /// At the end, but before the "..." that may close the document.
  void append(const Twine &Lines) {
    StringRef Body = Text.rtrim();
    if (Body.ends_with("\n..."))
      Body = Body.drop_back(3).rtrim();
    if (Body.size() <= contentStart(Text))
      insertAt(Text.end(), Lines + "\n");
    else
      insertAfterLineOf(Body.end(), Lines);
  }

  std::string result() const { return applyEdits(Text, Edits); }

private:
  static bool startsKey(StringRef Line) {
    return Line.starts_with("...") || Line.starts_with("---") ||
           (!Line.empty() &&
            llvm::isAlpha(
                Line.ltrim("'\"").empty() ? ' ' : Line.ltrim("'\"").front()) &&
            Line.contains(':'));
  }

  static StringRef withoutComment(StringRef Line) {
    size_t Hash = Line.rfind(" #");
    bool InString =
        Hash != StringRef::npos && Line.take_front(Hash).count('\'') % 2;
    return (InString ? Line : Line.take_front(Hash)).rtrim();
  }

  StringRef Text, Newline;
  std::vector<Edit> Edits;
};

/// The first line of a value that is neither blank nor a comment.
StringRef firstEntry(StringRef Value) {
  for (StringRef Line : llvm::split(Value, '\n'))
    if (!Line.trim().empty() && !Line.ltrim().starts_with("#"))
      return Line;
  return "";
}

StringRef indentOf(StringRef Line) {
  return Line.take_while([](char C) { return C == ' '; });
}

void enableChecks(Document &Doc) {
  std::optional<StringRef> Value = Doc.valueOf("Checks");
  if (!Value)
    return Doc.append("Checks: 'asserts-*'");
  StringRef First = firstEntry(*Value);
  StringRef Start = First.ltrim();
  if (Start.empty())
    return Doc.insertAt(Value->end(), " 'asserts-*'");
  if (Start.starts_with("- "))
    return Doc.insertAfterLineOf(Value->end(), indentOf(First) + "- asserts-*");
  bool IsClosed = StringRef("'\"[").contains(Start.front());
  StringRef Items = IsClosed ? Value->drop_back().rtrim(" \t\r\n\\") : *Value;
  StringRef Comma =
      Items.ends_with(",") || Items.end() == Start.begin() + 1 ? "" : ",";
  if (Start.starts_with(">") || Start.starts_with("|"))
    Doc.insertAt(Items.end(), Comma + "\n" +
                                  indentOf(Items.rsplit('\n').second) +
                                  "asserts-*");
  else
    Doc.insertAt(Items.end(), Comma + (Start.starts_with("[") ? " 'asserts-*'"
                                                              : "asserts-*"));
}

std::string optionLines(ArrayRef<NewOption> Options, StringRef Indent,
                        StringRef Style) {
  SmallVector<std::string> Lines;
  for (const NewOption &O : Options) {
    if (!O.Comment.empty())
      for (StringRef Line : llvm::split(O.Comment, '\n'))
        Lines.push_back((Indent + "# " + Line).str());
    std::string Key = (StrippableName + "." + O.Name).str(),
                Value = yamlString(O.Value);
    std::string Lead = (Indent + (O.IsSuggestion ? "# " : "")).str();
    if (Style == "-") {
      Lines.push_back(Lead + "- key: " + Key);
      Lines.push_back(Lead + "  value: " + Value);
    } else {
      Lines.push_back(
          Style == "[" ? Lead + "{key: " + Key + ", value: " + Value + "},"
                       : Lead + Key + ": " + Value + (Style == "{" ? "," : ""));
    }
  }
  return llvm::join(Lines, "\n");
}

void addOptions(Document &Doc, ArrayRef<NewOption> Options) {
  std::optional<StringRef> Value = Doc.valueOf("CheckOptions");
  // Before release 15, clang-tidy reads only a list, and drops a file with a
  // map.
  if (!Value)
    return Doc.append("CheckOptions:\n" + optionLines(Options, "  ", "-"));
  StringRef First = firstEntry(*Value);
  StringRef Style = First.empty() ? "-" : First.ltrim().take_front();
  if (Style == "[" || Style == "{")
    Doc.insertAt(First.ltrim().begin() + 1,
                 "\n" + optionLines(Options, "  ", Style) + "\n  ");
  else
    Doc.insertAfterLineOf(
        Value->end(),
        optionLines(Options, First.empty() ? "  " : indentOf(First), Style));
}

std::vector<StringRef> globsOf(StringRef Checks) {
  SmallVector<StringRef> Globs;
  llvm::SplitString(Checks, Globs, ", \t\r\n");
  return {Globs.begin(), Globs.end()};
}

} // namespace

Expected<std::string> extendConfig(StringRef Path, StringRef Text,
                                   ArrayRef<NewOption> Options) {
  Expected<TidyConfig> Old = TidyConfig::parse(Path, Text);
  if (!Old)
    return Old.takeError();
  std::vector<NewOption> Missing;
  llvm::copy_if(Options, std::back_inserter(Missing), [&](const NewOption &O) {
    return !Old->Options.contains((StrippableName + "." + O.Name).str());
  });

  // Each step reads the last one's result, so that insertions never collide.
  std::string Result = Text.str();
  auto Step = [&](llvm::function_ref<void(Document &)> Change) {
    Document Doc(Result);
    Change(Doc);
    Result = Doc.result();
  };
  Step(enableChecks);
  if (!Old->HasHeaderFilter)
    Step([](Document &Doc) { Doc.append("HeaderFilterRegex: '.*'"); });
  if (!Missing.empty())
    Step([&](Document &Doc) { addOptions(Doc, Missing); });

  std::vector<StringRef> Wanted = globsOf(Old->Checks);
  Wanted.emplace_back("asserts-*");
  std::optional<TidyConfig> New =
      llvm::expectedToStdOptional(TidyConfig::parse(Path, Result));
  if (!New || globsOf(New->Checks) != Wanted ||
      New->Options.size() !=
          Old->Options.size() + llvm::count_if(Missing,
                                               [](const NewOption &O) {
                                                 return !O.IsSuggestion;
                                               }) ||
      !llvm::all_of(Old->Options, [&](const auto &O) {
        return New->Options.lookup(O.getKey()) == O.getValue();
      }))
    return failure(Path + ": its layout cannot be extended safely, so it was "
                          "left as it is; add 'asserts-*' to Checks");
  return Result;
}

} // namespace assert_tidy
