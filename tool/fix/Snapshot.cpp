#include "fix/Snapshot.h"
#include "scan/Chevrons.h"
#include "workspace/Files.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

namespace fs = llvm::sys::fs;
namespace vfs = llvm::vfs;

// Clang's own minimiser drops an #if that holds only code, and those are the
// ones that matter here.
const SnapshotFile::Skeleton &SnapshotFile::skeleton() const {
  std::call_once(Lexed, [&] {
    LineCounter Lines(Text);
    llvm::DenseSet<StringRef> Words;
    unsigned Written = 1, Begin = 0, End = 0;
    int Depth = 0;
    bool InDirective = false;
    auto Finish = [&] {
      if (!std::exchange(InDirective, false))
        return;
      StringRef Directive = Text.slice(Begin, End);
      Bones.Directives += Directive;
      Written += Directive.count('\n');
    };
    lexRaw(Text, 0, [&](const RawToken &T) {
      if (T.StartsLine) {
        Finish();
        unsigned Line = Lines.seek(T.Offset);
        if (T.Kind == tok::hash) {
          InDirective = true;
          Begin = T.Offset;
          Bones.Directives.append(Line - std::exchange(Written, Line), '\n');
          if (Depth > 0)
            Bones.NestedLines.push_back(Line);
        } else if (!Bones.CodeLines.empty() &&
                   Written < Bones.CodeLines.back().First) {
          Bones.CodeLines.back().Last = Line;
        } else {
          Bones.CodeLines.push_back({Line, Line});
        }
      }
      End = T.Offset + T.Length;
      if (!InDirective)
        Depth += (T.Kind == tok::l_brace) - (T.Kind == tok::r_brace);
      if (!InDirective && T.Kind == tok::raw_identifier &&
          Words.insert(Text.substr(T.Offset, T.Length)).second)
        Bones.Words.push_back(Text.substr(T.Offset, T.Length));
      return true;
    });
    Finish();
    Bones.Directives += '\n';
  });
  return Bones;
}

Snapshot::Snapshot(const ProjectFiles &Files) {
  for (const LoadedFile *File : Files.files())
    if (fs::UniqueID ID; !fs::getUniqueID(File->path(), ID) &&
                         (!Loaded.count(ID) || File->IsTarget))
      Loaded[ID] = File;
}

const Snapshot::Entry &Snapshot::lookUp(StringRef Path, bool Reads) {
  auto IsReady = [&](const Entry &E) {
    return E.File || !Reads || !E.Status || !E.Status->isRegularFile();
  };
  {
    std::shared_lock Guard(Lock);
    if (auto Found = ByPath.find(Path);
        Found != ByPath.end() && IsReady(Found->second))
      return Found->second;
  }
  std::unique_lock Guard(Lock);
  auto [Found, IsNew] = ByPath.try_emplace(Path);
  Entry &E = Found->second;
  if (IsNew)
    E.Status = realDisk().status(Path);
  if (IsReady(E))
    return E;
  auto [Known, IsUnread] = ByID.try_emplace(E.Status->getUniqueID());
  SnapshotFile &File = Known->second;
  if (IsUnread) {
    auto Ours = Loaded.find(Known->first);
    File.Loaded = Ours == Loaded.end() ? nullptr : Ours->second;
    File.Path =
        File.Loaded
            ? File.Loaded->path()
            : llvm::expectedToStdOptional(realPath(Path)).value_or(Path.str());
    File.Status = *E.Status;
    if (File.Loaded)
      File.Buffer = llvm::MemoryBuffer::getMemBuffer(File.Loaded->text());
    else if (auto Read = llvm::MemoryBuffer::getFile(Path))
      File.Buffer = std::move(*Read);
    File.Text = File.Buffer ? File.Buffer->getBuffer() : "";
    File.Hash = hashOf(File.Text);
    if (File.Loaded)
      File.ForClang = withChevronsJoined(File.Loaded->Tokens);
  }
  E.File = &File;
  return E;
}

const SnapshotFile *Snapshot::open(StringRef Path) {
  const SnapshotFile *File = lookUp(Path, true).File;
  return File && File->Buffer ? File : nullptr;
}

const SnapshotFile *Snapshot::find(fs::UniqueID ID) const {
  std::shared_lock Guard(Lock);
  auto Found = ByID.find(ID);
  return Found == ByID.end() ? nullptr : &Found->second;
}

uint64_t Snapshot::listingOf(StringRef Folder) {
  std::unique_lock Guard(Lock);
  auto [Entry, IsNew] = Listings.try_emplace(Folder);
  std::error_code EC;
  if (IsNew)
    for (fs::directory_iterator It(Folder, EC), End; !EC && It != End;
         It.increment(EC))
      // What a build or an editor leaves beside the sources is never included.
      if (StringRef Name = llvm::sys::path::filename(It->path());
          !Name.starts_with(".") && !Name.ends_with("~") &&
          !isOneOf(llvm::sys::path::extension(Name), {".o", ".d", ".a", ".so"}))
        Entry->second += hashOf(Name);
  return Entry->second;
}

class Snapshot::View : public vfs::ProxyFileSystem {
public:
  View(Snapshot &Files, StringRef Folder, bool DirectivesOnly,
       llvm::StringSet<> *Misses)
      : ProxyFileSystem(vfs::createPhysicalFileSystem().release()),
        Files(Files), Folder(Folder), DirectivesOnly(DirectivesOnly),
        Misses(Misses) {
    (void)setCurrentWorkingDirectory(Folder);
  }

  llvm::ErrorOr<vfs::Status> status(const Twine &Name) override {
    if (isPrecompiled(Name))
      return ProxyFileSystem::status(Name);
    const Entry &E = entry(Name, kindOf(Name.str()) != FileKind::Other);
    if (!E.Status)
      return E.Status;
    vfs::Status Status = vfs::Status::copyWithNewName(*E.Status, Name);
    return E.File ? vfs::Status::copyWithNewSize(Status, textOf(*E.File).size())
                  : Status;
  }

  bool exists(const Twine &Name) override { return bool(status(Name)); }

  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Name) override {
    const Entry *E = isPrecompiled(Name) ? nullptr : &entry(Name, true);
    if (E && !E->Status)
      return E->Status.getError();
    if (!E || !E->File || !E->File->Buffer)
      return ProxyFileSystem::openFileForRead(Name);
    return std::make_unique<OpenFile>(*status(Name), textOf(*E->File));
  }

private:
  class OpenFile : public vfs::File {
  public:
    OpenFile(vfs::Status Status, StringRef Text)
        : Status(std::move(Status)), Text(Text) {}

    llvm::ErrorOr<vfs::Status> status() override { return Status; }
    llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
    getBuffer(const Twine &, int64_t, bool, bool) override {
      return llvm::MemoryBuffer::getMemBuffer(Text, Status.getName());
    }
    std::error_code close() override { return {}; }

  private:
    vfs::Status Status;
    StringRef Text;
  };

  /// These are made during the run, and are not text.
  static bool isPrecompiled(const Twine &Name) {
    llvm::SmallString<256> Storage;
    StringRef Path = Name.toStringRef(Storage);
    return Path.contains(".pch") || Path.ends_with(".pcm") ||
           Path.ends_with(".bc");
  }

  StringRef textOf(const SnapshotFile &File) const {
    return DirectivesOnly          ? StringRef(File.skeleton().Directives)
           : File.ForClang.empty() ? File.Text
                                   : StringRef(File.ForClang);
  }

  const Entry &entry(const Twine &Name, bool Reads) {
    llvm::SmallString<256> Path;
    Name.toVector(Path);
    if (!Path.starts_with("/"))
      Path = joinPath(Folder, Path);
    const Entry &E = Files.lookUp(Path, Reads);
    if (!E.Status && Misses)
      Misses->insert(llvm::sys::path::parent_path(Path));
    return E;
  }

  Snapshot &Files;
  std::string Folder;
  bool DirectivesOnly;
  llvm::StringSet<> *Misses;
};

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
Snapshot::view(StringRef Folder, bool DirectivesOnly,
               llvm::StringSet<> *Misses) {
  return llvm::makeIntrusiveRefCnt<View>(*this, Folder, DirectivesOnly, Misses);
}

} // namespace assert_tidy
