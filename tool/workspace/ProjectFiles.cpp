#include "workspace/ProjectFiles.h"
#include "remedy/RemedyTable.h"
#include "remedy/Review.h"
#include "llvm/ADT/SetVector.h"

namespace assert_tidy {

ProjectFiles::ProjectFiles(Workspace &Space, ArrayRef<std::string> Paths) {
  Space.walk(Paths, Reach::Library, [&](FoundFile Found, StringRef Text) {
    std::string Shown = Found.Shown;
    if (Error E = load(std::move(Found), Text, true))
      Space.fail(Shown, std::move(E));
  });
  finish(Space);
}

ProjectFiles::ProjectFiles(Workspace &Space, FoundFile File, StringRef Text) {
  std::string Shown = File.Shown;
  if (Error E = load(std::move(File), Text, true))
    Space.fail(Shown, std::move(E));
  finish(Space);
}

Error ProjectFiles::load(FoundFile Found, StringRef Text, bool IsTarget) {
  auto Bytes = std::make_unique<std::string>(Text);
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
    Space.count(File->Dropped);
    Roots.insert(File->Found.Rules->Home.root().str());
  }
  // What cannot be read outside the named paths is not this run's concern.
  if (!Roots.empty())
    Others.walk(std::vector(Roots.begin(), Roots.end()), Reach::Project,
                [&](FoundFile Found, StringRef Text) {
                  if (!ByPath.contains(Found.Path))
                    consumeError(load(std::move(Found), Text, false));
                });
  for (const auto &File : Storage)
    Sorted.push_back(ByPath[File->Found.Path] = File.get());
  llvm::sort(Sorted, [](const LoadedFile *A, const LoadedFile *B) {
    return A->Found.Path < B->Found.Path;
  });
  for (LoadedFile *File : Sorted) {
    File->IsTarget &= File->IsLibrary;
    if (File->IsTarget)
      Targets.push_back(File);
  }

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

Shipping &ProjectFiles::shippingOf(const Project &Home) const {
  auto [Entry, IsNew] = Shipments.try_emplace(Home.root(), Home);
  if (IsNew)
    plan(Entry->second, Home);
  return Entry->second;
}

void ProjectFiles::plan(Shipping &Ships, const Project &Home) const {
  std::vector<const LoadedFile *> Library;
  std::set<StringRef> HeaderFolders;
  for (const LoadedFile *File : Sorted) {
    if (!File->IsLibrary || File->home().root() != Home.root())
      continue;
    Library.push_back(File);
    if (!mayBeC(File->Tokens))
      Ships.Least = RuntimeLevel::Cxx;
    if (auto [Top, Rest] = Home.relative(File->path()).split('/');
        isIncluded(kindOf(File->path())))
      HeaderFolders.insert(Rest.empty() ? "." : Top);
  }
  if (HeaderFolders.size() == 1 &&
      !isOneOf(*HeaderFolders.begin(), {".", "include"}))
    Ships.SourceFolder = *HeaderFolders.begin();
  // A public header decides where the copy is, and the rest can follow it.
  auto Rank = [&](const LoadedFile *File) {
    return std::pair(!isIncluded(kindOf(File->path())),
                     !Home.isPublicHeader(File->path(), File->config()));
  };
  llvm::erase_if(Library,
                 [](const LoadedFile *File) { return File->Calls.empty(); });
  llvm::stable_sort(Library, [&](const LoadedFile *A, const LoadedFile *B) {
    return Rank(A) < Rank(B);
  });
  for (const LoadedFile *File : Library)
    Ships.supplyFor(*File);
}

std::vector<FileText> ProjectFiles::texts(
    llvm::function_ref<LineSet(const LoadedFile &)> Unseen) const {
  std::vector<FileText> Texts;
  for (const LoadedFile *File : Sorted)
    if (!File->IsRuntime)
      Texts.push_back({File, Unseen(*File)});
  return Texts;
}

} // namespace assert_tidy
