#include "database/Database.h"
#include "database/CrossCompilers.h"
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

namespace path = llvm::sys::path;
namespace tooling = clang::tooling;

bool Unit::isCuda() const {
  return kindOf(File) == FileKind::Cuda ||
         llvm::is_contained(Flags, "-xcuda") ||
         llvm::is_contained(Flags, "cuda");
}

bool Unit::isCxx() const {
  if (std::vector<StringRef> Named = valuesOf(Flags, "-x"); !Named.empty())
    return !isOneOf(Named.back(), {"c", "c-header"});
  return kindOf(File) != FileKind::C || StringRef(Flags.front()).contains("++");
}

void Unit::append(ArrayRef<std::string> More) {
  llvm::append_range(Flags, More);
  llvm::append_range(OwnFlags, More);
}

std::vector<StringRef> valuesOf(ArrayRef<std::string> Flags, StringRef Name) {
  std::vector<StringRef> Values;
  for (size_t I = 0; I < Flags.size(); ++I)
    if (StringRef Flag = Flags[I]; Flag.consume_front(Name))
      Values.push_back(
          Flag.empty() && I + 1 < Flags.size() ? StringRef(Flags[++I]) : Flag);
  return Values;
}

static std::string absolute(StringRef Folder, StringRef Name) {
  std::string Path =
      path::is_absolute(Name) ? Name.str() : joinPath(Folder, Name);
  std::optional<std::string> Real =
      llvm::expectedToStdOptional(realPath(path::parent_path(Path)));
  return Real ? joinPath(*Real, path::filename(Path))
              : absolutePath(Folder, Name);
}

/// Without the source file, and all that would write a file or read one that
/// was precompiled from the sources as they were.
static std::vector<std::string> flagsOf(std::vector<std::string> Words,
                                        const Unit &U) {
  Words = tooling::getClangStripOutputAdjuster()(Words, U.File);
  Words = tooling::getClangStripDependencyFileAdjuster()(Words, U.File);
  std::vector<std::string> Flags;
  for (size_t I = 0; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    if (isOneOf(Word, {"-include-pch", "--serialize-diagnostics", "--keep-dir",
                       "-keep-dir"}))
      ++I;
    else if (Word == "-Xclang" && I + 1 < Words.size() &&
             Words[I + 1] == "-include-pch")
      I += 3;
    else if (!isOneOf(Word, {"-c", "--", "--keep", "-keep", "-Winvalid-pch"}) &&
             llvm::none_of(
                 ArrayRef<StringRef>{"-Wp,-M", "-save-temps", "--save-temps",
                                     "-fmodule-output", "-fdeps-", "-fdump-",
                                     "-fopt-info", "-ftime-trace"},
                 [&](StringRef Prefix) { return Word.starts_with(Prefix); }) &&
             !(path::filename(Word) == path::filename(U.File) &&
               absolute(U.Folder, Word) == U.File))
      Flags.push_back(std::move(Words[I]));
  }
  return Flags;
}

Unit unitOf(StringRef Folder, StringRef File,
            std::vector<std::string> Command) {
  Unit U = {Folder.str(), absolute(Folder, File), {}, {}};
  if (Command.empty()) {
    Command = {"cc"};
    U.Problem = "its command is empty";
  }
  if (!isNvcc(Command[0])) {
    U.OwnFlags = flagsOf(std::move(Command), U);
    U.Flags = U.OwnFlags;
    llvm::append_range(U.Flags, crossFlags(U));
    return U;
  }
  U.OwnFlags = flagsOf(inlineOptionsFiles(Command, Folder), U);
  if (Error E =
          translateNvcc(Command, Folder, /*MayRun=*/true).moveInto(Command))
    U.Problem = toString(std::move(E));
  U.Flags = flagsOf(std::move(Command), U);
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
    Units.push_back(
        unitOf(path::is_absolute(Command.Directory)
                   ? Command.Directory
                   : joinPath(path::parent_path(*Real), Command.Directory),
               Command.Filename, std::move(Command.CommandLine)));
  return Units;
}

} // namespace assert_tidy
