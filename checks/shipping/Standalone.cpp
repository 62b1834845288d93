#include "shipping/Standalone.h"
#include "project/RuntimeCopy.h"
#include "scan/IncludeLines.h"
#include "shipping/IncludeClosure.h"
#include "support/ByteSearch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

namespace path = llvm::sys::path;

static bool soundsAmalgamated(StringRef Name) {
  return llvm::any_of(
      ArrayRef<StringRef>{"amalgam", "single_include", "single_header",
                          "single-header", "singleheader"},
      [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

bool Standalone::isAmalgamated() {
  if (!Amalgamated) {
    Amalgamated = false;
    Home.walk([&](StringRef Path, bool) {
      *Amalgamated |= soundsAmalgamated(path::filename(Path)) ||
                      isOneOf(path::stem(Path), {"bundle", "combine"});
      return !Home.relative(Path).contains('/') &&
             Home.buildFolderOf(Path).empty();
    });
  }
  return *Amalgamated;
}

/// A library of one header and at most one source file, its settings aside.
StringRef Standalone::headerOfSmallLibrary(const Settings &Config) {
  if (SmallHeader)
    return *SmallHeader;
  std::vector<std::string> Headers;
  size_t Sources = 0;
  Home.walk([&](StringRef Path, bool IsFolder) {
    FileKind Kind = kindOf(Path);
    StringRef Stem = path::stem(Path);
    if (Headers.size() > 1 || Sources > 1)
      return false;
    if (IsFolder)
      return Home.buildFolderOf(Path).empty() && Stem != "contrib" &&
             !judge(Home.relative(Path).str() + "/a.c", Config).IsConsumer &&
             roleOfFolder(path::filename(Path), true) != Role::Vendored;
    if (Kind == FileKind::Other || !judge(Home.relative(Path), Config).InScope)
      return false;
    std::string Bytes = Home.read(Path);
    StringRef Text = Bytes;
    if (!isIncluded(Kind))
      Sources += !Text.contains("int main(") && !Text.contains("int main (");
    else if (!Stem.contains_insensitive("config") && Stem != "assert" &&
             llvm::none_of(Config.House,
                           [&](const HouseMacro &M) {
                             return M.Header == Home.relative(Path);
                           }) &&
             !isRuntimeCopy(Text))
      Headers.push_back(Path.str());
    return false;
  });
  return *(SmallHeader = Headers.size() == 1 && Sources <= 1 ? Headers[0] : "");
}

StringRef Standalone::readmeOf(StringRef Folder) {
  auto [Entry, IsNew] = Readmes.try_emplace(Folder);
  if (IsNew)
    for (StringRef Name :
         {"README.md", "README", "readme.md", "README.rst", "README.txt"})
      Entry->second += Home.read(joinPath(Folder, Name));
  return Entry->second;
}

static bool namesFile(StringRef Text, StringRef Name) {
  auto IsApart = [&](size_t At) {
    return At >= Text.size() || !(llvm::isAlnum(Text[At]) || Text[At] == '_');
  };
  for (size_t At = 0; (At = findWord(Text, Name, At)) != StringRef::npos; ++At)
    if (IsApart(At - 1) && IsApart(At + Name.size()))
      return true;
  return false;
}

/// A source file and its header, which a README names, or which bear the
/// project's name and need nothing else.
bool Standalone::isNamedPair(const SourceFile &File) {
  StringRef Folder = path::parent_path(File.path()),
            Stem = path::stem(File.path());
  auto Beside = [&](std::initializer_list<StringRef> Extensions) {
    for (StringRef Extension : Extensions)
      if (std::string Path = joinPath(Folder, Stem + Extension);
          Home.disk().exists(Path))
        return Path;
    return std::string();
  };
  std::string Header = Beside({".h", ".hpp"}),
              Main = Header.empty() ? "" : Beside({".c", ".cpp", ".cc"});
  if (Main.empty())
    return false;
  for (StringRef Readme : {readmeOf(Folder), readmeOf(Home.root())})
    if (namesFile(Readme, path::filename(Main)) &&
        namesFile(Readme, path::filename(Header)))
      return true;
  auto Needs = [&](StringRef Path) {
    return llvm::any_of(includedBy(Home.read(Path)), [&](StringRef Name) {
      return !isOneOf(resolveInclude(Name, Path, Home), {"", Header});
    });
  };
  return !Needs(Main) && !Needs(Header) && Stem.equals_insensitive(Home.name());
}

/// It is installed by name, and no other header is installed.
static bool isOnlyPublicHeader(StringRef Header, ArrayRef<Listing> Shipped) {
  bool IsInstalled = false;
  for (const Listing &Each : Shipped) {
    if (Each.Ships.For != Shipment::Installed)
      continue;
    bool IsIt = Each.Word.ends_with(path::filename(Header));
    IsInstalled |= IsIt && Each.names(Header);
    if (!IsIt && (Each.ships(Header) || isIncluded(kindOf(Each.Word))))
      return false;
  }
  return IsInstalled;
}

std::string Standalone::nameOf(const SourceFile &File,
                               ArrayRef<Listing> Shipped) {
  StringRef Text = File.Tokens.Text, Path = Home.relative(File.path());
  if (StringRef Header = headerOfSmallLibrary(File.config()); !Header.empty())
    return path::stem(Header).str();
  bool IsHeader = isIncluded(kindOf(Path));
  // As the stb libraries are.
  auto IsWholeLibrary = [&] {
    return (holds(Text, "_IMPLEMENTATION") || soundsAmalgamated(Path)) &&
           llvm::all_of(includedBy(Text), [&](StringRef Name) {
             return resolveInclude(Name, File.path(), Home).empty();
           });
  };
  return (IsHeader &&
          (isOnlyPublicHeader(Path, Shipped) || IsWholeLibrary())) ||
                 isNamedPair(File)
             ? path::stem(Path).str()
             : "";
}

} // namespace assert_tidy
