#include "fix/DeadIncludes.h"
#include "scan/IncludeLines.h"

namespace assert_tidy {

static std::optional<Include> assertHeaderOf(const Source &File) {
  for (const Include &I : includesOf(File))
    if (I.declaresAssert() && !File.isConditional(I.Line.Begin))
      return I;
  return std::nullopt;
}

/// The names that the header gives, or brings along from the C library.
static size_t usesOfHeader(const Source &File) {
  return llvm::count_if(llvm::seq(File.size()), [&](unsigned I) {
    StringRef Word = File.spelling(I);
    return File.isWord(I) &&
           ((Word == "assert" && !File.is(I + 1, tok::period)) ||
            (Word == "static_assert" && kindOf(File.Path) == FileKind::C) ||
            Word == "assert_perror" || Word.starts_with("__GLIBC") ||
            Word.starts_with_insensitive("__assert"));
  });
}

bool leansOnIncluders(const ProjectFiles &Files) {
  return llvm::any_of(Files.files(), [](const LoadedFile *File) {
    const Source &Tokens = File->Tokens;
    if (File->IsRuntime)
      return false;
    return (isIncluded(kindOf(File->path())) && usesOfHeader(Tokens) &&
            !assertHeaderOf(Tokens)) ||
           llvm::any_of(includesOf(Tokens), [](const Include &I) {
             return kindOf(I.name()) != FileKind::Other &&
                    !isIncluded(kindOf(I.name()));
           });
  });
}

bool needsAssertHeaderOnlyForSites(const LoadedFile &File) {
  return !isIncluded(kindOf(File.path())) &&
         usesOfHeader(File.Tokens) == File.Calls.size() &&
         llvm::all_of(File.Calls,
                      [](const Call &C) { return C.At.Name == "assert"; });
}

void dropAssertHeader(const Source &File, std::vector<Edit> &Edits) {
  std::optional<Include> Dead = assertHeaderOf(File);
  if (!Dead)
    return;
  StringRef Text = File.Text, Newline = newlineOf(Text);
  size_t Begin =
             std::max<size_t>(contentStart(Text),
                              lineStart(Text, File[Dead->Line.Begin].Offset)),
         End = Text.find('\n', Begin);
  StringRef Above = Text.slice(contentStart(Text), Begin),
            LineAbove =
                Above.drop_back(!Above.empty()).rsplit('\n').second.trim();
  // A comment on the line, or above it, may say why it is there.
  if (End == StringRef::npos ||
      !Text.slice(Begin, End).trim().ends_with(Dead->Spelling) ||
      LineAbove.starts_with("//"))
    return;
  bool OpensParagraph =
      (Above.empty() || Above.ends_with((Newline + Newline).str())) &&
      llvm::none_of(Edits, [&](const Edit &E) { return E.end() == Begin; });
  // New includes may have taken the line's end as their anchor.
  auto Anchored = llvm::find_if(
      Edits, [&](const Edit &E) { return E.Offset == lineEnd(Text, Begin); });
  Edit Removal = {unsigned(Begin), unsigned(End + 1 - Begin), ""};
  if (Anchored != Edits.end()) {
    StringRef Added = StringRef(Anchored->Text).substr(Anchored->Length);
    if (OpensParagraph)
      Added.consume_front(Newline);
    Removal.Text = Added.str();
    Edits.erase(Anchored);
  } else if (OpensParagraph && Text.substr(End + 1).starts_with(Newline) &&
             llvm::none_of(
                 Edits, [&](const Edit &E) { return E.Offset == End + 1; })) {
    Removal.Length += Newline.size();
  }
  if (llvm::none_of(Edits, [&](const Edit &E) {
        return E.Offset >= Begin && E.Offset < End;
      }))
    Edits.push_back(std::move(Removal));
}

} // namespace assert_tidy
