#include "fix/Delivery.h"
#include "fix/Diff.h"
#include "report/Report.h"
#include "workspace/Files.h"
#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/Support/JSON.h"

namespace assert_tidy {

static bool supplyRuntime(const Conversion &C, Workspace &Space) {
  for (const auto &[Folder, Home] : C.missingRuntimes()) {
    if (Error E = copyRuntime(Folder, *Home)) {
      Space.fail(toString(std::move(E)));
      return false;
    }
    llvm::errs() << "Copied the runtime to "
                 << printable(relativePath(Folder, Space.workingDir()))
                 << "/; commit it with the fixes.\n";
  }
  return true;
}

void writeFixes(Conversion &C, Workspace &Space) {
  // The runtime goes first, so the project builds wherever the run is cut
  // short.
  bool HasRuntime = supplyRuntime(C, Space);
  C.Pool.run("Writing  ", C.States.size(), [&](size_t I) {
    FileState &State = (C.States.begin() + I)->second;
    if (State.Edited.Edits.empty())
      return;
    const LoadedFile &File = *State.File;
    if (HasRuntime) {
      Error E =
          replaceFile(File.Found.Path, StringRef(File.Text), State.Edited.Text);
      if (!E)
        return;
      Space.fail(File.Found.Shown, std::move(E));
    }
    for (Finding &F : State.Findings)
      if (C.isApplied(F))
        F.withdraw("the file could not be written");
    C.redraft(State);
  });
}

/// A patch cannot write through a symlink.
static std::string targetOf(const LoadedFile &File) {
  return llvm::expectedToStdOptional(realPath(File.Found.Path))
      .value_or(File.Found.Path);
}

void printFixes(const Conversion &C, const Workspace &Space,
                llvm::raw_ostream &Out) {
  for (const auto &[S, State] : C.States)
    if (!State.Edited.Edits.empty())
      printDiff(Out, relativePath(targetOf(*State.File), Space.workingDir()),
                State.File->Text, State.Edited.Edits);
  for (const auto &[Folder, Home] : C.missingRuntimes())
    for (const NewFile &File : runtimeFiles(Folder, *Home))
      printNewFile(Out, relativePath(File.Path, Space.workingDir()), File.Text);
}

/// YAML is UTF-8, so the bytes that an edit only repeats must be left out of
/// it.
static std::vector<Edit> withoutForeignBytes(StringRef Old,
                                             ArrayRef<Edit> Edits) {
  std::vector<Edit> Result;
  for (Edit E : Edits) {
    for (size_t Bad = 0; !llvm::json::isUTF8(E.Text, &Bad);) {
      size_t Kept = Old.slice(E.Offset, E.end()).find(E.Text[Bad]);
      if (Kept == StringRef::npos)
        break;
      Result.push_back(
          {E.Offset, static_cast<unsigned>(Kept), E.Text.substr(0, Bad)});
      E = {static_cast<unsigned>(E.Offset + Kept + 1),
           static_cast<unsigned>(E.Length - Kept - 1), E.Text.substr(Bad + 1)};
    }
    Result.push_back(std::move(E));
  }
  llvm::erase_if(Result,
                 [](const Edit &E) { return !E.Length && E.Text.empty(); });
  return Result;
}

void exportFixes(const Conversion &C, Workspace &Space, StringRef Path) {
  namespace tooling = clang::tooling;
  tooling::TranslationUnitDiagnostics Document;
  for (const auto &[S, State] : C.States) {
    if (State.Edited.Edits.empty())
      continue;
    std::string Target = targetOf(*State.File);
    std::vector<Edit> Edits =
        withoutForeignBytes(State.File->Text, State.Edited.Edits);
    if (!llvm::all_of(
            Edits, [](const Edit &E) { return llvm::json::isUTF8(E.Text); })) {
      Space.fail(State.File->Found.Shown +
                 ": a fix holds bytes that are not UTF-8, which YAML cannot "
                 "carry; use --diff");
      continue;
    }
    // The fixes of a file share their includes, so they travel as one.
    tooling::Diagnostic &D = Document.Diagnostics.emplace_back(
        StrippableName, tooling::Diagnostic::Warning, Space.workingDir());
    D.Message.Message = "the verified fixes of this file";
    D.Message.FilePath = Target;
    D.Message.FileOffset = Edits.front().Offset;
    for (const Edit &E : Edits)
      if (Error Overlap =
              D.Message.Fix[Target].add({Target, E.Offset, E.Length, E.Text}))
        Space.fail(State.File->Found.Shown, std::move(Overlap));
  }
  if (!supplyRuntime(C, Space))
    return;
  if (Error E = llvm::writeToOutput(Path, [&](llvm::raw_ostream &Out) {
        llvm::yaml::Output Yaml(Out);
        Yaml << Document;
        return Error::success();
      }))
    Space.fail(toString(std::move(E)));
}

} // namespace assert_tidy
