#include "tidy/UnitFiles.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "tokens/Guards.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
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
      WorkingDir);
}

UnitFiles::UnitFiles(tidy::ClangTidyContext &Tidy, SourceManager &SM)
    : Tidy(Tidy), SM(SM), Home(projectOf(SM)) {}

StringRef UnitFiles::pathOf(FileEntryRef File) const {
  return SM.getFileManager().getCanonicalName(File);
}

StringRef UnitFiles::textOf(FileEntryRef File) const {
  std::optional<llvm::MemoryBufferRef> Buffer =
      SM.getMemoryBufferForFileOrNone(File);
  return Buffer ? Buffer->getBuffer() : "";
}

Expected<const UnitFiles::Configuration *>
UnitFiles::configurationFor(StringRef Path) {
  const Configuration *&Cached = ByFolder[path::parent_path(Path)];
  if (Cached)
    return Cached;
  // Left to itself, clang-tidy applies the main file's options to its headers.
  tidy::ClangTidyOptions Options = Tidy.getOptionsForFile(Path);
  std::string Key = Options.Checks.value_or("");
  for (const auto &[Name, Option] : Options.CheckOptions)
    if (Name.starts_with("asserts-"))
      Key += ("\n" + Name + "=" + Option.Value).str();
  if (auto Found = ByOptions.find(Key); Found != ByOptions.end())
    return Cached = &Found->second;

  Expected<FolderRules> Rules = FolderRules::make(
      Home, Settings::fromTidy(Options.CheckOptions), [&](StringRef Check) {
        return Tidy.isCheckEnabled(Check) &&
               isEnabled(Options.Checks.value_or(""), Check);
      });
  if (!Rules)
    return Rules.takeError();
  std::string RuntimeDir = Home.runtimeDir(Rules->Config, true);
  Configuration C = {std::move(*Rules), RuntimeDir};
  return Cached = &ByOptions.try_emplace(Key, std::move(C)).first->second;
}

Expected<const Source *> UnitFiles::lexed(FileEntryRef File) {
  StringRef Path = pathOf(File);
  if (auto Found = Lexed.find(Path); Found != Lexed.end())
    return &Found->second;
  Expected<Source> Tokens = Source::lex(Path.str(), textOf(File));
  if (!Tokens)
    return failure(Path + ": " + toString(Tokens.takeError()));
  return &Lexed.try_emplace(Path, std::move(*Tokens)).first->second;
}

Error UnitFiles::consider(FileEntryRef File) {
  StringRef Path = pathOf(File);
  if (!isWithin(Path, Home.root()) || ByFile.contains(&File.getFileEntry()))
    return Error::success();
  Expected<const Configuration *> Found = configurationFor(Path);
  if (!Found)
    return Found.takeError();
  const auto &[C, RuntimeDir] = **Found;
  if (isWithin(Path, RuntimeDir) ||
      !judge(Home.relative(Path), C.Config).InScope)
    return Error::success();

  StringRef Text = textOf(File);
  Expected<std::vector<Site>> Sites = C.activeSites(Path, Text);
  if (!Sites) {
    // The compiler has reported whatever makes the file unreadable.
    consumeError(Sites.takeError());
    return Error::success();
  }
  bool IsCuda = Tidy.getLangOpts().CUDA;
  bool Throws = C.Throws && IsCuda;
  bool Launches = C.Launches && (IsCuda || mayWaitForDevice(Text));
  if ((Sites->empty() && !Throws && !Launches) ||
      !Home.buildFolderOf(path::parent_path(Path)).empty())
    return Error::success();
  Expected<const Source *> Tokens = lexed(File);
  if (!Tokens)
    return Tokens.takeError();
  Subjects.emplace_back(
      SourceFile{*Tokens, &Home, &C.Config,
                 parseCalls(**Tokens, std::move(*Sites), C.Config.Macros),
                 RuntimeDir, Throws, Launches},
      File);
  ByFile[&File.getFileEntry()] = &Subjects.back().first;
  return Error::success();
}

/// An execution space, constexpr, a twin a check of the project's own, or HIP.
static bool mayDefineMacroOfNote(StringRef Text, const Settings &Config) {
  return llvm::any_of(Config.House,
                      [&](const HouseMacro &M) {
                        return !M.Name.empty() && Text.contains(M.Name);
                      }) ||
         llvm::any_of(ArrayRef<StringRef>{"__device__", "__global__",
                                          "constexpr", "CHECK", "ASSERT",
                                          "Assert", "hip_runtime"},
                      [&](StringRef Word) { return Text.contains(Word); });
}

SmallVector<const Source *, 0>
UnitFiles::sources(ArrayRef<FileEntryRef> Included, const Survey &Seen) {
  llvm::SetVector<const Source *> Result;
  llvm::SetVector<FileEntryRef> Others;
  auto Add = [&](OptionalFileEntryRef File) {
    if (File && isWithin(pathOf(*File), Home.root()) &&
        !isWithin(pathOf(*File), Subjects.front().first.RuntimeDir))
      Others.insert(*File);
  };
  bool NeedsAll = false;
  llvm::StringSet<> Tried;
  auto AddPath = [&](StringRef Path) {
    if (Tried.insert(Path).second)
      Add(SM.getFileManager().getOptionalFileRef(Path));
  };
  for (const auto &[S, File] : Subjects) {
    Result.insert(S.File);
    if (isIncluded(kindOf(S.File->Path)))
      for (StringRef Extension : {"c", "cc", "cpp", "cxx", "cu"}) {
        llvm::SmallString<128> Beside(S.File->Path);
        path::replace_extension(Beside, Extension);
        AddPath(Beside);
      }
    for (const std::optional<Context> &Where : Seen.find(&S)->second.Contexts)
      if (Where) {
        llvm::for_each(Where->Resolved.Files, AddPath);
        NeedsAll |= Where->Constant == Context::True;
      }
  }
  llvm::for_each(Included, Add);

  // With no debug code anywhere, a header matters only for the macros it
  // defines.
  NeedsAll = NeedsAll || llvm::any_of(Others, [&](FileEntryRef File) {
               return mayHoldDebugArm(textOf(File));
             });
  for (FileEntryRef File : Others)
    if (NeedsAll ||
        mayDefineMacroOfNote(textOf(File), *Subjects.front().first.Config))
      if (std::optional<const Source *> Tokens =
              llvm::expectedToStdOptional(lexed(File)))
        Result.insert(*Tokens);
  return Result.takeVector();
}

bool UnitFiles::someUnitLacksExceptions() const {
  for (StringRef Folder = Tidy.getCurrentBuildDirectory(); !Folder.empty();
       Folder = path::parent_path(Folder))
    if (auto Database = llvm::MemoryBuffer::getFile(
            joinPath(Folder, "compile_commands.json")))
      return (*Database)->getBuffer().contains("-fno-exceptions");
  return false;
}

} // namespace assert_tidy
