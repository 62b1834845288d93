#include "shipping/Shipping.h"
#include "scan/IncludeLines.h"
#include "shipping/IncludeClosure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

namespace path = llvm::sys::path;

static constexpr llvm::StringLiteral InOwnFolder = "checked/checked.h";

/// The folder named "include" that a header is under, or "". People copy it.
static StringRef includeRootOf(StringRef Path, const Project &Home) {
  if (isIncluded(kindOf(Path)))
    for (Path = path::parent_path(Path); Path.size() > Home.root().size();
         Path = path::parent_path(Path))
      if (path::filename(Path) == "include")
        return Path;
  return "";
}

const std::string &Shipping::name() {
  if (Name.empty())
    Name = StringRef(Home.name()).lower();
  return Name;
}

std::vector<std::string> &Shipping::copiesIn(StringRef Folder) {
  auto [Entry, IsNew] = Copies.try_emplace(Folder);
  if (!IsNew || !Home.disk().exists(Folder))
    return Entry->second;
  std::vector<std::string> Names = {InOwnFolder.str()};
  for (StringRef Extension : {".h", ".hpp", ".hh", ".hxx", ".cuh"})
    for (const std::string &Stem :
         {std::string("checked"), name() + "_checked"})
      Names.push_back(Stem + Extension.str());
  for (const std::string &Each : Names)
    if (std::string Path = joinPath(Folder, Each);
        Home.disk().exists(Path) && isCopy(Path))
      Entry->second.push_back(std::move(Path));
  return Entry->second;
}

/// The nearest first.
std::vector<std::string> Shipping::copiesNear(StringRef Folder) {
  std::vector<std::string> Found;
  for (; !Folder.empty() && isWithin(Folder, Home.root());
       Folder = path::parent_path(Folder)) {
    std::vector<std::string> Parents;
    std::error_code EC;
    for (llvm::vfs::directory_iterator
             It = Home.disk().exists(joinPath(Folder, "include"))
                      ? Home.disk().dir_begin(joinPath(Folder, "include"), EC)
                      : llvm::vfs::directory_iterator(),
             End;
         !EC && It != End; It.increment(EC))
      if (It->type() == llvm::sys::fs::file_type::directory_file)
        Parents.push_back(It->path().str());
    llvm::sort(Parents);
    for (StringRef Parent :
         std::initializer_list<StringRef>{"include", name(), "src", "lib"})
      Parents.push_back(joinPath(Folder, Parent));
    Parents.push_back(Folder.str());
    for (const std::string &Parent : Parents)
      llvm::append_range(Found, copiesIn(Parent));
  }
  return Found;
}

std::string Shipping::defaultRuntime(const Settings &Config) {
  if (!Config.Runtime.empty())
    return joinPath(Home.root(), Config.Runtime + "/checked.h");
  for (StringRef Parent :
       std::initializer_list<StringRef>{name(), SourceFolder, "src", "lib"})
    if (auto Status = Home.disk().status(joinPath(Home.root(), Parent));
        !Parent.empty() && Status && Status->isDirectory())
      return joinPath(Home.root(), Parent + "/" + InOwnFolder);
  return joinPath(Home.root(), InOwnFolder);
}

std::string Shipping::mainRuntime(const Settings &Config) {
  std::vector<std::string> Near = copiesNear(Home.root());
  return Near.empty() || !Config.Runtime.empty() ? defaultRuntime(Config)
                                                 : Near.front();
}

/// The best first.
std::vector<std::string> Shipping::findPlaces(const SourceFile &File) {
  StringRef Folder = path::parent_path(File.path()),
            Public = includeRootOf(File.path(), Home);
  std::string Default = defaultRuntime(File.config());
  std::vector<std::string> All = copiesNear(Folder);
  // Below the library's own folder, where it meets no other library's.
  if (!Public.empty())
    All.push_back(joinPath(
        Folder.take_front(Folder.find('/', Public.size() + 1)), InOwnFolder));
  All.push_back(Default);
  std::vector<StringRef> Ancestors;
  for (; !Folder.empty() && isWithin(Folder, Home.root());
       Folder = path::parent_path(Folder))
    Ancestors.insert(Ancestors.begin(), Folder);
  for (StringRef Each : Ancestors)
    All.push_back(joinPath(Each, InOwnFolder));
  StringRef Extension =
      isOneOf(path::extension(File.path()), {".hpp", ".hh", ".hxx", ".cuh"})
          ? path::extension(File.path())
          : ".h";
  for (StringRef Each : Ancestors) {
    bool IsOwnFolder = Each != Home.root() &&
                       (path::filename(path::parent_path(Each)) == "include" ||
                        path::filename(Each) == name());
    All.push_back(joinPath(Each, (IsOwnFolder ? "" : name() + "_") + "checked" +
                                     Extension));
  }
  llvm::erase_if(All, [&](StringRef Place) {
    return !Public.empty() && !isWithin(Place, Public);
  });
  if (!File.config().Runtime.empty())
    All.insert(All.begin(), Default);
  return All;
}

ArrayRef<std::string> Shipping::placesFor(const SourceFile &File) {
  std::vector<std::string> &All = Places[llvm::join_items(
      '\n', path::parent_path(File.path()), path::extension(File.path()),
      File.config().Runtime)];
  if (All.empty())
    All = findPlaces(File);
  return All;
}

/// The copy that the file includes already, or "".
std::string Shipping::copyIncludedBy(const SourceFile &File) {
  for (StringRef Spelling : includedBy(File.Tokens.Text))
    if (Spelling.contains("checked") &&
        path::stem(Spelling.drop_front().drop_back()).ends_with("checked"))
      if (std::string Path = resolveInclude(Spelling, File.path(), Home);
          isCopy(Path))
        return Path;
  return "";
}

static std::string prefixFrom(StringRef Name) {
  std::string Prefix = Name.upper();
  std::replace_if(Prefix.begin(), Prefix.end(), std::not_fn(llvm::isAlnum),
                  '_');
  return (llvm::isAlpha(Prefix.front()) ? "" : "LIB") + Prefix;
}

/// R refuses a package that can print to standard error or abort.
static bool isRPackageWithoutHandler(const Project &Home) {
  if (!Home.disk().exists(joinPath(Home.root(), "DESCRIPTION")) ||
      !Home.disk().exists(joinPath(Home.root(), "NAMESPACE")))
    return false;
  return llvm::none_of(ArrayRef<StringRef>{"src/Makevars", "src/Makevars.in"},
                       [&](StringRef Name) {
                         return StringRef(
                                    Home.read(joinPath(Home.root(), Name)))
                             .contains("CHECKED_FAILURE_HANDLER");
                       });
}

const Supply &Shipping::copyAt(StringRef Path) {
  auto [Entry, IsNew] = Contents.try_emplace(Path);
  Supply &S = Entry->second;
  if (!IsNew)
    return S;
  if (std::string Text = Home.read(Path); isRuntimeCopy(Text)) {
    S.OnDisk = levelOf(Text);
    S.IsFirstRelease = isFirstRuntime(Text);
    if (S.OnDisk == RuntimeLevel::Device &&
        Home.disk().exists(cudaHeaderBeside(Path)))
      S.OnDisk = RuntimeLevel::CudaHost;
  }
  S.MayNotAbort = isRPackageWithoutHandler(Home);
  return S;
}

const Supply &Shipping::supplyFor(const SourceFile &File) {
  auto [Entry, IsNew] = Supplies.try_emplace(File.path());
  Supply &S = Entry->second;
  if (!IsNew)
    return S;
  S.Runtime = copyIncludedBy(File);
  bool IsIncluded = !S.Runtime.empty();
  if (!IsIncluded) {
    ArrayRef<std::string> All = placesFor(File);
    const std::string *Place = llvm::find_if(All, [&](StringRef Path) {
      return routeOf(Path, File) &&
             (!Home.disk().exists(Path) || isCopy(Path) ||
              Path == defaultRuntime(File.config()));
    });
    S.Runtime = Place == All.end() ? All.front() : *Place;
    std::string Own =
        Alone.nameOf(File, Rules.around(path::parent_path(File.path())));
    if (Place == All.end() && Own.empty())
      Own = path::stem(File.path());
    // Only the runtime can report from a GPU.
    if (!Own.empty() && !File.HoldsDeviceCode)
      S.Prefix = prefixFrom(Own);
    else if (std::vector<std::string> &Known =
                 copiesIn(path::parent_path(S.Runtime).drop_back(
                     StringRef(S.Runtime).ends_with("/" + InOwnFolder.str())
                         ? strlen("/checked")
                         : 0));
             Place != All.end() && !llvm::is_contained(Known, S.Runtime)) {
      Known.push_back(S.Runtime);
      Places.clear();
    }
  }
  const Supply &Copy = copyAt(S.Runtime);
  std::tie(S.OnDisk, S.IsFirstRelease, S.MayNotAbort) =
      std::tie(Copy.OnDisk, Copy.IsFirstRelease, Copy.MayNotAbort);
  for (RuntimeLevel Level : {RuntimeLevel::Device, RuntimeLevel::CudaHost}) {
    auto Edits = routeOf(
        Level == RuntimeLevel::Device ? S.Runtime : cudaHeaderBeside(S.Runtime),
        File);
    // What the file includes already is the project's own doing.
    if (IsIncluded && Level <= S.OnDisk)
      Edits.emplace();
    if (!Edits)
      break;
    S.Listed = Edits->empty() && S.Listed == S.Listable ? Level : S.Listed;
    S.Listable = Level;
  }
  return S;
}

std::optional<std::vector<ListEdit>> Shipping::routeOf(StringRef Header,
                                                       const SourceFile &File) {
  return routeFor(Header, File.path(),
                  Rules.around(path::parent_path(File.path())), Home);
}

std::vector<ListEdit> Shipping::editsToShip(RuntimeLevel Level,
                                            const SourceFile &File) {
  const Supply &S = supplyFor(File);
  std::vector<ListEdit> All;
  auto Add = [&](StringRef Header) {
    llvm::append_range(All,
                       routeOf(Header, File).value_or(std::vector<ListEdit>()));
  };
  if (S.Listed == RuntimeLevel::None)
    Add(S.Runtime);
  if (Level == RuntimeLevel::CudaHost && S.Listed < Level)
    Add(cudaHeaderBeside(S.Runtime));
  return All;
}

bool Shipping::installs(const SourceFile &File) {
  return llvm::any_of(Rules.around(path::parent_path(File.path())),
                      [&](const Listing &Each) {
                        return Each.Ships.For == Shipment::Installed &&
                               Each.ships(Home.relative(File.path()));
                      });
}

const IncludeClosure &Shipping::closureFor(const SourceFile &File) {
  return Includes.closureOf(File.path(), File.Tokens.Text);
}

StringRef Shipping::whyNoCxxLibrary(const SourceFile &File) {
  const Source &Tokens = File.Tokens;
  const IncludeClosure &All = closureFor(File);
  bool IsHeader = isIncluded(kindOf(File.path()));
  if (IsHeader && Tokens.Text.contains(AssertOnlyMacro))
    return "the header defines CHECKED_ASSERT_ONLY";
  if (llvm::any_of(Tokens.arms(), [&](const Arm &A) {
        return Tokens.bytes(A.Directive).contains("NO_STL");
      }))
    return "an option builds it without the C++ library";
  if (All.Needs == IncludeClosure::Heavy || All.Throws || File.HoldsDeviceCode)
    return "";
  return All.HasCApi ? "its C API may be linked without the C++ library"
         : IsHeader && All.Needs == IncludeClosure::OnlyC &&
                 !Tokens.Text.contains("std::")
             ? "the header needs no C++ library"
             : "";
}

bool Shipping::staysLight(const SourceFile &File) {
  const Supply &S = supplyFor(File);
  // In one pasted file, the runtime would be read once, without <stdexcept> for
  // all.
  return isIncluded(kindOf(File.path())) && !S.IsFirstRelease &&
         std::max(S.OnDisk, Least) >= RuntimeLevel::Cxx &&
         closureFor(File).Needs != IncludeClosure::Heavy &&
         !Alone.isAmalgamated();
}

} // namespace assert_tidy
