#include "fix/Analysis.h"

namespace assert_tidy {

void Analysis::outline(size_t First) {
  Pool.run("Scanning", Units.size() - First, [&](size_t I) {
    AnalysedUnit &U = Units[First + I];
    U.Includes = outlineOf(U.Forms, Disk, Stored, !Speed.Directives);
    U.Errors = U.Includes.Failure;
    U.HasFailed = !U.Errors.empty();
  });
}

void Analysis::add(std::vector<UnitForms> More) {
  Interfaces.provide(More);
  size_t First = Units.size();
  // A header is read by the first unit that includes it, so that is a library's
  // own.
  auto Rank = [&](const UnitForms &Forms) {
    const LoadedFile *File = Files.find(Forms.file());
    return std::tuple(File && File->IsConsumer, StringRef(Forms.file()),
                      hashOfCommands(Forms));
  };
  std::map<decltype(Rank(More[0])), UnitForms *> Sorted;
  for (UnitForms &Forms : More)
    Sorted.try_emplace(Rank(Forms), &Forms);
  for (auto &[Key, Forms] : Sorted)
    Units.push_back({*Forms});
  outline(First);

  size_t Sides = Units.size();
  for (size_t I = First; I < Sides; ++I)
    if (Units[I].Forms.Debug.isCuda() &&
        llvm::any_of(Units[I].Includes.Files, [&](const IncludedFile &File) {
          const LoadedFile *Loaded = Files.find(File.Path);
          return Loaded && Loaded->IsLibrary &&
                 Loaded->text().contains("__CUDA_ARCH__");
        }))
      Units.emplace_back(AnalysedUnit{Units[I].Forms}).Forms.HostSide = true;
  outline(Sides);
  while (parseAll(plan(First)))
    ;
}

/// A test or an example matters only where its debug and its release code
/// differ.
bool Analysis::isOfInterest(const IncludedFile &File) const {
  const LoadedFile *Loaded = Files.find(File.Path);
  return !File.IsSystem && (!Loaded || !Loaded->IsConsumer || File.Differs);
}

std::vector<std::pair<AnalysedUnit *, ParseJob>> Analysis::plan(size_t First) {
  llvm::StringSet<> InRelease;
  for (const AnalysedUnit &U : Units)
    for (const IncludedFile &File : U.Includes.Files)
      if (!U.HasFailed && File.isIn(Form::Release))
        InRelease.insert(File.Path);
  llvm::DenseSet<uint64_t> Claimed = Covered;
  std::vector<std::pair<AnalysedUnit *, ParseJob>> Jobs;
  for (AnalysedUnit &U : llvm::drop_begin(Units, First)) {
    ParseJob Job = {&U.Forms, &U.Includes};
    for (const IncludedFile &File :
         U.HasFailed ? ArrayRef<IncludedFile>() : ArrayRef(U.Includes.Files)) {
      // That one unit has a header only in debug builds does not make it debug
      // code, and a guessed command has no say in what a real one has compiled.
      if (!isOfInterest(File) ||
          (!File.isIn(Form::Release) && InRelease.contains(File.Path)) ||
          (U.Forms.IsInferred && Unseen.contains(File.Path)))
        continue;
      if (Speed.SharedBodies ? Claimed.insert(File.Variant).second
                             : !Covered.contains(File.Variant))
        Job.Wanted.push_back(&File);
    }
    if (!Job.Wanted.empty())
      Jobs.emplace_back(&U, std::move(Job));
  }
  return Jobs;
}

uint64_t Analysis::keyOf(const ParseJob &Job) const {
  uint64_t Key = Job.Includes->Inputs;
  for (const IncludedFile &File : Job.Includes->Files)
    if (const LoadedFile *Loaded = Files.find(File.Path)) {
      Key = hashOf(Key, Loaded->IsLibrary, Loaded->IsConsumer,
                   Loaded->config().Fingerprint,
                   Loaded->Rules->Enabled.to_ulong(), Loaded->home().root());
      if (Job.Forms->Debug.isCuda())
        for (const Call &C : Loaded->Calls)
          Key = hashOf(Key, C.IsSuppressed);
    }
  for (const IncludedFile *File : Job.Wanted)
    Key = hashOf(Key, File->Variant);
  // Which headers are public depends on whether there is an include folder.
  const LoadedFile *Main = Files.find(Job.Forms->file());
  return hashOf(Key, Main && Main->home().disk().exists(
                                 joinPath(Main->home().root(), "include")));
}

bool Analysis::parseAll(std::vector<std::pair<AnalysedUnit *, ParseJob>> Jobs) {
  std::vector<std::optional<ParsedUnit>> Results(Jobs.size());
  Pool.run("Loading", Stored.isOn() ? Jobs.size() : 0, [&](size_t I) {
    Results[I] = Stored.load<ParsedUnit>(
        "facts", hashOfCommands(*Jobs[I].second.Forms), keyOf(Jobs[I].second));
  });
  Preambles Shared(Disk, Stored);
  std::vector<std::pair<size_t, size_t>> Missing;
  for (auto [I, Each] : llvm::enumerate(Jobs)) {
    const ParseJob &Job = Each.second;
    Shared.add(Job.Forms->Debug, Job.Forms->HostSide, *Job.Includes,
               !Results[I]);
    if (Job.needsRelease())
      Shared.add(*Job.Forms->Release, Job.Forms->HostSide, *Job.Includes,
                 !Results[I]);
    size_t Size = 0;
    for (const IncludedFile *File :
         Results[I] ? ArrayRef<const IncludedFile *>() : ArrayRef(Job.Wanted))
      Size += Disk.open(File->Path)->Text.size();
    if (!Results[I])
      Missing.emplace_back(Size, I);
  }
  // The largest go first, so that the workers finish together.
  llvm::sort(Missing, std::greater<>());
  Pool.run("Parsing", Missing.size(), [&](size_t Next) {
    size_t I = Missing[Next].second;
    const ParseJob &Job = Jobs[I].second;
    Results[I] = parse(Job, Disk, Speed.Preambles ? &Shared : nullptr,
                       Speed.SharedBodies);
    Stored.store("facts", hashOfCommands(*Job.Forms), keyOf(Job), *Results[I]);
  });

  bool HasFailures = false;
  for (auto [Each, Result] : llvm::zip(Jobs, Results)) {
    auto &[U, Job] = Each;
    llvm::append_range(U->Errors, Result->Errors);
    // Errors under a guessed command are likely the guess's.
    U->HasFailed =
        Result->hasFailed() || (U->Forms.IsInferred && !U->Errors.empty());
    HasFailures |= U->HasFailed;
    if (U->HasFailed)
      continue;
    for (const IncludedFile *File : Job.Wanted) {
      Covered.insert(File->Variant);
      LineSet &Lines =
          Unseen.try_emplace(File->Path, LineSet{AllLines}).first->second;
      Lines = intersect(
          Lines, intersect(File->SkippedInDebug, File->SkippedInRelease));
    }
    Found.push_back(std::move(Result->Debug));
    Found.push_back(std::move(Result->Release));
  }
  return HasFailures;
}

std::vector<const LoadedFile *> Analysis::uncovered(bool Headers) const {
  llvm::StringSet<> Listed;
  for (const AnalysedUnit &U : Units)
    Listed.insert(U.Forms.file());
  std::vector<const LoadedFile *> Result;
  for (const LoadedFile *File : Files.files())
    if (FileKind Kind = kindOf(File->path());
        File->IsLibrary && isIncluded(Kind) == Headers &&
        Kind != FileKind::Fragment && Kind != FileKind::Other &&
        !Unseen.contains(File->path()) && !Listed.contains(File->path()) &&
        (!File->Calls.empty() || Kind == FileKind::Cuda ||
         (!Headers && mayHoldDebugArm(File->text()))))
      Result.push_back(File);
  return Result;
}

std::vector<FileText> Analysis::texts() const {
  return Files.texts([&](const LoadedFile &File) {
    auto Lines = Unseen.find(File.path());
    return Lines == Unseen.end() ? LineSet{AllLines} : Lines->second;
  });
}

} // namespace assert_tidy
