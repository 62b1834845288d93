#include "verify/KernelCosts.h"
#include "database/Nvcc.h"
#include "database/Process.h"
#include "fix/DeviceForms.h"
#include "program/Kernels.h"
#include "report/Report.h"
#include "verify/Compile.h"
#include "verify/Ptxas.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

namespace assert_tidy {
namespace {

/// One unit, or all those under -rdc, whose kernels get their registers only
/// when they are linked.
struct Group {
  std::vector<const AnalysedUnit *> Units;
  bool IsLinked = false;
  DeviceBuild Before = {}, After = {};
  /// Of the edits that `After` is for.
  uint64_t Key = 0;
};

/// Each kernel after the edits, with what it was.
std::vector<std::pair<const KernelUse *, const KernelUse *>>
pairsOf(const Group &G) {
  // The name of an unnamed namespace has a hash of the file in it.
  auto KeyOf = [](const KernelUse &K) {
    return K.Architecture +
           llvm::demangle(
               K.Name.substr(std::min(K.Name.find("_Z"), K.Name.size()))) +
           K.plainName();
  };
  llvm::StringMap<const KernelUse *> Old;
  for (const KernelUse &K : G.Before.Kernels)
    Old[KeyOf(K)] = &K;
  std::vector<std::pair<const KernelUse *, const KernelUse *>> Pairs;
  for (const KernelUse &K : G.After.Kernels)
    if (const KernelUse *Was = Old.lookup(KeyOf(K)))
      Pairs.emplace_back(Was, &K);
  return Pairs;
}

/// What a kernel has lost, or "".
std::string harmTo(const KernelUse &Old, const KernelUse &New) {
  if (New.IsSerialised && !Old.IsSerialised)
    return "has its wgmma instructions serialised";
  if (New.Spills > Old.Spills)
    return llvm::formatv("spills {0} bytes, up from {1}", New.Spills,
                         Old.Spills);
  if (New.warps() < Old.warps())
    return llvm::formatv(
        "needs {0} registers, up from {1}, which lowers its occupancy",
        New.Registers, Old.Registers);
  return "";
}

class Scales {
public:
  Scales(Conversion &C, Analysis &Program, const Cache &Stored,
         const Workers &Pool)
      : C(C), Disk(Program.snapshot()), Stored(Stored), Pool(Pool) {
    Group Linked = {{}, true};
    for (const AnalysedUnit &U : Program.units())
      if (U.Forms.Release && !U.Forms.HostSide && U.Forms.Debug.isCuda() &&
          !(U.HasFailed && U.Forms.IsInferred) &&
          isNvcc(U.Forms.Release->OwnFlags.front()) &&
          whyNotAsBuilt(*U.Forms.Release).empty())
        (llvm::is_contained(U.Forms.Release->Flags, "-fgpu-rdc")
             ? Linked
             : Groups.emplace_back())
            .Units.push_back(&U);
    Groups.push_back(std::move(Linked));
    llvm::erase_if(Groups, [&](const Group &G) { return checksIn(G).empty(); });
  }

  Expected<bool> run() {
    if (Groups.empty())
      return false;
    Kernels Reach(C.Analysed->program());
    bool HasChanged = false;
    // A check only ever gets lighter, so this ends.
    for (bool Again = true; std::exchange(Again, false);) {
      if (Error E = measureAll())
        return E;
      llvm::MapVector<Finding *, std::string> Harmful;
      for (const Group &G : Groups)
        findHarmful(G, Reach, Harmful);
      for (auto &[F, Harm] : Harmful)
        HasChanged |= Again |= lighten(*F, Harm);
      C.redraft(/*Anew=*/true);
    }
    tabulate();
    return HasChanged;
  }

private:
  std::vector<Finding *> checksIn(const Group &G) const {
    llvm::SetVector<Finding *> Found;
    for (const AnalysedUnit *U : G.Units)
      for (const IncludedFile &File : U->Includes.Files)
        if (auto State = C.States.find(File.Path); State != C.States.end())
          for (Finding &F : State->second.Findings)
            if (F.IsDevice && F.Check == StrippableName &&
                F.Class != Blame::Constant && C.isApplied(F))
              Found.insert(&F);
    return {Found.begin(), Found.end()};
  }

  /// Returns the key of the edits, and fills `Out` unless that is `Known`.
  Expected<uint64_t> measure(const Group &G, Mirror &Sandbox, bool WithEdits,
                             uint64_t Known, DeviceBuild &Out) const {
    Drafts Edited;
    uint64_t Slot = WithEdits, Key = 1;
    for (const AnalysedUnit *U : G.Units) {
      Slot = hashOf(Slot, hashOfCommands(U->Forms));
      Key = hashOf(Key, U->Includes.Inputs, U->Forms.Release->OwnFlags,
                   stampOfCompiler(*U->Forms.Release));
      for (const IncludedFile &File : U->Includes.Files)
        if (auto State = C.States.find(File.Path);
            WithEdits && State != C.States.end()) {
          Edited[File.Path] = State->second.Edited;
          Key = hashOf(Key, State->second.Edited->Text);
        }
    }
    if (Key == Known)
      return Key;
    if (std::optional<DeviceBuild> Earlier =
            Stored.load<DeviceBuild>("kernels", Slot, Key)) {
      Out = std::move(*Earlier);
      return Key;
    }
    Out = {};
    std::vector<std::string> Objects;
    for (const AnalysedUnit *U : G.Units) {
      if (Error E = Sandbox.show(U->Forms.Release->Folder, U->Includes.Opened,
                                 Edited))
        return E;
      Objects.push_back(
          Sandbox.pathOf("." + std::to_string(Objects.size()) + ".o"));
      Out.read(runAsBuilt(*U->Forms.Release, Sandbox,
                          {"-Xptxas=-v", "-c", "-o", Objects.back(),
                           Sandbox.pathOf(U->Forms.file())})
                   .Output);
    }
    if (G.IsLinked)
      Out.read(
          linkDeviceCode(*G.Units.front()->Forms.Release, Objects, Sandbox));
    Stored.store("kernels", Slot, Key, Out);
    return Key;
  }

  Error measureAll() {
    Expected<std::vector<SupportFile>> Runtime = C.runtime();
    if (!Runtime)
      return Runtime.takeError();
    std::vector<std::optional<Mirror>> Sandboxes(Pool.size());
    std::vector<std::string> Failures(2 * Groups.size());
    Pool.run("Measuring kernels", Failures.size(), [&](size_t I) {
      std::optional<Mirror> &Sandbox = Sandboxes[Workers::current()];
      if (!Sandbox)
        Sandbox.emplace(Disk, *Runtime);
      Group &G = Groups[I / 2];
      if (I % 2 == 0 && HasPast)
        return;
      Expected<uint64_t> Key = I % 2
                                   ? measure(G, *Sandbox, true, G.Key, G.After)
                                   : measure(G, *Sandbox, false, 0, G.Before);
      if (!Key)
        Failures[I] = toString(Key.takeError());
      else if (I % 2)
        G.Key = *Key;
    });
    HasPast = true;
    llvm::erase(Failures, "");
    return Failures.empty()
               ? Error::success()
               : failure("the kernels cannot be measured: " + Failures.front());
  }

  /// Where the graph of calls does not say which checks a kernel reaches, it
  /// may be any.
  void findHarmful(const Group &G, const Kernels &Reach,
                   llvm::MapVector<Finding *, std::string> &Harmful) const {
    std::vector<Finding *> All = checksIn(G);
    auto Blame = [&](StringRef Kernel, const std::string &Harm) {
      std::vector<Finding *> Reached;
      llvm::copy_if(All, std::back_inserter(Reached), [&](const Finding *F) {
        return llvm::any_of(F->Points, [&](SymbolId Point) {
          return Reach.reaches(Kernel, Point);
        });
      });
      for (Finding *F : Reached.empty() ? All : Reached)
        Harmful.insert({F, Harm});
    };
    llvm::StringSet<> Blamed;
    for (auto [Old, New] : pairsOf(G))
      if (std::string Harm = harmTo(*Old, *New);
          !Harm.empty() && Blamed.insert(New->plainName()).second)
        Blame(New->plainName(), "the kernel " + quote(New->plainName()) + " " +
                                    Harm + " on " + New->Architecture);
    if (G.After.Complaints.size() > G.Before.Complaints.size() &&
        Blamed.empty())
      Blame("", G.After.Complaints.back());
  }

  /// Returns whether the text changes.
  bool lighten(Finding &F, const std::string &Harm) {
    if (useDeviceForm(F, DeviceForm::Trap)) {
      F.Evidence += "; with a call in the check, " + Harm;
      return true;
    }
    if (!F.Against)
      F.Against = {reason::SlowsKernel,
                   "even with the lightest check that can stand here, " + Harm};
    return !C.isApplied(F);
  }

  /// The largest changes come first.
  void tabulate() {
    std::set<std::tuple<bool, int, std::string>> Rows;
    for (const Group &G : Groups)
      for (auto [Old, New] : pairsOf(G))
        if (bool IsHarmed = !harmTo(*Old, *New).empty();
            IsHarmed || Old->Registers != New->Registers)
          Rows.emplace(
              !IsHarmed, int(Old->Registers) - int(New->Registers),
              llvm::formatv("{0,-7} {1,3} -> {2,-3} registers {3,2} -> {4,-2} "
                            "warps {5,4} -> {6,-4} spilled  {7}{8}",
                            New->Architecture, Old->Registers, New->Registers,
                            Old->warps(), New->warps(), Old->Spills,
                            New->Spills, printable(New->plainName()),
                            New->IsSerialised && !Old->IsSerialised
                                ? " (wgmma serialised)"
                                : ""));
    Notice &Table = C.Notices.emplace_back(Notice{"Kernels that changed"});
    for (const auto &Row : Rows)
      Table.Entries.push_back(std::get<std::string>(Row));
  }

  Conversion &C;
  Snapshot &Disk;
  const Cache &Stored;
  const Workers &Pool;
  std::vector<Group> Groups;
  bool HasPast = false;
};

} // namespace

Expected<bool> weighKernels(Conversion &C, Analysis &Program,
                            const Cache &Stored, const Workers &Pool) {
  return Scales(C, Program, Stored, Pool).run();
}

} // namespace assert_tidy
