#include "workspace/ProjectFiles.h"
#include "workspace/Files.h"
#include "llvm/ADT/SetVector.h"

namespace assert_tidy {

ProjectFiles::ProjectFiles(Workspace &Space, ArrayRef<std::string> Paths) {
  Space.walk(Paths, false, [&](FoundFile Found) {
    if (!Found.Scope.InScope)
      return;
    std::string Shown = Found.Shown;
    Expected<std::string> Text = readFile(Found.Path);
    if (Error E = load(std::move(Found), std::move(Text), true))
      Space.fail(Shown, std::move(E));
  });
  finish(Space);
}

ProjectFiles::ProjectFiles(Workspace &Space, FoundFile File, std::string Text) {
  std::string Shown = File.Shown;
  if (Error E = load(std::move(File), std::move(Text), true))
    Space.fail(Shown, std::move(E));
  finish(Space);
}

Error ProjectFiles::load(FoundFile Found, Expected<std::string> Text,
                         bool IsTarget) {
  if (!Text)
    return Text.takeError();
  auto File = std::make_unique<LoadedFile>(
      LoadedFile{std::move(Found), std::move(*Text), {}, {}});
  const FolderRules &Rules = *File->Found.Rules;
  Expected<std::vector<Site>> Sites =
      IsTarget ? Rules.activeSites(File->Found.Path, File->Text)
               : std::vector<Site>();
  if (!Sites)
    return Sites.takeError();
  if (Error E =
          Source::lex(File->Found.Path, File->Text).moveInto(File->Tokens))
    return E;
  if (IsTarget)
    File->Target = {
        &File->Tokens,
        &Rules.Home,
        &Rules.Config,
        parseCalls(File->Tokens, std::move(*Sites), Rules.Config.Macros),
        "",
        Rules.Throws,
        Rules.Launches};
  std::lock_guard Guard(Lock);
  Storage.push_back(std::move(File));
  return Error::success();
}

void ProjectFiles::finish(Workspace &Space) {
  std::set<std::string> Roots;
  for (const auto &File : Storage) {
    ByPath[File->Found.Path] = File.get();
    Roots.insert(File->Found.Rules->Home.root().str());
  }
  // What cannot be read outside the named paths is not this run's concern.
  if (!Roots.empty())
    Others.walk(std::vector(Roots.begin(), Roots.end()), false,
                [&](FoundFile Found) {
                  if (ByPath.contains(Found.Path))
                    return;
                  Expected<std::string> Text = readFile(Found.Path);
                  consumeError(load(std::move(Found), std::move(Text), false));
                });
  for (const auto &File : Storage)
    Sorted.push_back(ByPath[File->Found.Path] = File.get());
  llvm::sort(Sorted, [](const LoadedFile *A, const LoadedFile *B) {
    return A->Found.Path < B->Found.Path;
  });
  placeRuntime();

  Code.emplace(llvm::to_vector_of<const Source *>(llvm::map_range(
                   Sorted, [](const LoadedFile *F) { return &F->Tokens; })),
               Targets.empty() ? DefaultMacros
                               : Targets.front()->Target->Config->Macros);
  llvm::SmallSetVector<const Settings *, 4> Configs;
  for (const LoadedFile *File : Targets)
    if (Configs.insert(File->Target->Config))
      if (Error E = checkHouseMacros(*File->Target->Config, *Code)) {
        Space.fail(toString(std::move(E)));
        Targets.clear();
        return;
      }
}

std::string ProjectFiles::runtimeDir(const FolderRules &Rules) const {
  std::string Public = joinPath(Rules.Home.root(), "include");
  return Rules.Home.runtimeDir(
      Rules.Config, llvm::any_of(Sorted, [&](const LoadedFile *File) {
        return isWithin(File->Found.Path, Public) &&
               llvm::any_of(llvm::seq(File->Tokens.size()), [&](unsigned I) {
                 return Rules.Config.Macros.contains(File->Tokens.spelling(I));
               });
      }));
}

void ProjectFiles::placeRuntime() {
  llvm::DenseMap<const FolderRules *, std::string> Folders;
  for (LoadedFile *File : Sorted) {
    if (!File->Target)
      continue;
    std::string &Folder = Folders[File->Found.Rules];
    if (Folder.empty())
      Folder = runtimeDir(*File->Found.Rules);
    File->Target->RuntimeDir = Folder;
    if (isWithin(File->Found.Path, Folder))
      File->Target.reset();
    else
      Targets.push_back(File);
  }
}

std::vector<Finding> ProjectFiles::review(const LoadedFile &File,
                                          const Readings &Seen) const {
  if (File.Target->Calls.empty() && Seen.Cuda.empty())
    return {};
  if (!Names)
    Names.emplace(*Code);
  return assert_tidy::review(*File.Target, Seen, *Code, *Names);
}

} // namespace assert_tidy
