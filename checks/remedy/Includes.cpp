#include "remedy/Includes.h"
#include "project/RuntimeCopy.h"
#include "scan/IncludeLines.h"
#include "shipping/IncludeClosure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <functional>

namespace assert_tidy {

namespace path = llvm::sys::path;

void Prelude::add(const Prelude &More) {
  Includes.insert(More.Includes.begin(), More.Includes.end());
  Checks.insert(More.Checks.begin(), More.Checks.end());
  if (LightInclude.empty())
    LightInclude = More.LightInclude;
  if (CheckName.empty())
    CheckName = More.CheckName;
  IsFormatted |= More.IsFormatted;
  ChecksAt = ChecksAt ? ChecksAt : More.ChecksAt;
}

/// Which of the `Spellings` in the file `From` shows `Base` to be on its
/// include path, or "". A bare name is weak proof, since a system header may
/// share it.
static StringRef proofOf(StringRef Base, ArrayRef<StringRef> Spellings,
                         StringRef From, const Project &Home) {
  for (StringRef Spelling : Spellings)
    if (StringRef Name = Spelling.drop_front().drop_back();
        (Name.contains('/') ||
         (Spelling.starts_with("\"") &&
          isOneOf(path::filename(Base), {"include", "src"}))) &&
        !Name.starts_with(".") && Home.disk().exists(joinPath(Base, Name)) &&
        !Home.disk().exists(joinPath(path::parent_path(From), Name)))
      return Spelling;
  return "";
}

static std::vector<StringRef> alwaysIncludedBy(const Source &File) {
  std::vector<StringRef> Spellings;
  for (const Include &I : includesOf(File))
    if (!File.isConditional(I.Line.Begin))
      Spellings.push_back(I.Spelling);
  return Spellings;
}

std::vector<std::string> headersOf(const Source &File, const Project &Home) {
  std::vector<std::string> Headers;
  for (StringRef Spelling : alwaysIncludedBy(File))
    if (std::string Path = resolveInclude(Spelling, File.Path, Home);
        !Path.empty())
      Headers.push_back(std::move(Path));
  return Headers;
}

std::string spellInclude(const Source &File, StringRef Header,
                         const Project &Home) {
  std::vector<StringRef> Own = alwaysIncludedBy(File);
  // The deepest folder gives the shortest name.
  for (StringRef Base = path::parent_path(Header);
       !Base.empty() && isWithin(Base, Home.root());
       Base = path::parent_path(Base)) {
    std::string Proof = proofOf(Base, Own, File.Path, Home).str();
    if (Proof.empty() && isOneOf(path::filename(Base), {"include", "src"}))
      for (const std::string &Inner : headersOf(File, Home))
        if (Proof.empty())
          Proof = proofOf(Base, includedBy(Home.read(Inner)), Inner, Home);
    // NVRTC may be handed the headers by those names, and then knows no others.
    if (Proof.empty() && path::filename(Base) == "include" &&
        isWithin(File.Path, Base) && holdsDeviceCode(File.Path, File.Text))
      Proof = "\"\"";
    if (!Proof.empty())
      return Proof.front() + relativePath(Header, Base) + Proof.back();
  }
  return '"' + relativePath(Header, path::parent_path(File.Path)) + '"';
}

namespace {

class Placer {
public:
  explicit Placer(const Source &File) : File(File), Text(File.Text) {
    // A module's includes stand between `module;` and its declaration.
    bool IsModule = File.spelling(1) == "module" && File.is(2, tok::semi);
    unsigned FirstCode =
        File.code().empty() ? Text.size() : File[IsModule ? 3 : 1].Offset;
    auto IsLeading = [&](Range Line) {
      return File[Line.Begin].Offset < FirstCode &&
             !File.isConditional(Line.Begin);
    };
    for (const Include &I : includesOf(File))
      if (IsLeading(I.Line))
        Leading.push_back(I);
    // With no include to follow, go past any macro that selects libc features.
    Fallback = IsModule ? after({1, 3}) : startOfContent();
    for (Range Line : File.directives()) {
      StringRef Name = File.spelling(Line.Begin);
      bool ClosesGuard = File.code().empty() && Name == "endif" &&
                         Line.Begin == File.directives().back().Begin;
      if (IsLeading(Line) && !Name.starts_with("if") &&
          !Name.starts_with("el") && !ClosesGuard &&
          (Name != "pragma" || File.spelling(Line.Begin + 1) == "once"))
        Fallback = after(Line);
    }
  }

  void add(StringRef Header, bool IsLight) {
    if (llvm::any_of(Leading,
                     [&](const Include &I) { return I.Spelling == Header; }))
      return;
    Include New = {Header, {}};
    std::string Line = ("#include " + Header + newlineOf(Text)).str();
    if (IsLight)
      Line.insert(0, ("#define " + AssertOnlyMacro + newlineOf(Text)).str());
    if (std::optional<size_t> Offset = amongItsKind(New)) {
      Lines[*Offset] += Line;
      return;
    }
    // The first of its kind starts a paragraph; standard headers come first.
    const Include *Last = Leading.empty() ? nullptr : &Leading.back();
    if (New.isStandardCxx())
      for (const Include &I : Leading)
        if (I.isAngled() && !I.name().contains('/'))
          Last = &I;
    size_t Offset = Last ? after(Last->Line) : Fallback;
    if (Paragraphs.insert({Offset, New.isStandardCxx()}).second &&
        Offset > contentStart(Text) && !isBlankLineBefore(Offset))
      Lines[Offset] += newlineOf(Text);
    Lines[Offset] += Line;
  }

  void define(StringRef Checks, std::optional<unsigned> At) {
    size_t Offset =
        At.value_or(Leading.empty() ? Fallback : after(Leading.back().Line));
    bool IsApart = At || Offset == contentStart(Text) ||
                   (!Lines.count(Offset) && isBlankLineBefore(Offset));
    Lines[Offset] += ((IsApart ? "" : newlineOf(Text)) + Checks).str();
  }

  std::vector<Edit> edits() const {
    std::vector<Edit> Result;
    for (const auto &[At, Added] : Lines) {
      unsigned Offset = At;
      // The file may start with a site, whose first byte is not ours to take.
      if (Offset == contentStart(Text) && File[1].Offset == Offset &&
          File.is(2, tok::l_paren))
        Result.push_back({Offset, 0, (Added + newlineOf(Text)).str()});
      else if (Offset == contentStart(Text))
        Result.push_back(
            {Offset, 1, (Added + newlineOf(Text) + Twine(Text[Offset])).str()});
      // An editor has no position between the two bytes.
      else if (Text.take_front(Offset).ends_with("\r\n"))
        Result.push_back({Offset - 2, 2, "\r\n" + Added});
      else if (Text[Offset - 1] == '\n')
        Result.push_back({Offset - 1, 1, "\n" + Added});
      else // The last line has no newline.
        Result.push_back({Offset, 0, (newlineOf(Text) + Added).str()});
    }
    return Result;
  }

private:
  static bool isAlike(const Include &A, const Include &B) {
    return A.isAngled() == B.isAngled() &&
           A.isStandardCxx() == B.isStandardCxx() &&
           (!A.isAngled() || A.name().contains('/') == B.name().contains('/'));
  }

  /// The place that keeps the last paragraph of its kind sorted. Nothing moves
  /// ahead of the first system header, since what precedes it may configure it.
  std::optional<size_t> amongItsKind(const Include &New) const {
    ArrayRef<Include> All = Leading;
    while (!All.empty() && !isAlike(All.back(), New))
      All = All.drop_back();
    // A lone first include is the file's own header.
    if (All.empty() ||
        (All.size() == 1 && Leading.size() > 1 && !New.isAngled()))
      return std::nullopt;
    size_t Offset = after(All.back().Line);
    for (; All.size() > 1 && after(All.back().Line) == Offset &&
           isAlike(All.back(), New) && New.name() < All.back().name() &&
           llvm::any_of(All.drop_back(), std::mem_fn(&Include::isAngled));
         All = All.drop_back()) {
      size_t Start = lineStart(Text, File[All.back().Line.Begin].Offset);
      // A comment above an include belongs to it.
      if (!Text.slice(after(All.drop_back().back().Line), Start).trim().empty())
        break;
      Offset = Start;
    }
    return Offset;
  }

  /// The start of the line after a directive and any comment that trails it.
  size_t after(Range Line) const {
    size_t Offset = File.endOf(Line.End - 1);
    for (StringRef Rest;
         (Rest = Text.substr(Offset).ltrim(" \t")).starts_with("/*") &&
         Rest.substr(2).contains("*/");)
      Offset = Text.size() - Rest.size() + Rest.find("*/", 2) + 2;
    return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
  }

  /// Past the file's opening comment, if a blank line parts it from the rest.
  size_t startOfContent() const {
    size_t First = File.code().empty() ? Text.size() : File[1].Offset;
    if (!File.directives().empty())
      First = std::min<size_t>(First, File[File.directives()[0].Begin].Offset);
    StringRef Comments = Text.slice(contentStart(Text), First);
    size_t Blank = Comments.find((newlineOf(Text) + newlineOf(Text)).str());
    StringRef Opening = Comments.take_front(Blank);
    if (Blank == StringRef::npos || Opening.count("/*") != Opening.count("*/"))
      return contentStart(Text);
    return contentStart(Text) + Blank + newlineOf(Text).size();
  }

  bool isBlankLineBefore(size_t Offset) const {
    return Text.slice(lineStart(Text, Offset - 1), Offset).trim().empty();
  }

  const Source &File;
  StringRef Text;
  std::vector<Include> Leading;
  size_t Fallback;
  std::map<size_t, std::string> Lines;
  std::set<std::pair<size_t, bool>> Paragraphs;
};

} // namespace

static std::string textOfChecks(const Prelude &Needed, StringRef Newline) {
  std::string Text = llvm::join(llvm::make_second_range(Needed.Checks), "");
  if (Needed.IsFormatted && Text.find('\n') + 1 < Text.size()) {
    Text.insert(Text.size() - 1, " /* clang-format on */");
    Text.insert(Text.find('\n', Text.find('#')), " /* clang-format off */");
  }
  return llvm::join(llvm::split(Text, '\n'), Newline);
}

std::vector<Edit> addPrelude(const Source &File, const Prelude &Needed) {
  if (Needed.empty())
    return {};
  // Angle brackets first, and each kind in order.
  std::set<std::pair<bool, StringRef>> Sorted;
  for (StringRef Header : Needed.Includes)
    Sorted.emplace(!Header.starts_with("<"), Header);
  if (StringRef Light = Needed.LightInclude; !Light.empty())
    Sorted.emplace(!Light.starts_with("<"), Light);
  Placer Place(File);
  for (const auto &[IsQuoted, Header] : Sorted)
    Place.add(Header, !Needed.Includes.count(Header.str()));
  if (!Needed.Checks.empty())
    Place.define(textOfChecks(Needed, newlineOf(File.Text)), Needed.ChecksAt);
  return Place.edits();
}

} // namespace assert_tidy
