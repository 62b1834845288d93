#include "fix/Outline.h"
#include "fix/Preprocess.h"
#include "program/Digest.h"

namespace assert_tidy {
namespace {

/// An outline, with what must be unchanged for it to hold.
struct StoredOutline {
  Outline Value;
  std::vector<Digest::Input> Files, Folders;

  template <typename Visitor> void fields(Visitor &V) {
    V(Value, Files, Folders);
  }
};

/// The flags that can change what a header's code means, its macros aside.
uint64_t flavourOf(const UnitForms &Forms) {
  const Unit &U = Forms.Debug;
  uint64_t Hash =
      hashOf(U.isCuda(), U.isCxx(), Forms.HostSide, Forms.IsInferred);
  for (const Unit *Each : {&U, Forms.Release ? &*Forms.Release : &U})
    for (StringRef Flag : Each->Flags)
      if (Flag.starts_with("-std=") || Flag.ends_with("exceptions") ||
          Flag.starts_with("-fopenmp") || Flag.starts_with("--target") ||
          Flag.ends_with("declaration-after-statement") ||
          isOneOf(Flag, {"-m32", "-m64"}))
        Hash = hashOf(Hash, Flag);
  return Hash;
}

/// Adds the project's macros that expand to one of `Names`.
void addUsers(llvm::StringSet<> &Names, const PreprocessedForm &Seen) {
  for (size_t Known = 0; std::exchange(Known, Names.size()) != Names.size();)
    for (const auto &[Name, Note] : Seen.Macros)
      if (llvm::any_of(Note.Words,
                       [&](StringRef Word) { return Names.contains(Word); }))
        Names.insert(Name);
}

class Comparer {
public:
  Comparer(const UnitForms &Forms, const PreprocessedForm &Debug,
           const PreprocessedForm &Release)
      : Debug(Debug), Release(Release), Flavour(flavourOf(Forms)) {}

  StoredOutline run() {
    Outline &O = Out.Value;
    O.Failure = Debug.Failure.empty() ? Release.Failure : Debug.Failure;
    compareMacros();
    std::map<StringRef, const SnapshotFile *> Files, Opened;
    std::set<StringRef> Includes, Misses;
    for (const PreprocessedForm *Each : {&Debug, &Release}) {
      for (const auto &[File, Seen] : Each->Files)
        Files[File->Path] = File;
      for (const auto &[Path, File] : Each->Opened)
        Opened[Path] = File;
      Includes.insert(Each->SystemIncludes.keys().begin(),
                      Each->SystemIncludes.keys().end());
      Misses.insert(Each->Misses.keys().begin(), Each->Misses.keys().end());
    }
    for (auto [Path, File] : Files)
      compare(*File);
    for (auto [Path, File] : Opened) {
      Out.Files.push_back({Path.str(), File->Hash});
      O.Inputs = hashOf(O.Inputs, Path, File->Hash);
      if (const IncludedFile *Included = O.find(File->Path);
          Included && !Included->IsSystem)
        O.Opened.push_back(Path.str());
    }
    O.SystemIncludes.assign(Includes.begin(), Includes.end());
    for (StringRef Folder : Misses)
      Out.Folders.push_back({Folder.str()});
    return std::move(Out);
  }

private:
  void compareMacros() {
    for (auto [One, Other] :
         {std::pair(&Debug, &Release), std::pair(&Release, &Debug)})
      for (const auto &[Name, Note] : One->Macros)
        if (auto Twin = Other->Macros.find(Name);
            Twin == Other->Macros.end() ||
            Twin->second.Definitions != Note.Definitions) {
          Varying.insert(Name);
          if (One == &Release && Note.IsActive)
            Active.insert(Name);
        }
    for (StringRef Name : Varying.keys())
      Out.Value.VaryingMacros.push_back(Name.str());
    llvm::sort(Out.Value.VaryingMacros);
    addUsers(Active, Release);
    // A test's own asserts are of no interest, but a library's macro that holds
    // one is.
    addUsers(Varying, Debug);
    Varying.erase("assert");
  }

  void compare(const SnapshotFile &File) {
    PreprocessedForm::File InDebug = Debug.Files.lookup(&File),
                           InRelease = Release.Files.lookup(&File);
    IncludedFile Result = {File.Path, InDebug.IsSystem && InRelease.IsSystem,
                           InDebug.Skipped, InRelease.Skipped};
    if (Result.IsSystem) {
      Out.Value.SystemInputs += File.Hash;
      if (InDebug.Skipped != InRelease.Skipped)
        Out.Value.Files.push_back(std::move(Result));
      return;
    }
    const SnapshotFile::Skeleton &Code = File.skeleton();
    auto Uses = [&](const llvm::StringSet<> &Macros) {
      return llvm::any_of(
          Code.Words, [&](StringRef Word) { return Macros.contains(Word); });
    };
    Result.HasReleaseCode =
        Result.isIn(Form::Release) &&
        (!intersect(Result.ownLines(Form::Release), Code.CodeLines).empty() ||
         Uses(Active));
    Result.Differs =
        Result.HasReleaseCode ||
        !intersect(Result.ownLines(Form::Debug), Code.CodeLines).empty() ||
        Uses(Varying);
    Result.Variant =
        hashOf(File.Path, Flavour, InDebug.Context, InRelease.Context);
    for (const LineSet *Skipped :
         {&Result.SkippedInDebug, &Result.SkippedInRelease}) {
      for (LineRange Lines : intersect(*Skipped, Code.CodeLines))
        Result.Variant = hashOf(Result.Variant, Lines.First, Lines.Last);
      Result.Variant = hashOf(Result.Variant);
    }
    Out.Value.Files.push_back(std::move(Result));
  }

  const PreprocessedForm &Debug, &Release;
  uint64_t Flavour;
  llvm::StringSet<> Varying, Active;
  StoredOutline Out;
};

} // namespace

const IncludedFile *Outline::find(StringRef Path) const {
  auto Found = llvm::partition_point(
      Files, [&](const IncludedFile &File) { return File.Path < Path; });
  return Found != Files.end() && Found->Path == Path ? &*Found : nullptr;
}

uint64_t hashOfCommands(const UnitForms &Forms) {
  // A compiler also reads its include path from the environment.
  static const uint64_t Environment = [] {
    uint64_t Hash = 0;
    for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
      Hash = hashOf(Hash, StringRef(std::getenv(Name)));
    return Hash;
  }();
  return hashOf(Environment, Forms.file(), Forms.Debug.Folder,
                Forms.Debug.Flags, Forms.Release ? Forms.Release->Folder : "",
                Forms.Release ? Forms.Release->Flags
                              : std::vector<std::string>(),
                Forms.HostSide, Forms.IsInferred);
}

Outline outlineOf(const UnitForms &Forms, Snapshot &Files, const Cache &Stored,
                  bool ReadsAll) {
  uint64_t Slot = hashOfCommands(Forms);
  // Whether a header counts as the system's depends on what is library code.
  auto StampOf = [&](StringRef Path) {
    const SnapshotFile *File = Files.open(Path);
    return File ? hashOf(File->Hash, File->Path,
                         File->Loaded && File->Loaded->IsLibrary)
                : 0;
  };
  if (std::optional<StoredOutline> Old =
          Stored.load<StoredOutline>("outline", Slot, 0);
      Old &&
      llvm::all_of(Old->Files,
                   [&](const Digest::Input &File) {
                     return StampOf(File.Path) == File.Stamp;
                   }) &&
      llvm::all_of(Old->Folders, [&](const Digest::Input &Folder) {
        return Files.listingOf(Folder.Path) == Folder.Stamp;
      }))
    return std::move(Old->Value);

  PreprocessedForm Debug =
      preprocess(Forms.Debug, Forms.HostSide, Files, ReadsAll);
  PreprocessedForm Release =
      Forms.Release && Debug.Failure.empty()
          ? preprocess(*Forms.Release, Forms.HostSide, Files, ReadsAll)
          : PreprocessedForm();
  StoredOutline New = Comparer(Forms, Debug, Release).run();
  for (Digest::Input &File : New.Files)
    File.Stamp = StampOf(File.Path);
  for (Digest::Input &Folder : New.Folders)
    Folder.Stamp = Files.listingOf(Folder.Path);
  // A failure before any file is read may be the machine's.
  if (!New.Files.empty())
    Stored.store("outline", Slot, 0, New);
  return std::move(New.Value);
}

} // namespace assert_tidy
