#include "fix/Reading.h"
#include "fix/DeadIncludes.h"
#include "remedy/Review.h"
#include "report/Report.h"
#include "workspace/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Of the first path that was named, whatever repositories lie below it.
std::string rootOf(const ReadingRequest &R) {
  std::string Named = llvm::expectedToStdOptional(
                          realPath(R.Paths.empty() ? "." : R.Paths.front()))
                          .value_or(R.Space.workingDir().str());
  if (!R.Paths.empty() && !fs::is_directory(Named))
    Named = R.Files.targets().empty()
                ? path::parent_path(Named)
                : path::parent_path(R.Files.targets().front()->path());
  return R.Space.projectOf(Named).root().str();
}

/// Nothing if there is no database.
Expected<std::optional<std::vector<Unit>>> loadUnits(StringRef Named,
                                                     StringRef Root) {
  Expected<std::string> Path = findDatabase(Named, Root);
  if (!Path)
    return Path.takeError();
  if (Path->empty())
    return std::nullopt;
  Expected<std::vector<Unit>> Units = loadDatabase(*Path);
  if (!Units)
    return Units.takeError();
  // A header-only library may be compiled only from a build folder elsewhere.
  std::string Folder =
      llvm::expectedToStdOptional(realPath(path::parent_path(*Path)))
          .value_or(Root.str());
  if (!Units->empty() && llvm::none_of(*Units, [&](const Unit &U) {
        return (isWithin(U.File, Root) || isWithin(U.File, Folder)) &&
               fs::exists(U.File);
      }))
    return failure(*Path +
                   ": the database is stale: none of its files, such as " +
                   Units->front().File +
                   ", is in this project; configure the build again");
  // A file may be gone, not generated yet, or assembly.
  llvm::erase_if(*Units, [](const Unit &U) {
    return kindOf(U.File) == FileKind::Other || !fs::exists(U.File);
  });
  return std::move(*Units);
}

bool mayHaveFindings(const LoadedFile *File) {
  return File->hasFindings() || mayCallCuda(File->text()) ||
         File->HoldsDeviceCode;
}

/// CMake lists the targets of other processors too, though it never builds
/// them.
bool isForAnotherProcessor(const AnalysedUnit &U) {
  return llvm::any_of(U.Errors, [](const Complaint &C) {
    return StringRef(C.Message).contains("unknown target CPU");
  });
}

/// Returns the files that only units which Clang cannot parse include.
llvm::StringSet<> reportErrors(const ReadingRequest &R) {
  llvm::StringSet<> Blocked, Parsed;
  std::set<std::string> Partly, Unread;
  for (const AnalysedUnit &U : R.Program.units()) {
    if (U.HasFailed && U.Forms.IsInferred && !U.Errors.empty() &&
        kindOf(U.Forms.file()) == FileKind::Cuda)
      Unread.insert(relativePath(U.Forms.file(), R.Space.workingDir()) + ": " +
                    U.Errors.back().text());
    if (isForAnotherProcessor(U) || (U.HasFailed && U.Forms.IsInferred))
      continue;
    for (const IncludedFile &File : U.Includes.Files)
      (U.HasFailed ? Blocked : Parsed).insert(File.Path);
    (U.HasFailed ? Blocked : Parsed).insert(U.Forms.file());
    if (U.Errors.empty())
      continue;
    const Complaint *Fatal =
        llvm::find_if(ArrayRef(U.Errors), [&](const Complaint &C) {
          return !U.HasFailed || C.Level == Complaint::Fatal;
        });
    std::string Shown = relativePath(U.Forms.file(), R.Space.workingDir());
    if (const LoadedFile *Main = R.Files.find(U.Forms.file());
        U.HasFailed && Main && Main->IsTarget && mayHaveFindings(Main))
      R.Space.fail(
          Shown + " does not compile: " + Fatal->text() +
          "; build the project first, or add ExtraArgs to .clang-tidy");
    else
      Partly.insert(Shown + ": " + Fatal->text());
  }
  if (!Partly.empty())
    printWarning("Clang could not parse all of " +
                 counted(Partly.size(), "unit") +
                 ", so what they hold is in doubt; build the project first, or "
                 "add ExtraArgs to .clang-tidy. The first is " +
                 *Partly.begin());
  if (!Unread.empty())
    printWarning("The CUDA checks did not run on " +
                 counted(Unread.size(), "file") +
                 " for which no command is known; -p names a database that has "
                 "them. The first is " +
                 *Unread.begin());
  for (StringRef Path : Parsed.keys())
    Blocked.erase(Path);
  return Blocked;
}

void storeDigest(const ReadingRequest &R, const Judge &Program,
                 StringRef Root) {
  Digest Answers = Program.digest();
  for (const LoadedFile *File : R.Files.files())
    if (!File->IsConsumer)
      Answers.Inputs.push_back(
          {File->path(), Digest::stampOf(realDisk(), File->path())});
  auto [Path, Key] = digestFile(Root);
  Cache::write(Path, serialise(Key, Answers));
}

} // namespace

Error readProject(const ReadingRequest &R, Conversion &C) {
  std::string Root = rootOf(R);
  std::optional<std::vector<Unit>> Main, Debug;
  if (Error E = loadUnits(R.Database, Root).moveInto(Main))
    return E;
  if (!R.DebugDatabase.empty())
    if (Error E = loadUnits(R.DebugDatabase, Root).moveInto(Debug))
      return E;
  if (llvm::none_of(R.Files.targets(), mayHaveFindings))
    return Error::success();
  if (!Main && Debug)
    std::swap(Main, Debug);
  if (!Main)
    printWarning("No compile database was found, so each command is a guess: "
                 "the build's own flags go unchecked, and no fix will throw; "
                 "CMake makes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, any "
                 "other build with 'bear -- COMMAND', and -p names it");

  FormMaker Maker(R.Files);
  std::vector<Unit> Known = Main.value_or(std::vector<Unit>());
  Expected<std::vector<UnitForms>> Forms =
      Maker.pair(Known, Debug.value_or(std::vector<Unit>()));
  if (!Forms)
    return Forms.takeError();
  R.Program.add(std::move(*Forms));
  // A source file brings its headers along, so those are tried alone only
  // afterwards.
  for (bool Headers : {false, true}) {
    Forms = Maker.pairInferred(R.Program.uncovered(Headers), Known,
                               Debug.value_or(std::vector<Unit>()));
    if (!Forms)
      return Forms.takeError();
    R.Program.add(std::move(*Forms));
  }
  llvm::StringSet<> Blocked = reportErrors(R);

  std::vector<FileText> Texts = R.Program.texts();
  for (FileText &Text : Texts)
    Text.IsBroken = Blocked.contains(Text.File->path());
  C.Analysed =
      std::make_shared<Judge>(R.Program.takeFacts(), Texts, R.Files.macros());
  if (R.Stored.isOn() && Main)
    storeDigest(R, *C.Analysed, Root);
  auto RequestFor = [&](const LoadedFile &File) {
    return ReviewRequest{*C.Analysed,
                         R.Files.macros(),
                         R.Files.standardsOf(File),
                         R.Files.shippingOf(File.home()),
                         true,
                         false,
                         !Main};
  };
  bool KeepsHeaders = leansOnIncluders(R.Files);
  for (const LoadedFile *File : R.Files.targets()) {
    std::vector<Finding> Findings = review(*File, RequestFor(*File));
    for (Finding &F : Findings)
      if (Blocked.contains(File->path()) && !F.IsCompiled)
        F.withdraw(reason::DoesNotCompile,
                   "its file does not compile, so no fix can be verified");
    if (!Findings.empty())
      C.States[File->path()] = {
          File, &R.Files.shippingOf(File->home()), std::move(Findings), nullptr,
          !KeepsHeaders && needsAssertHeaderOnlyForSites(*File)};
  }
  planWrappers(C, R.Files, RequestFor);
  C.redraft();
  return Error::success();
}

} // namespace assert_tidy
