#include "cli/Analysed.h"
#include "database/Database.h"
#include "database/Process.h"
#include "project/RuntimeCopy.h"
#include "report/Report.h"
#include "tokens/PlainEffects.h"
#include "workspace/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include <atomic>

namespace assert_tidy {

Analysed::Analysed(Workspace &Space, ArrayRef<std::string> Paths) {
  std::atomic<bool> HasCuda = false;
  Workspace().walk(
      Paths, Reach::Library, [&](const FoundFile &File, StringRef Text) {
        if (!HasCuda &&
            (holdsDeviceCode(File.Path, Text) || mayCallCuda(Text)) &&
            !isRuntimeCopy(Text))
          HasCuda = true;
      });
  IsKnown = !HasCuda;
  if (!HasCuda &&
      llvm::cantFail(
          findDatabase("", Space.projectOf(Space.workingDir()).root()))
          .empty())
    return;
  if (Error E = ask(Paths))
    printWarning("Side effects are judged by tokens alone, and the CUDA checks "
                 "did not run: " +
                 toString(std::move(E)) +
                 "; 'assert-tidy fix --dry-run' says more");
  else
    IsKnown = HasAsked = true;
}

Error Analysed::ask(ArrayRef<std::string> Paths) {
  if (!llvm::sys::fs::exists(CLANG_LIBRARY))
    return failure(CLANG_PACKAGE " is not installed");
  std::string Errors = joinPath(scratchFolder(), "errors");
  std::vector<std::string> Command = {"sh",
                                      "-c",
                                      R"(exec "$@" 2>"$0")",
                                      Errors,
                                      installedPart(DriverPath),
                                      "fix",
                                      "--dry-run",
                                      "--no-verify",
                                      "--no-baseline",
                                      "--output-format=json",
                                      "--"};
  llvm::append_range(Command, Paths);
  ProcessResult Result = runProcess(".", Command, /*AsUser=*/true);
  std::optional<llvm::json::Value> All =
      llvm::expectedToStdOptional(llvm::json::parse(Result.Output));
  if (Result.Exit < 0 || Result.Exit > 1 || !All || !All->getAsArray()) {
    std::string Said =
        llvm::expectedToStdOptional(readFile(Errors)).value_or("");
    StringRef Cause = StringRef(Said).split("error: ").second.split('\n').first;
    return failure(Cause.empty() ? "the analysis failed" : Cause);
  }
  for (const llvm::json::Value &Each : *All->getAsArray())
    if (const llvm::json::Object &F = *Each.getAsObject();
        *F.getString("check") != StrippableName || *F.getBoolean("side_effect"))
      Findings[*F.getString("path")].push_back(
          {unsigned(*F.getInteger("line")), unsigned(*F.getInteger("column")),
           F.getString("check")->str()});
  return Error::success();
}

std::vector<std::pair<StringRef, unsigned>>
Analysed::find(const FoundFile &File, StringRef Text, bool Asserts) const {
  std::vector<std::pair<StringRef, unsigned>> Result;
  auto Found = Findings.find(printable(File.Shown));
  size_t Start = contentStart(Text), Line = 1;
  for (const Entry &E :
       Found == Findings.end() ? ArrayRef<Entry>() : ArrayRef(Found->second)) {
    for (; Line < E.Line && Start < Text.size(); ++Line)
      Start = std::min(Text.find('\n', Start), Text.size() - 1) + 1;
    if ((E.Check == StrippableName) == Asserts)
      Result.emplace_back(E.Check, Start + E.Column - 1);
  }
  return Result;
}

std::vector<std::pair<StringRef, unsigned>>
Analysed::othersIn(const FoundFile &File, StringRef Text) const {
  return find(File, Text, false);
}

std::vector<Site> Analysed::takeEffects(const FoundFile &File, StringRef Text,
                                        std::vector<Site> &Sites) const {
  auto Known = find(File, Text, true);
  auto First =
      std::stable_partition(Sites.begin(), Sites.end(), [&](const Site &S) {
        return HasAsked ? !llvm::is_contained(llvm::make_second_range(Known),
                                              S.Offset)
                        : !hasPlainEffect(Text, S);
      });
  std::vector<Site> Taken(First, Sites.end());
  Sites.erase(First, Sites.end());
  return Taken;
}

std::vector<Finding> findingsAt(ArrayRef<Site> Effects) {
  std::vector<Finding> Findings(Effects.size());
  for (auto [F, S] : llvm::zip(Findings, Effects))
    F = findingAt(S, /*HasEffect=*/true);
  return Findings;
}

ExitCode reportEffects(const Report &Refused) {
  if (!Refused.findings())
    return Clean;
  Refused.print(llvm::outs());
  llvm::outs().flush();
  llvm::errs()
      << "Left " << counted(Refused.findings(), "assert")
      << " in sight, since a side effect is a bug in release builds today. "
         "Move the work out, or write the suppression yourself.\n";
  return FindingsRemain;
}

} // namespace assert_tidy
