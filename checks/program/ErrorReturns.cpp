#include "program/ErrorReturns.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

ErrorReturns::ErrorReturns(const Program &Code) : Code(Code) {
  for (const Results *Each : Code.conventions())
    if (ByFunction.try_emplace(Each->Function, Each).second) {
      ByFile[Each->File].push_back(Each);
      ByFolder[folderOf(*Each)].push_back(Each);
    }
}

StringRef ErrorReturns::folderOf(const Results &Function) const {
  return llvm::sys::path::parent_path(Code.file(Function.File).Path);
}

/// The one that fits best, unless another fits as well.
static std::optional<Refusal> plainAmong(ArrayRef<const Refusal *> All,
                                         Refusal::Aptness Least) {
  std::optional<Refusal> Best;
  bool IsContested = false;
  for (const Refusal *Each : All)
    if (Each->Fit < Least) {
      continue;
    } else if (!Best || std::pair(Each->Fit, Each->IsGuard) >
                            std::pair(Best->Fit, Best->IsGuard)) {
      std::tie(Best, IsContested) = std::pair(*Each, false);
    } else if (Each->Fit == Best->Fit && Each->IsGuard == Best->IsGuard) {
      IsContested |= Each->Statement != Best->Statement;
      Best->SetsErrno |= Each->SetsErrno;
    }
  return IsContested ? std::nullopt : Best;
}

std::optional<Refusal> ErrorReturns::refusalOf(SymbolId Function,
                                               const Settings &Config) const {
  const Results *Own = ByFunction.lookup(Function);
  if (!Own)
    return std::nullopt;
  SmallVector<const Refusal *> Mine = llvm::to_vector_of<const Refusal *>(
                                   llvm::make_pointer_range(Own->Refusals)),
                               Alike, SameType;
  size_t Agreeing = 0;
  int Braces = 0;
  // A file that never refuses anything itself follows the files beside it.
  ArrayRef<const Results *> Neighbours = ByFile.find(Own->File)->second;
  if (llvm::all_of(Neighbours,
                   [](const Results *R) { return R->Refusals.empty(); }) &&
      Own->ReturnsCalls)
    Neighbours = ByFolder.find(folderOf(*Own))->second;
  for (const Results *Other : Neighbours) {
    bool IsAlike = Other->Type == Own->Type && Own->HasSuccess &&
                   Other->HasSuccess && Other->Success == Own->Success;
    Agreeing += IsAlike && !Other->Refusals.empty();
    for (const Refusal &Each : Other->Refusals) {
      Braces += !Each.ShowsStyle ? 0 : Each.HasBraces ? 1 : -1;
      if (IsAlike)
        Alike.push_back(&Each);
      if (Other->Type == Own->Type && (IsAlike || !Mine.empty()))
        SameType.push_back(&Each);
    }
  }
  auto Named = Config.ErrorReturns.find(Own->Type);
  if (Named == Config.ErrorReturns.end() && StringRef(Own->Type).ends_with("*"))
    Named = Config.ErrorReturns.find("*");
  std::optional<Refusal> Found = plainAmong(Mine, Refusal::TestsArgument);
  if (Named != Config.ErrorReturns.end())
    Found = Refusal{"return " + Named->second};
  if (!Found && !Own->OfType.empty())
    Found = Refusal{"return " + Own->OfType};
  // A neighbour's name for a bad argument is better than the function's own
  // plain error, if both have names.
  if (!Found && llvm::none_of(Mine, [](const Refusal *R) {
        return R->Fit == Refusal::Any;
      }))
    Found = plainAmong(SameType, Refusal::NamesArgument);
  if (!Found)
    Found = Mine.empty() && Agreeing > 1 ? plainAmong(Alike, Refusal::Any)
                                         : plainAmong(Mine, Refusal::Any);
  if (!Found)
    return Found;
  Found->HasBraces = Braces >= 0;
  Found->SetsErrno |= llvm::any_of(SameType, [&](const Refusal *R) {
    return R->SetsErrno && R->Statement == Found->Statement;
  });
  return Found;
}

std::string ErrorReturns::whyUnread(SymbolId Function) const {
  std::string Why =
      Code.isWhole()
          ? ""
          : "other files may call it, and only 'assert-tidy fix' reads them";
  Code.forEachCaller(Function, [&](const Body &Caller, const CallSite &Call) {
    if (Why.empty() && Call.IsIgnored && Call.At.In != Form::Debug &&
        !Code.file(Caller.File).IsConsumer)
      Why = Code.nameOf(Caller.Id) + " does not test its result " +
            Code.cite(Caller.File, Call.At.Line);
  });
  return Why;
}

} // namespace assert_tidy
