#include "shipping/FileLists.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {
namespace {

namespace path = llvm::sys::path;

std::optional<Syntax> syntaxOf(StringRef Name) {
  if (Name == "CMakeLists.txt" || Name.ends_with(".cmake"))
    return Syntax::CMake;
  if (Name.ends_with(".am"))
    return Syntax::Automake;
  if (isOneOf(Name, {"Makefile", "makefile", "GNUmakefile", "Makefile.in"}) ||
      Name.ends_with(".mk"))
    return Syntax::Make;
  if (Name == "meson.build")
    return Syntax::Meson;
  if (isOneOf(Name, {"BUILD", "BUILD.bazel"}))
    return Syntax::Bazel;
  return Name == "MANIFEST.in" ? std::optional(Syntax::Manifest) : std::nullopt;
}

std::vector<FileList> listsOf(Syntax Language, StringRef Text) {
  switch (Language) {
  case Syntax::CMake:
    return readCMake(Text);
  case Syntax::Meson:
    return readMeson(Text);
  case Syntax::Bazel:
    return readBazel(Text);
  case Syntax::Manifest:
    return readManifest(Text);
  default:
    return readMake(Text, Language == Syntax::Automake);
  }
}

/// A word that holds `${Name}`, `$(Name)` or `@Name@`.
struct Reference {
  StringRef Before, Name, After;
};

std::optional<Reference> firstReference(StringRef Word) {
  size_t Start = std::min({Word.find("${"), Word.find("$("), Word.find('@')});
  if (Start == StringRef::npos)
    return std::nullopt;
  StringRef Rest = Word.drop_front(Start + 1 + (Word[Start] == '$'));
  size_t End = Rest.find_first_of("})@");
  return {{Word.take_front(Start), Rest.take_front(End),
           Rest.substr(End).substr(1)}};
}

/// Follows variables from the rules that ship to the lists behind them.
class Tracer {
public:
  Tracer(const Project &Home, ArrayRef<const BuildFile *> Files) : Home(Home) {
    for (const BuildFile *File : Files)
      for (const FileList &List : File->Lists)
        if (!List.Variable.empty())
          Definitions[{File->Language, List.Variable}].push_back({File, &List});
    for (const BuildFile *File : Files)
      for (const FileList &List : File->Lists)
        if (List.Ships)
          follow(*File, List, *List.Ships, 0);
  }

  std::vector<Listing> Found;

private:
  static constexpr int MaxDepth = 4;
  using Place = std::pair<const BuildFile *, const FileList *>;

  ArrayRef<Place> definitionsOf(const BuildFile &From, StringRef Name) const {
    auto Entry = Definitions.find({From.Language, Name});
    return Entry == Definitions.end() ? ArrayRef<Place>()
                                      : ArrayRef(Entry->second);
  }

  /// The variable that a word stands for, or that gives its last part.
  static StringRef variableOf(StringRef Word) {
    std::optional<Reference> Last =
        firstReference(path::filename(Word.rtrim('/')));
    return Last && Last->Before.empty() && Last->After.empty() ? Last->Name
                                                               : "";
  }

  void follow(const BuildFile &File, const FileList &List,
              const Shipment &Ships, int Depth) {
    std::vector<StringRef> Variables = List.Variables;
    for (StringRef Word : List.Words) {
      StringRef Variable = variableOf(Word);
      // Such as `lz4$(EXT)`, the build makes it.
      if (Word.contains("BINARY_DIR") || Word.contains("builddir") ||
          (Variable.empty() && path::filename(Word).contains('$') &&
           kindOf(Word) == FileKind::Other))
        continue;
      // `include/${PROJECT_NAME}` is a folder, whatever the name is.
      if (Variable.empty() ||
          (!Word.starts_with("$") && definitionsOf(File, Variable).empty()))
        Found.push_back(
            {&File, &List, Word, Ships, patternOf(File, List, Word)});
      else
        Variables.push_back(Variable);
    }
    for (StringRef Variable : Variables)
      for (auto [Other, Source] : definitionsOf(File, Variable))
        if (Depth < MaxDepth && Source != &List)
          follow(*Other, *Source, Ships, Depth + 1);
  }

  /// With "*" for each variable whose value is not plain.
  std::string expand(const BuildFile &File, StringRef Word, int Depth) const {
    std::optional<Reference> First = firstReference(Word);
    if (!First)
      return Word.str();
    ArrayRef<Place> Values = definitionsOf(File, First->Name);
    std::string Value = "*";
    if (isOneOf(First->Name, {"CMAKE_CURRENT_SOURCE_DIR",
                              "CMAKE_CURRENT_LIST_DIR", "srcdir"}))
      Value = ".";
    else if (Depth < MaxDepth && Values.size() == 1 &&
             Values[0].second->Words.size() == 1)
      Value = expand(*Values[0].first, Values[0].second->Words[0], Depth + 1);

    return (First->Before + Value + expand(File, First->After, Depth)).str();
  }

  /// A path that does not lead from the build file's folder gets its start
  /// elsewhere, from a variable or a prefix, and so may be anywhere.
  PathPattern patternOf(const BuildFile &File, const FileList &List,
                        StringRef Word) const {
    std::string Path = expand(File, Word, 0),
                Full = absolutePath(path::parent_path(File.Path), Path);
    StringRef Rest = Path;
    bool IsRooted =
        !(Rest.starts_with("*/") && Word.starts_with("$")) &&
        isWithin(Full, Home.root()) &&
        (File.Language == Syntax::Bazel ||
         Home.disk().exists(StringRef(Full).substr(
             0, StringRef(Full).contains('*') ? Full.rfind('/', Full.find('*'))
                                              : Full.size())));
    while (Rest.consume_front("*/") || Rest.consume_front("./") ||
           Rest.consume_front("../"))
      ;
    Path = IsRooted ? "/" + Home.relative(Full).str()
                    : "**/" + Rest.rtrim('/').str();
    if (List.Recurses && StringRef(Path).contains('*'))
      Path.insert(Path.rfind('/'), "/**");
    return PathPattern(Path == "/" ? "/**" : Path);
  }

  const Project &Home;
  std::map<std::pair<Syntax, StringRef>, std::vector<Place>> Definitions;
};

} // namespace

bool Listing::ships(StringRef File) const {
  return Pattern.covers(File) &&
         (Ships.Only.empty() || llvm::any_of(Ships.Only, [&](StringRef Name) {
            return PathPattern(path::filename(Name)).matches(File, false);
          }));
}

Edit Listing::addBeside(StringRef Name) const {
  StringRef Text = In->Text;
  size_t Start = Word.begin() - Text.begin();
  char Before = Start ? Text[Start - 1] : ' ', After = *Word.end();
  if (In->Language == Syntax::CMake && (Before == ';' || After == ';'))
    return {unsigned(Start), 0, (Name + ";").str()};
  StringRef Quote = Before == After && (After == '"' || After == '\'')
                        ? Text.substr(Start - 1, 1)
                        : "";
  Start -= Quote.size();
  bool HasCommas =
      In->Language == Syntax::Meson || In->Language == Syntax::Bazel;
  std::string Gap = " ";
  if (std::optional<StringRef> Indent = leadingBlanks(Text, Start))
    Gap = ((HasCommas || In->Language == Syntax::CMake ? "" : " \\") +
           newlineOf(Text) + *Indent)
              .str();
  return {unsigned(Start), 0,
          (Quote + Name + Quote + (HasCommas ? "," : "") + Gap).str()};
}

ArrayRef<const BuildFile *> BuildRules::filesIn(StringRef Folder) {
  auto [Entry, IsNew] = Files.try_emplace(Folder);
  std::vector<std::string> Paths;
  std::error_code EC;
  if (IsNew && Home.disk().exists(Folder) && Home.buildFolderOf(Folder).empty())
    for (llvm::vfs::directory_iterator It = Home.disk().dir_begin(Folder, EC),
                                       End;
         !EC && It != End; It.increment(EC))
      if (syntaxOf(path::filename(It->path())))
        Paths.push_back(It->path().str());
  llvm::sort(Paths);
  for (const std::string &Path : Paths) {
    Syntax Language = *syntaxOf(path::filename(Path));
    // Configuring in the source folder leaves these behind.
    bool IsGenerated = Language == Syntax::Make &&
                       Home.disk().exists(StringRef(Path).ends_with(".in")
                                              ? joinPath(Folder, "Makefile.am")
                                              : Path + ".in");
    if (IsGenerated || path::filename(Path) == "cmake_install.cmake")
      continue;
    BuildFile &File =
        Storage.emplace_back(BuildFile{Path, Language, Home.read(Path)});
    File.Lists = listsOf(Language, File.Text);
    Entry->second.push_back(&File);
  }
  return Entry->second;
}

ArrayRef<Listing> BuildRules::around(StringRef Folder) {
  std::optional<ArrayRef<Listing>> &Known = ByFolder[Folder];
  if (Known)
    return *Known;
  std::vector<const BuildFile *> Near;
  for (; isWithin(Folder, Home.root()) && !Folder.empty();
       Folder = path::parent_path(Folder))
    for (StringRef Beside :
         {".", "src", "lib", "include", "cmake", "build/cmake"})
      for (const BuildFile *File : filesIn(absolutePath(Folder, Beside)))
        if (!llvm::is_contained(Near, File))
          Near.push_back(File);
  auto [Entry, IsNew] = Listings.try_emplace(Near);
  if (IsNew)
    Entry->second = Tracer(Home, Near).Found;
  return *(Known = Entry->second);
}

} // namespace assert_tidy
