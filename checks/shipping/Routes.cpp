#include "shipping/Routes.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {
namespace {

namespace path = llvm::sys::path;

/// Its paths are relative to the root.
class Router {
public:
  Router(StringRef Header, StringRef File, ArrayRef<Listing> All,
         const Project &Home)
      : Header(Home.relative(Header)), File(Home.relative(File)), All(All),
        Home(Home) {}

  bool route() {
    addForSetuptools();
    return llvm::all_of(All, [&](const Listing &Each) {
      if (!Each.ships(File))
        return true;
      return Each.Ships.For == Shipment::Installed ? install(Each)
             : Each.Ships.For == Shipment::Packed  ? pack(Each)
                                                   : declare(Each);
    });
  }

  std::vector<ListEdit> Edits;

private:
  bool isShipped(llvm::function_ref<bool(const Listing &)> By) const {
    return llvm::any_of(All, [&](const Listing &Each) {
      return By(Each) && Each.ships(Header);
    });
  }

  void add(const Listing &Beside, StringRef Word, const FileList *List) {
    Edits.push_back({Beside.In->Path, Header.str(), Beside.In->Text,
                     Beside.addBeside(Word), List});
  }

  /// The word of a list, with the path from `From` to the header for its name.
  std::string wordBeside(const Listing &Other, StringRef From) const {
    StringRef Folder = Other.Word.take_front(Other.Word.rfind('/') + 1);
    std::string Step =
        relativePath("/" + Header.str(), path::parent_path("/" + From.str()));
    StringRef Rest = Step;
    for (; Rest.starts_with("../") && !Folder.empty() &&
           !path::filename(Folder.drop_back()).contains('$') &&
           !Folder.ends_with("./");
         Rest = Rest.drop_front(3))
      Folder = Folder.take_front(Folder.drop_back().rfind('/') + 1);
    return (Folder + Rest).str();
  }

  bool pack(const Listing &Own) {
    Syntax Language = Own.In->Language;
    if (Language == Syntax::Automake && !isShipped([&](const Listing &Each) {
          return Each.In->Language == Language;
        })) {
      if (!Own.names(File))
        return false;
      add(Own, wordBeside(Own, File), nullptr);
    }
    return true;
  }

  /// A Bazel target can list only the files of its own package.
  bool declare(const Listing &Own) {
    auto PackageOf = [&](StringRef Path) {
      StringRef Folder = path::parent_path(Path);
      while (
          !Folder.empty() &&
          !Home.disk().exists(joinPath(Home.root(), Folder + "/BUILD.bazel")) &&
          !Home.disk().exists(joinPath(Home.root(), Folder + "/BUILD")))
        Folder = path::parent_path(Folder);
      return Folder;
    };
    StringRef Package = Home.relative(path::parent_path(Own.In->Path));
    if (PackageOf(File) != Package)
      return true;
    if (PackageOf(Header) != Package)
      return false;
    if (!isShipped([&](const Listing &Each) { return Each.List == Own.List; }))
      add(Own, Header.drop_front(Package.size()).ltrim('/'), Own.List);
    return true;
  }

  bool install(const Listing &Own) {
    StringRef Folder = path::parent_path(Header);
    bool IsBeside = Folder == path::parent_path(File);
    auto IsOtherRule = [&](const Listing &Each) {
      return Each.In == Own.In && Each.List != Own.List &&
             Each.Ships.For == Shipment::Installed;
    };
    // A folder keeps its shape. A rule that names the header is the project's
    // own doing.
    if ((!Own.names(File) && Own.ships(Header)) ||
        isShipped([&](const Listing &Each) {
          return Each.List == Own.List
                     ? Each.names(Header) && (IsBeside || !Own.Ships.Flattens)
                     : IsOtherRule(Each) && !IsBeside &&
                           (Each.names(Header) ||
                            Each.Word.rtrim('/').ends_with("checked"));
        }))
      return true;
    if (!Own.names(File) || !isWithin("/" + File.str(), "/" + Folder.str()))
      return false;
    // Whatever a rule does to one header, it does to another beside it.
    const Listing *Next = nullptr;
    for (const Listing &Each : All) {
      StringRef Name = path::filename(Each.Word);
      std::string Neighbour =
          (Folder + (Folder.empty() ? "" : "/") + Name).str();
      if ((Each.List == Own.List ? IsBeside || !Own.Ships.Flattens
                                 : !IsBeside && IsOtherRule(Each)) &&
          Each.Ships.IsPlain && kindOf(Name) != FileKind::Other &&
          Each.names(Neighbour) &&
          (Name.contains('*') ||
           Home.disk().exists(joinPath(Home.root(), Neighbour))) &&
          (!Next || (Each.List == Next->List &&
                     path::filename(Next->Word) < path::filename(Header))))
        Next = &Each;
    }
    if (Next)
      add(*Next, wordBeside(*Next, Header), Next->List);
    return Next;
  }

  /// It packs an extension's sources by itself, but no headers.
  void addForSetuptools() {
    std::string Script = Home.read(joinPath(Home.root(), "setup.py"));
    if (!StringRef(Script).contains("Extension") ||
        StringRef(Script).contains("scm") || isShipped([](const Listing &Each) {
          return Each.In->Language == Syntax::Manifest;
        }))
      return;
    ListEdit New = {joinPath(Home.root(), "MANIFEST.in"),
                    Header.str(),
                    std::nullopt,
                    {},
                    nullptr};
    for (const Listing &Each : All)
      if (Each.In->Path == New.BuildFile)
        New.Old = Each.In->Text;
    // One that lists nothing to add is left as it is.
    if (!New.Old && Home.disk().exists(New.BuildFile))
      return;
    StringRef Old = New.Old.value_or(""), Newline = newlineOf(Old);
    New.Change = {unsigned(Old.size()), 0,
                  ((Old.empty() || Old.ends_with("\n") ? "" : Newline) +
                   "include " + Header + Newline)
                      .str()};
    Edits.push_back(std::move(New));
  }

  StringRef Header, File;
  ArrayRef<Listing> All;
  const Project &Home;
};

} // namespace

std::optional<std::vector<ListEdit>> routeFor(StringRef Header, StringRef File,
                                              ArrayRef<Listing> All,
                                              const Project &Home) {
  Router Route(Header, File, All, Home);
  return Route.route() ? std::optional(std::move(Route.Edits)) : std::nullopt;
}

} // namespace assert_tidy
