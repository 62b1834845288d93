// The state of one run of `fix`: what was parsed, found and chosen.
#pragma once

#include "fix/Draft.h"
#include "fix/Parser.h"
#include "fix/Preambles.h"
#include "fix/Workers.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace assert_tidy {

/// One parse of a unit. A CUDA unit may have two.
struct Pass {
  const Unit *Command;
  bool HostSide, MayWaitForDevice;
  StringRef Preamble = {};
  /// The files with a site that only a template's instantiation can verify.
  llvm::DenseSet<const SourceFile *> WithDependentSites = {};
  /// Verification parses every function, so that they instantiate such sites.
  bool Instantiates = false;
  /// The files under review that it includes.
  std::vector<const SourceFile *> Includes = {};
  /// The sites that its debug form expands or compiles, by their offsets.
  llvm::DenseSet<std::pair<const SourceFile *, unsigned>> Alive = {};
};

struct FileState {
  const LoadedFile *File;
  std::vector<Finding> Findings;
  Draft Edited = {};
};

struct Conversion {
  const ProjectFiles &Files;
  const BodyFilter &Bodies;
  const Workers &Pool;
  /// Whether the user wants this finding's fix. It may yet be withdrawn.
  std::function<bool(const Finding &)> Wanted;

  std::vector<Pass> Passes = {};
  /// The files that have findings, in the order of their paths.
  llvm::MapVector<const SourceFile *, FileState> States = {};

  bool isApplied(const Finding &F) const { return F.Preferred && Wanted(F); }
  /// Brings `Edited` up to date with the findings.
  void redraft(FileState &State) const;
  /// The copies of the runtime that the applied fixes need and that are
  /// missing.
  std::map<std::string, const Project *> missingRuntimes() const;
};

/// Parses the units in their debug form, and reviews every file. A unit that
/// does not compile is an error, and its own sites get no fix.
void readSites(Conversion &C, ArrayRef<PlannedUnit> Units, Preambles &Shared,
               Workspace &Space);

/// Parses the edited text under NDEBUG, and withdraws each fix that adds an
/// error there or whose check is not alive.
void verify(Conversion &C);

} // namespace assert_tidy
