#include "database/Database.h"
#include "database/Nvcc.h"
#include "project/Project.h"
#include "workspace/Files.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace assert_tidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
namespace tooling = clang::tooling;

static constexpr llvm::StringLiteral DatabaseName = "compile_commands.json";

bool Unit::isCuda() const {
  return kindOf(File) == FileKind::Cuda ||
         llvm::is_contained(Flags, "-xcuda") ||
         llvm::is_contained(Flags, "cuda");
}

bool Unit::isCxx() const {
  return kindOf(File) != FileKind::C || StringRef(Flags.front()).contains("++");
}

Expected<std::string> findDatabase(StringRef Named, StringRef Root) {
  if (!Named.empty()) {
    std::string Path =
        fs::is_directory(Named) ? joinPath(Named, DatabaseName) : Named.str();
    if (!fs::exists(Path))
      return failure(Path + ": no such file; CMake writes it with "
                            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    return Path;
  }
  // Nearest first: the root, then build/, build-release/, then out/linux/.
  std::vector<std::string> Folders = {Root.str()};
  for (int Depth = 0; Depth < 3; ++Depth) {
    std::vector<std::string> Below;
    for (const std::string &Folder : Folders) {
      if (fs::exists(joinPath(Folder, DatabaseName)))
        return joinPath(Folder, DatabaseName);
      std::error_code EC;
      if (Depth == 0 ||
          roleOfFolder(path::filename(Folder), true) == Role::Build)
        for (fs::directory_iterator It(Folder, EC), End; !EC && It != End;
             It.increment(EC))
          Below.push_back(It->path());
    }
    llvm::sort(Below);
    std::stable_partition(Below.begin(), Below.end(), [](StringRef Folder) {
      return path::filename(Folder) == "build";
    });
    Folders = std::move(Below);
  }
  return "";
}

static std::string absolute(StringRef Folder, StringRef Name) {
  llvm::SmallString<256> Path(path::is_absolute(Name) ? Name.str()
                                                      : joinPath(Folder, Name));
  if (std::optional<std::string> Real =
          llvm::expectedToStdOptional(realPath(path::parent_path(Path))))
    return joinPath(*Real, path::filename(Path));
  path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

static Unit unitOf(tooling::CompileCommand Command, StringRef DatabaseDir) {
  Unit U;
  U.Folder = path::is_absolute(Command.Directory)
                 ? Command.Directory
                 : joinPath(DatabaseDir, Command.Directory);
  U.File = absolute(U.Folder, Command.Filename);
  std::vector<std::string> Words = std::move(Command.CommandLine);
  if (Words.empty()) {
    Words = {"cc"};
    U.Problem = "its command is empty";
  } else if (isNvcc(Words[0])) {
    if (Error E = translateNvcc(Words, U.Folder).moveInto(Words))
      U.Problem = toString(std::move(E));
  }
  Words = tooling::getClangStripOutputAdjuster()(Words, U.File);
  Words = tooling::getClangStripDependencyFileAdjuster()(Words, U.File);
  for (std::string &Word : Words)
    if (Word != "-c" && Word != "--" &&
        !(path::filename(Word) == path::filename(U.File) &&
          absolute(U.Folder, Word) == U.File))
      U.Flags.push_back(std::move(Word));
  return U;
}

Expected<std::vector<Unit>> loadDatabase(StringRef Path) {
  auto Fail = [&](const Twine &Cause) { return failure(Path + ": " + Cause); };
  auto Text = llvm::MemoryBuffer::getFile(Path);
  if (!Text)
    return Fail(Text.getError().message());
  // Clang reads it as YAML, which takes a file that was cut short for whole.
  StringRef Json = (*Text)->getBuffer();
  Json.consume_front("\xEF\xBB\xBF");
  if (Error E = llvm::json::parse(
                    llvm::json::isUTF8(Json) ? Json : llvm::json::fixUTF8(Json))
                    .takeError())
    return Fail("not valid JSON: " + toString(std::move(E)));
  std::string Complaint;
  std::unique_ptr<tooling::CompilationDatabase> Database =
      tooling::JSONCompilationDatabase::loadFromBuffer(
          Json, Complaint, tooling::JSONCommandLineSyntax::Gnu);
  if (!Database)
    return Fail(Complaint);
  Database = tooling::expandResponseFiles(std::move(Database),
                                          llvm::vfs::getRealFileSystem());
  Expected<std::string> Real = realPath(Path);
  if (!Real)
    return Fail(toString(Real.takeError()));
  std::vector<Unit> Units;
  for (tooling::CompileCommand &Command : Database->getAllCompileCommands())
    Units.push_back(unitOf(std::move(Command), path::parent_path(*Real)));
  return Units;
}

} // namespace assert_tidy
