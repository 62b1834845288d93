// From the compile commands to the facts of the whole program.
#pragma once

#include "fix/Modules.h"
#include "fix/Parse.h"
#include "fix/Workers.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace assert_tidy {

/// None of these changes an answer.
struct SpeedUps {
  /// Standard headers are precompiled.
  bool Preambles = true;
  /// A header's bodies are read in one of its includers.
  bool SharedBodies = true;
  /// Only the directives are read to outline a unit.
  bool Directives = true;
};

struct AnalysedUnit {
  UnitForms Forms;
  Outline Includes = {};
  /// What Clang could not parse. After a fatal error, nothing of the unit
  /// counts.
  std::vector<Complaint> Errors = {};
  bool HasFailed = false;
};

class Analysis {
public:
  Analysis(const ProjectFiles &Files, const Cache &Stored, const Workers &Pool,
           SpeedUps Speed)
      : Files(Files), Disk(Files), Stored(Stored), Pool(Pool), Speed(Speed) {}

  /// Outlines and parses more units. A file that earlier ones cover is not read
  /// again.
  void add(std::vector<UnitForms> More);
  /// The library files with something to find that no unit so far compiles.
  std::vector<const LoadedFile *> uncovered(bool Headers) const;

  const std::deque<AnalysedUnit> &units() const { return Units; }
  std::vector<Facts> takeFacts() { return std::move(Found); }
  /// Every file, with the lines of it that nothing compiled.
  std::vector<FileText> texts() const;
  Snapshot &snapshot() { return Disk; }

private:
  void outline(size_t First);
  std::vector<std::pair<AnalysedUnit *, ParseJob>> plan(size_t First);
  bool isOfInterest(const IncludedFile &File) const;
  uint64_t keyOf(const ParseJob &Job) const;
  /// Returns whether any failed, and so left files for others to read.
  bool parseAll(std::vector<std::pair<AnalysedUnit *, ParseJob>> Jobs);

  const ProjectFiles &Files;
  Snapshot Disk;
  Modules Interfaces{Files, Disk};
  const Cache &Stored;
  const Workers &Pool;
  SpeedUps Speed;
  std::deque<AnalysedUnit> Units;
  std::vector<Facts> Found;
  /// The variants of files whose facts are in.
  llvm::DenseSet<uint64_t> Covered;
  /// By path, the lines that no parse has compiled.
  llvm::StringMap<LineSet> Unseen;
};

} // namespace assert_tidy
