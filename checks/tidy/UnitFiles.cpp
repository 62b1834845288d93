#include "tidy/UnitFiles.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "project/Misspellings.h"
#include "project/RuntimeCopy.h"
#include "support/ByteSearch.h"
#include "tokens/Guards.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace assert_tidy {

namespace path = llvm::sys::path;

static Project projectOf(SourceManager &SM) {
  FileManager &Files = SM.getFileManager();
  llvm::SmallString<128> WorkingDir;
  (void)Files.getVirtualFileSystem().getRealPath(".", WorkingDir);
  OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID());
  return Project::containing(
      Main ? path::parent_path(Files.getCanonicalName(*Main))
           : StringRef(WorkingDir),
      WorkingDir, Files.getVirtualFileSystem());
}

UnitFiles::UnitFiles(tidy::ClangTidyContext &Tidy, SourceManager &SM)
    : Tidy(Tidy), SM(SM), Home(projectOf(SM)) {}

StringRef UnitFiles::pathOf(FileEntryRef File) const {
  // Resolving each system header's path would cost as much as all else here.
  FileManager &Files = SM.getFileManager();
  StringRef Opened = File.getFileEntry().tryGetRealPathName();
  return Opened.empty() || isWithin(Opened, Home.root()) ||
                 isWithin(Files.getCanonicalName(File.getDir()), Home.root())
             ? Files.getCanonicalName(File)
             : Opened;
}

StringRef UnitFiles::textOf(FileEntryRef File) const {
  std::optional<llvm::MemoryBufferRef> Buffer =
      SM.getMemoryBufferForFileOrNone(File);
  return Buffer ? Buffer->getBuffer() : "";
}

Expected<const FolderRules *> UnitFiles::rulesFor(StringRef Path) {
  const FolderRules *&Cached = ByFolder[path::parent_path(Path)];
  if (Cached)
    return Cached;
  // Left to itself, clang-tidy applies the main file's options to its headers.
  tidy::ClangTidyOptions Options = Tidy.getOptionsForFile(Path);
  std::string Key = Options.Checks.value_or("");
  for (const auto &[Name, Option] : Options.CheckOptions)
    if (isMeantForUs(Name))
      Key += ("\n" + Name + "=" + Option.Value).str();
  if (auto Found = ByOptions.find(Key); Found != ByOptions.end())
    return Cached = &Found->second;

  std::string Checks = Options.Checks.value_or("");
  for (const CheckRow &Check : AllChecks)
    if (!Tidy.isCheckEnabled(Check.Name))
      Checks += (",-" + Check.Name).str();
  Expected<FolderRules> Rules = FolderRules::make(
      Home, Settings::fromTidy(Options.CheckOptions), Checks, &Loaded);
  if (!Rules)
    return Rules.takeError();
  return Cached = &ByOptions.try_emplace(Key, std::move(*Rules)).first->second;
}

ScopeVerdict UnitFiles::scopeOf(FileEntryRef File, const FolderRules &Rules) {
  StringRef Path = pathOf(File);
  return Signs.weigh(judge(Home.relative(Path), Rules.Config), Path,
                     textOf(File), Rules);
}

const SourceFile *UnitFiles::read(FileEntryRef File) {
  StringRef Path = pathOf(File);
  if (Read.contains(File) || !isWithin(Path, Home.root()))
    return find(File);
  std::optional<const FolderRules *> C =
      llvm::expectedToStdOptional(rulesFor(Path));
  if (!C || isRuntimeCopy(textOf(File)))
    return nullptr;
  const FolderRules &Rules = **C;
  // The compiler has reported whatever makes a file unreadable.
  std::optional<SourceFile> Text = llvm::expectedToStdOptional(
      SourceFile::read(Path.str(), textOf(File), Rules, scopeOf(File, Rules)));
  return Text ? Read[File] = &Storage.emplace_back(std::move(*Text)) : nullptr;
}

Error UnitFiles::consider(FileEntryRef File) {
  StringRef Path = pathOf(File);
  if (!isWithin(Path, Home.root()))
    return Error::success();
  Expected<const FolderRules *> Found = rulesFor(Path);
  if (!Found)
    return Found.takeError();
  const FolderRules &Rules = **Found;
  if (!scopeOf(File, Rules).InScope)
    return Error::success();
  StringRef Text = textOf(File);
  std::optional<std::vector<Site>> Sites =
      llvm::expectedToStdOptional(Rules.activeSites(Path, Text));
  // Host code that is not CUDA can still wait for the device.
  bool MayBeCuda = Tidy.getLangOpts().CUDA || mayCallCuda(Text);
  if (Sites && (!Sites->empty() || MayBeCuda) &&
      Home.buildFolderOf(path::parent_path(Path)).empty() && !find(File) &&
      read(File))
    Reviewed.push_back(File);
  return Error::success();
}

/// An execution space, constexpr, a twin, a check of the project's own, or HIP.
static bool mayDefineMacroOfNote(StringRef Text, const Settings &Config) {
  return llvm::any_of(Config.House,
                      [&](const HouseMacro &M) {
                        return !M.Name.empty() && holds(Text, M.Name);
                      }) ||
         llvm::any_of(ArrayRef<StringRef>{"__device__", "__global__",
                                          "constexpr", "CHECK", "ASSERT",
                                          "Assert", "hip_runtime"},
                      [&](StringRef Word) { return holds(Text, Word); });
}

void UnitFiles::addRelated(ArrayRef<FileEntryRef> Included) {
  std::vector<FileEntryRef> Others;
  llvm::copy_if(Included, std::back_inserter(Others), [&](FileEntryRef File) {
    return isWithin(pathOf(File), Home.root());
  });
  size_t Headers = Others.size();
  for (FileEntryRef File : Reviewed)
    if (isIncluded(kindOf(pathOf(File))))
      for (StringRef Extension : {"c", "cc", "cpp", "cxx", "cu"}) {
        llvm::SmallString<128> Beside(pathOf(File));
        path::replace_extension(Beside, Extension);
        if (OptionalFileEntryRef Source =
                SM.getFileManager().getOptionalFileRef(Beside))
          Others.push_back(*Source);
      }
  // With no debug code anywhere, a header matters only for the macros it
  // defines.
  bool NeedsAll = llvm::any_of(
      Others, [&](FileEntryRef File) { return mayHoldDebugArm(textOf(File)); });
  for (auto [I, File] : llvm::enumerate(Others))
    if (I < Headers
            ? NeedsAll || mayDefineMacroOfNote(textOf(File),
                                               find(Reviewed.front())->config())
            : mayHoldDebugArm(textOf(File)))
      read(File);
}

bool UnitFiles::hasOtherSources(FileEntryRef Main) const {
  const Settings &Config = find(Reviewed.front())->config();
  std::error_code EC;
  for (llvm::vfs::recursive_directory_iterator It(Home.disk(), Home.root(), EC),
       End;
       !EC && It != End; It.increment(EC)) {
    StringRef Path = It->path(), Name = path::filename(Path);
    FileKind Kind = kindOf(Path);
    if (It->type() == llvm::sys::fs::file_type::directory_file) {
      if (Name.starts_with(".") || !Home.buildFolderOf(Path).empty())
        It.no_push();
    } else if (Kind != FileKind::Other && !isIncluded(Kind) &&
               Path != pathOf(Main) &&
               !judge(Home.relative(Path), Config).IsConsumer) {
      return true;
    }
  }
  return bool(EC);
}

} // namespace assert_tidy
