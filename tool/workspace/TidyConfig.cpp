#include "workspace/TidyConfig.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "workspace/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

namespace assert_tidy {

using clang::tidy::ClangTidyOptions;

static Expected<ClangTidyOptions> parseOptions(StringRef Path, StringRef Text) {
  // Releases up to 17 know this key, and --dump-config wrote it.
  std::string Complaint, Current = Text.str();
  if (size_t Key = ("\n" + Current).find("\nAnalyzeTemporaryDtors:");
      Key != std::string::npos)
    Current[Key] = '#';
  auto Options = clang::tidy::parseConfigurationWithDiags(
      llvm::MemoryBufferRef(Current, Path), [&](const llvm::SMDiagnostic &D) {
        if (Complaint.empty())
          Complaint =
              ("line " + Twine(D.getLineNo()) + ": " + D.getMessage()).str();
      });
  if (!Options)
    return failure(
        Path + ": " +
        (Complaint.empty() ? Options.getError().message() : Complaint));
  return std::move(*Options);
}

static TidyConfig summarise(const ClangTidyOptions &Options, StringRef Path) {
  TidyConfig Result;
  Result.Checks = Options.Checks.value_or("");
  for (const auto &[Name, Option] : Options.CheckOptions)
    Result.Options[Name] = Option.Value;
  Result.HasHeaderFilter = Options.HeaderFilterRegex.has_value();
  Result.ExtraArgsBefore =
      Options.ExtraArgsBefore.value_or(ClangTidyOptions::ArgList());
  Result.ExtraArgs = Options.ExtraArgs.value_or(ClangTidyOptions::ArgList());
  Result.Path = Path;
  return Result;
}

Expected<TidyConfig> TidyConfig::parse(StringRef Path, StringRef Text) {
  Expected<ClangTidyOptions> Options = parseOptions(Path, Text);
  if (!Options)
    return Options.takeError();
  return summarise(*Options, Path);
}

std::string TidyConfig::nearest(StringRef Folder) {
  for (; !Folder.empty(); Folder = llvm::sys::path::parent_path(Folder)) {
    std::string Path = joinPath(Folder, ".clang-tidy");
    if (llvm::sys::fs::file_status Status;
        !llvm::sys::fs::status(Path, Status) && Status.getSize())
      return Path;
  }
  return "";
}

// FileOptionsProvider prints a bad file's error and goes on without it.
Expected<TidyConfig> TidyConfig::forFolder(StringRef Folder) {
  using llvm::sys::path::parent_path;
  std::vector<ClangTidyOptions> InnerFirst;
  std::string Nearest = nearest(Folder);
  for (std::string Path = Nearest; !Path.empty();
       Path = nearest(parent_path(parent_path(Path)))) {
    Expected<std::string> Text = readFile(Path);
    if (!Text)
      return failure(Path + ": " + toString(Text.takeError()));
    Expected<ClangTidyOptions> Options = parseOptions(Path, *Text);
    if (!Options)
      return Options.takeError();
    InnerFirst.push_back(std::move(*Options));
    if (!InnerFirst.back().InheritParentConfig.value_or(false))
      break;
  }
  ClangTidyOptions Merged;
  for (const ClangTidyOptions &Options : llvm::reverse(InnerFirst))
    Merged.mergeWith(Options, 0);
  return summarise(Merged, Nearest);
}

Expected<FolderRules> TidyConfig::rules(const Project &Home,
                                        Baselines *Loaded) const {
  Expected<FolderRules> Rules = FolderRules::make(
      Home, Settings::parse(Options), Checks + defaultChecks(Checks), Loaded);
  if (Rules)
    return Rules;
  // A baseline's errors name their own file.
  std::string Cause = toString(Rules.takeError());
  return failure(StringRef(Cause).starts_with("/") ? Cause
                                                   : Path + ": " + Cause);
}

} // namespace assert_tidy
