#include "fix/Delivery.h"
#include "fix/Diff.h"
#include "report/Report.h"
#include "workspace/Files.h"
#include "workspace/RuntimeFiles.h"
#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/Support/JSON.h"

namespace assert_tidy {

static bool supplyRuntime(const Conversion &C, Workspace &Space) {
  Expected<std::vector<SupportFile>> Files = C.support();
  if (Error E = Files ? writeSupport(*Files, Space.workingDir(), llvm::errs())
                      : Files.takeError()) {
    Space.fail(toString(std::move(E)));
    return false;
  }
  return true;
}

void SourceWriter::write(const Conversion &Fixes) {
  // The runtime goes first, so the project builds wherever the run is cut
  // short. Later drafts have fewer fixes, and need no more of it.
  if (OnDisk.empty())
    HasRuntime = supplyRuntime(Fixes, Space);
  OnDisk.resize(Fixes.States.size());
  Refused.resize(Fixes.States.size());
  Pool.run("Writing", Fixes.States.size(), [&](size_t I) {
    const FileState &State = (Fixes.States.begin() + I)->second;
    const LoadedFile &File = *State.File;
    StringRef Old = OnDisk[I] ? StringRef(OnDisk[I]->Text) : File.text();
    if (Old == State.Edited->Text)
      return;
    Error E = HasRuntime ? replaceFile(File.path(), Old, State.Edited->Text)
                         : failure("it needs the runtime");
    Refused[I] = bool(E);
    if (E && HasRuntime)
      Space.fail(File.Found.Shown, std::move(E));
    else if (E)
      consumeError(std::move(E));
    else
      OnDisk[I] = State.Edited;
  });
}

bool SourceWriter::withdrawUnwritten(Conversion &C) const {
  bool Any = false;
  for (auto [IsRefused, Entry] : llvm::zip(Refused, C.States))
    for (Finding &F : Entry.second.Findings)
      if (IsRefused && C.isApplied(F)) {
        F.withdraw(reason::NotWritten, "the file could not be written");
        Any = true;
      }
  // A wrapper's definition and its uses change together or not at all.
  auto IsStuck = [&](const auto &Place) {
    return Refused[C.States.find(Place.File->path()) - C.States.begin()];
  };
  for (const Wrapper &W : C.Wrappers)
    if (llvm::any_of(W.Homes, IsStuck) || llvm::any_of(W.Uses, IsStuck))
      for (const Wrapper::Use &At : W.Uses)
        if (Finding *F = C.find(At.File->path(), At.Offset);
            F && C.isApplied(*F)) {
          F->withdraw(reason::NotWritten,
                      "a file with " + quote(W.Name) + " could not be written");
          Any = true;
        }
  C.redraft();
  return Any;
}

void writeSettings(const Conversion &C, Workspace &Space) {
  for (const SupportFile &File : C.settings())
    if (Error E = replaceFile(File.Path, *File.Old, File.text()))
      Space.fail(File.Path, std::move(E));
}

/// A patch cannot write through a symlink.
static std::string targetOf(const LoadedFile &File) {
  return llvm::expectedToStdOptional(realPath(File.Found.Path))
      .value_or(File.Found.Path);
}

void printFixes(const Conversion &C, Workspace &Space, llvm::raw_ostream &Out) {
  for (const auto &[Name, State] : C.States)
    if (!State.Edited->Edits.empty())
      printDiff(Out, relativePath(targetOf(*State.File), Space.workingDir()),
                State.File->text(), State.Edited->Edits);
  Expected<std::vector<SupportFile>> Support = C.support();
  if (!Support)
    return Space.fail(toString(Support.takeError()));
  llvm::append_range(*Support, C.settings());
  for (const SupportFile &File : *Support)
    if (std::string Shown = relativePath(File.Path, Space.workingDir());
        File.Old)
      printDiff(Out, Shown, *File.Old, File.Edits);
    else
      printNewFile(Out, Shown, File.text());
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
  auto Add = [&](const std::string &Target, StringRef Old, ArrayRef<Edit> All) {
    std::string Shown = relativePath(Target, Space.workingDir());
    std::vector<Edit> Edits = withoutForeignBytes(Old, All);
    if (Edits.empty())
      return;
    if (!llvm::all_of(Edits,
                      [](const Edit &E) { return llvm::json::isUTF8(E.Text); }))
      return Space.fail(Shown + ": a fix holds bytes that are not UTF-8, which "
                                "YAML cannot carry; use --diff");
    // The fixes of a file share their includes, so they travel as one.
    tooling::Diagnostic &D = Document.Diagnostics.emplace_back(
        StrippableName, tooling::Diagnostic::Warning, Space.workingDir());
    D.Message.Message = "the verified fixes of this file";
    D.Message.FilePath = Target;
    D.Message.FileOffset = Edits.front().Offset;
    for (const Edit &E : Edits)
      if (Error Overlap =
              D.Message.Fix[Target].add({Target, E.Offset, E.Length, E.Text}))
        Space.fail(Shown, std::move(Overlap));
  };
  for (const auto &[Name, State] : C.States)
    Add(targetOf(*State.File), State.File->text(), State.Edited->Edits);
  for (const SupportFile &File : C.settings())
    Add(File.Path, *File.Old, File.Edits);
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
