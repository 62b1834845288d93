#include "database/Inference.h"
#include "database/Process.h"
#include "remedy/RemedyTable.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace assert_tidy {
namespace {

namespace path = llvm::sys::path;

enum class Language { C, Cxx, Cuda };

Language languageOf(const Unit &U) {
  return U.isCuda() ? Language::Cuda : U.isCxx() ? Language::Cxx : Language::C;
}

Language languageOf(const LoadedFile &File, bool ProjectIsCxx) {
  FileKind Kind = kindOf(File.path());
  if (Kind == FileKind::Cuda || StringRef(File.path()).ends_with(".cuh"))
    return Language::Cuda;
  return Kind == FileKind::C || (Kind == FileKind::Header && !ProjectIsCxx &&
                                 !usesCxx(File.Tokens))
             ? Language::C
             : Language::Cxx;
}

/// Where an extension module finds Python's headers, and those of its binding
/// library.
std::vector<std::string> pythonIncludes(StringRef Root) {
  std::vector<std::string> Flags;
  ProcessResult Paths = runProcess(
      "/", {"python3", "-c",
            "import sysconfig; print(sysconfig.get_path('include')); "
            "print(sysconfig.get_path('platlib'))"});
  auto [Include, Packages] = StringRef(Paths.Output).trim().split('\n');
  if (Paths.Exit == 0)
    for (const std::string &Folder :
         {Include.str(), joinPath(Packages, "pybind11/include"),
          joinPath(Packages, "nanobind/include"),
          joinPath(Packages, "numpy/_core/include"),
          joinPath(Packages, "numpy/core/include"),
          joinPath(Packages, "torch/include"),
          joinPath(Packages, "torch/include/torch/csrc/api/include")})
      if (llvm::sys::fs::is_directory(absolutePath(Root, Folder)))
        Flags.insert(Flags.end(), {"-isystem", Folder});
  return Flags;
}

std::vector<std::string> guessIncludes(const Project &Home) {
  std::vector<std::string> Flags = {"-I" + Home.root().str()};
  for (StringRef Name : {"include", "inc", "src", "lib", "csrc"})
    if (llvm::sys::fs::is_directory(joinPath(Home.root(), Name)))
      Flags.push_back("-I" + joinPath(Home.root(), Name));
  // A vendored library is included from its own folder, or from the one above.
  std::error_code EC;
  for (llvm::sys::fs::directory_iterator Top(Home.root(), EC), End;
       !EC && Top != End; Top.increment(EC)) {
    if (roleOfFolder(path::filename(Top->path()), true) != Role::Vendored)
      continue;
    std::set<std::string> Folders = {Top->path()};
    std::error_code Inner;
    for (llvm::sys::fs::directory_iterator It(Top->path(), Inner);
         !Inner && It != End; It.increment(Inner))
      if (llvm::sys::fs::is_directory(It->path()))
        Folders.insert(llvm::sys::fs::is_directory(It->path() + "/include")
                           ? It->path() + "/include"
                           : It->path());
    for (const std::string &Folder : Folders)
      Flags.push_back("-I" + Folder);
  }
  if (Home.disk().exists(joinPath(Home.root(), "setup.py")) ||
      Home.disk().exists(joinPath(Home.root(), "pyproject.toml")))
    llvm::append_range(Flags, pythonIncludes(Home.root()));
  return Flags;
}

/// How much of its path a file shares with another, in whole folders, then in
/// bytes.
std::pair<size_t, size_t> nearness(StringRef A, StringRef B) {
  size_t Shared =
      std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first - A.begin();
  return {A.take_front(Shared).count('/') * 2 +
              !B.drop_front(Shared).contains('/'),
          Shared};
}

} // namespace

std::vector<Unit> inferUnits(ArrayRef<const LoadedFile *> Wanted,
                             ArrayRef<Unit> Known, const ProjectFiles &Files) {
  bool ProjectIsCxx = llvm::none_of(Files.files(), [](const LoadedFile *File) {
    return File->IsLibrary && kindOf(File->path()) == FileKind::C;
  });
  // In the order of their paths, the nearest are next to where a file would
  // stand.
  std::map<Language, std::map<StringRef, const Unit *>> Neighbours;
  for (const Unit &U : Known)
    if (U.Problem.empty())
      Neighbours[languageOf(U)].try_emplace(U.File, &U);
  llvm::StringMap<std::vector<std::string>> Guesses;
  std::vector<Unit> Result;
  for (const LoadedFile *File : Wanted) {
    Language Spoken = languageOf(*File, ProjectIsCxx);
    const std::map<StringRef, const Unit *> &Near = Neighbours[Spoken];
    std::vector<std::string> Command;
    StringRef Folder = File->home().root();
    if (!Near.empty()) {
      auto After = Near.lower_bound(File->path()),
           Before = After == Near.begin() ? After : std::prev(After);
      const Unit &Donor =
          *(After == Near.end() || nearness(File->path(), Before->first) >=
                                       nearness(File->path(), After->first)
                ? Before
                : After)
               ->second;
      Command = Donor.OwnFlags;
      Folder = Donor.Folder;
    } else if (Spoken != Language::Cuda ||
               (Known.empty() && llvm::sys::findProgramByName("nvcc"))) {
      auto [Includes, IsNew] = Guesses.try_emplace(Folder);
      if (IsNew)
        Includes->second = guessIncludes(File->home());
      Command = {Spoken == Language::C     ? "cc"
                 : Spoken == Language::Cxx ? "c++"
                                           : "nvcc"};
      if (unsigned Year = Files.standardsOf(*File).Cxx;
          Spoken != Language::C &&
          (isModuleInterface(File->Tokens) ||
           (Year >= 2020 && Year != Standards::Unstated)))
        Command.emplace_back("-std=c++20");
      llvm::append_range(Command, Includes->second);
    } else {
      continue;
    }
    if (isIncluded(kindOf(File->path())))
      Command.insert(Command.end(), {"-x", Spoken == Language::C     ? "c"
                                           : Spoken == Language::Cxx ? "c++"
                                                                     : "cu"});
    Command.push_back(File->path());
    Result.push_back(unitOf(Folder, File->path(), std::move(Command)));
  }
  return Result;
}

} // namespace assert_tidy
