#include "workspace/RuntimeFiles.h"
#include "report/Report.h"
#include "workspace/Files.h"
#include "workspace/RuntimeText.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

namespace path = llvm::sys::path;

void SupportFiles::provideCopy(RuntimeLevel Level, StringRef Path,
                               const Project &Home) {
  Copy &Wanted =
      Copies.try_emplace(Path.str(), Copy{Level, &Home}).first->second;
  Wanted.Level = std::max(Wanted.Level, Level);
}

void SupportFiles::provide(RuntimeLevel Level, const SourceFile &File,
                           Shipping &Ships) {
  const Supply &From = Ships.supplyFor(File);
  provideCopy(From.OnDisk == RuntimeLevel::None ? std::max(Level, Ships.Least)
                                                : Level,
              From.Runtime, File.home());
  for (ListEdit &E : Ships.editsToShip(Level, File))
    Edits.try_emplace({E.List ? E.BuildFile : path::filename(E.BuildFile).str(),
                       E.List, E.Header},
                      std::move(E));
}

std::vector<std::string> SupportFiles::copies() const {
  auto Paths = llvm::make_first_range(Copies);
  return {Paths.begin(), Paths.end()};
}

/// Nothing if there is no such file.
static Expected<std::optional<std::string>> readCopy(StringRef Path) {
  std::optional<std::string> Text = llvm::expectedToStdOptional(readFile(Path));
  if (Text && !isRuntimeCopy(*Text))
    return failure(Path + ": a file of this name is in the runtime's way; set "
                          "the option Runtime to another folder");
  return Text;
}

static void addWhole(std::vector<SupportFile> &Files, StringRef Path,
                     std::optional<std::string> Old, std::string Text) {
  if (Old != Text)
    Files.push_back({Path.str(),
                     Old,
                     {{0, unsigned(Old ? Old->size() : 0), std::move(Text)}},
                     true});
}

Expected<std::vector<SupportFile>> SupportFiles::changes(bool Replace) const {
  std::vector<SupportFile> Files;
  for (const auto &[Path, Wanted] : Copies) {
    std::optional<std::string> Main, Cuda;
    if (Error E = readCopy(Path).moveInto(Main))
      return E;
    RuntimeLevel Has = Main && !Replace ? levelOf(*Main) : RuntimeLevel::None;
    std::string More = runtimeParts(Has, Wanted.Level, Wanted.Home->name());
    if (Has == RuntimeLevel::None) {
      addWhole(Files, Path, Main, More + RuntimeClosing.str());
    } else if (!More.empty()) {
      size_t End = std::min(Main->rfind(RuntimeClosing.rtrim()),
                            StringRef(*Main).rtrim().size());
      Files.push_back(
          {Path,
           Main,
           {{unsigned(End), 0,
             llvm::join(llvm::split(More, '\n'), newlineOf(*Main))}},
           true});
    }
    if (Wanted.Level != RuntimeLevel::CudaHost)
      continue;
    if (Error E = readCopy(cudaHeaderBeside(Path)).moveInto(Cuda))
      return E;
    if (!Cuda || Replace)
      addWhole(Files, cudaHeaderBeside(Path), Cuda,
               cudaHeaderText(path::filename(Path)));
  }
  std::map<StringRef, SupportFile> Lists;
  for (const ListEdit &E : llvm::make_second_range(Edits))
    Lists
        .try_emplace(
            E.BuildFile,
            SupportFile{E.BuildFile,
                        E.Old ? std::optional(E.Old->str()) : std::nullopt,
                        {},
                        false})
        .first->second.Edits.push_back(E.Change);
  for (SupportFile &File : llvm::make_second_range(Lists)) {
    llvm::stable_sort(File.Edits);
    Files.push_back(std::move(File));
  }
  return Files;
}

Error writeSupport(ArrayRef<SupportFile> Files, StringRef WorkingDir,
                   llvm::raw_ostream &Log) {
  for (const SupportFile &File : Files) {
    if (Error E = replaceFile(File.Path,
                              File.Old ? std::optional<StringRef>(*File.Old)
                                       : std::nullopt,
                              File.text()))
      return failure(File.Path + ": " + toString(std::move(E)));
    Log << (!File.IsRuntime ? "Listed the runtime in "
            : File.Old      ? "Updated the runtime in "
                            : "Copied the runtime to ")
        << printable(relativePath(File.Path, WorkingDir)) << ".\n";
  }
  return Error::success();
}

Error removeOldParts(StringRef MainHeader) {
  std::error_code EC;
  std::vector<std::string> Old;
  for (llvm::sys::fs::directory_iterator It(path::parent_path(MainHeader), EC),
       End;
       !EC && It != End; It.increment(EC))
    if (std::optional<std::string> Text =
            llvm::expectedToStdOptional(readFile(It->path()));
        Text && isRuntimeCopy(*Text) && isFirstRuntime(*Text))
      Old.push_back(It->path());
  for (const std::string &Path : Old)
    if (std::error_code Failed = llvm::sys::fs::remove(Path))
      return failure(Path + ": " + Failed.message());
  return Error::success();
}

} // namespace assert_tidy
