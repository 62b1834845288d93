#include "workspace/ProjectFiles.h"
#include "remedy/Review.h"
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
  auto Bytes = std::make_unique<std::string>(std::move(*Text));
  Expected<SourceFile> Read =
      SourceFile::read(Found.Path, *Bytes, *Found.Rules, Found.Scope);
  if (!Read)
    return Read.takeError();
  auto File = std::make_unique<LoadedFile>(LoadedFile{
      std::move(*Read), std::move(Found), std::move(Bytes), IsTarget});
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

  for (const LoadedFile *File : Sorted)
    if (!Declared.contains(File->home().root()))
      Declared[File->home().root()] = Standards::declaredBy(File->home());

  Macros.emplace(llvm::to_vector_of<const Source *>(
      llvm::map_range(Sorted, [](const LoadedFile *F) { return &F->Tokens; })));
  llvm::SmallSetVector<const Settings *, 4> Configs;
  for (const LoadedFile *File : Targets)
    if (Configs.insert(&File->config()))
      if (Error E = checkHouseMacros(File->config(), *Macros)) {
        Space.fail(toString(std::move(E)));
        Targets.clear();
        return;
      }
}

std::string ProjectFiles::runtimeDir(const FolderRules &Rules) const {
  std::string Public = joinPath(Rules.Home.root(), "include");
  return Rules.Home.runtimeDir(
      Rules.Config, llvm::any_of(Sorted, [&](const LoadedFile *File) {
        return isWithin(File->path(), Public) && !File->Calls.empty();
      }));
}

void ProjectFiles::placeRuntime() {
  llvm::DenseMap<const FolderRules *, std::string> Folders;
  for (LoadedFile *File : Sorted) {
    if (!File->IsLibrary)
      continue;
    std::string &Folder = Folders[File->Rules];
    if (Folder.empty())
      Folder = runtimeDir(*File->Rules);
    File->RuntimeDir = Folder;
    if (isWithin(File->path(), Folder))
      File->IsTarget = File->IsLibrary = false;
    if (File->IsTarget)
      Targets.push_back(File);
  }
}

std::vector<FileText> ProjectFiles::texts(
    llvm::function_ref<LineSet(const LoadedFile &)> Unseen) const {
  std::vector<FileText> Texts;
  for (const LoadedFile *File : Sorted)
    if (File->IsLibrary || File->RuntimeDir.empty())
      Texts.push_back({File, Unseen(*File)});
  return Texts;
}

} // namespace assert_tidy
