#include "workspace/ProjectFiles.h"
#include "remedy/RemedyTable.h"
#include "remedy/Review.h"
#include "scan/WordSearch.h"
#include "workspace/Files.h"
#include "llvm/ADT/SetVector.h"

namespace assert_tidy {

static bool namesOneRoot(const Workspace &Space, ArrayRef<std::string> Paths) {
  std::optional<std::string> Folder =
      llvm::expectedToStdOptional(realPath(Paths.empty() ? "." : Paths[0]));
  return Paths.size() <= 1 && Folder &&
         Space.projectOf(*Folder).root() == *Folder;
}

ProjectFiles::ProjectFiles(Workspace &Space, ArrayRef<std::string> Paths,
                           Detail Kept, TextVisitor OnRead) {
  bool IsAll = namesOneRoot(Space, Paths);
  Space.walk(Paths, Reach::Project, [&](FoundFile Found, StringRef Text) {
    bool IsTarget = Found.Scope.InScope;
    if (!IsTarget)
      Space.countExempt(Found, Text);
    if (IsTarget || IsAll)
      load(Space, std::move(Found), Text, IsTarget, Kept, OnRead);
  });
  if (!IsAll)
    loadRest(Kept, OnRead);
  finish(Space);
}

ProjectFiles::ProjectFiles(Workspace &Space, FoundFile File, StringRef Text,
                           TextVisitor OnRead) {
  load(Space, std::move(File), Text, true, Detail::Whole, OnRead);
  loadRest(Detail::Outline, OnRead);
  finish(Space);
}

void ProjectFiles::load(Workspace &Space, FoundFile Found, StringRef Text,
                        bool IsTarget, Detail Kept, TextVisitor OnRead) {
  std::string Shown = Found.Shown;
  Expected<LoadedFile> Read = LoadedFile::load(std::move(Found), Text, Kept);
  // What cannot be read outside the named paths is not this run's concern.
  if (!Read)
    return IsTarget ? Space.fail(Shown, Read.takeError())
                    : consumeError(Read.takeError());
  auto File = std::make_unique<LoadedFile>(std::move(*Read));
  File->IsTarget = IsTarget && File->IsLibrary;
  Space.count(File->Dropped);
  if (OnRead)
    OnRead(*File, Text);
  std::lock_guard Guard(Lock);
  Storage.push_back(std::move(File));
}

void ProjectFiles::loadRest(Detail Kept, TextVisitor OnRead) {
  std::set<std::string> Roots;
  for (const auto &File : Storage) {
    ByPath[File->Found.Path] = File.get();
    Roots.insert(File->home().root().str());
  }
  if (!Roots.empty())
    Others.walk(std::vector(Roots.begin(), Roots.end()), Reach::Project,
                [&](FoundFile Found, StringRef Text) {
                  if (!ByPath.contains(Found.Path))
                    load(Others, std::move(Found), Text, false, Kept, OnRead);
                });
}

void ProjectFiles::finish(Workspace &Space) {
  for (const auto &File : Storage)
    Sorted.push_back(ByPath[File->Found.Path] = File.get());
  llvm::sort(Sorted, [](const LoadedFile *A, const LoadedFile *B) {
    return A->Found.Path < B->Found.Path;
  });
  llvm::copy_if(Sorted, std::back_inserter(Targets),
                std::mem_fn(&LoadedFile::IsTarget));
  for (const LoadedFile *File : Sorted)
    if (!Declared.contains(File->home().root()))
      Declared[File->home().root()] = Standards::declaredBy(File->home());

  tabulateMacros();
  llvm::SmallSetVector<const Settings *, 4> Configs;
  for (const LoadedFile *File : Targets)
    if (Configs.insert(&File->config()))
      if (Error E = checkHouseMacros(File->config(), *Macros)) {
        Space.fail(toString(std::move(E)));
        Targets.clear();
        return;
      }
}

void ProjectFiles::tabulateMacros() {
  Macros.emplace(llvm::to_vector_of<const Source *>(
      llvm::map_range(Sorted, [](const LoadedFile *F) { return &F->Tokens; })));
}

void ProjectFiles::lexAroundSites(Workspace &Space) {
  llvm::SmallSetVector<const MacroSet *, 4> Sets;
  for (const LoadedFile *File : Sorted)
    Sets.insert(&File->config().Macros);
  WordSearch Uses(macrosAroundSites(*Macros, Sets.getArrayRef()));
  std::vector<LoadedFile *> Some = Sorted;
  llvm::erase_if(
      Some, [&](LoadedFile *File) { return !File->mayMatter(*Macros, Uses); });
  reread(Some, [&](LoadedFile &File, StringRef Text) {
    if (Error E = File.lexAroundSites(Text, *Macros, Uses))
      File.IsTarget ? Space.fail(File.Found.Shown, std::move(E))
                    : consumeError(std::move(E));
  });
  tabulateMacros();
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
    if (Ships.Least < RuntimeLevel::Cxx && !mayBeC(File->Tokens))
      Ships.Least = RuntimeLevel::Cxx;
    if (auto [Top, Rest] = Home.relative(File->path()).split('/');
        isIncluded(kindOf(File->path())))
      HeaderFolders.insert(Rest.empty() ? "." : Top);
  }
  if (HeaderFolders.size() == 1 &&
      !isOneOf(*HeaderFolders.begin(), {".", "include"}))
    Ships.SourceFolder = *HeaderFolders.begin();
  // A public header decides where the copy is, and the rest can follow it.
  std::map<std::pair<bool, bool>, std::vector<const LoadedFile *>> ByRank;
  for (const LoadedFile *File : Library)
    if (File->Sites)
      ByRank[{!isIncluded(kindOf(File->path())),
              !Ships.home().isPublicHeader(File->path(), File->config())}]
          .push_back(File);
  for (const auto &[Rank, Files] : ByRank)
    for (const LoadedFile *File : Files)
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
