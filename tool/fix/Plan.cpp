#include "fix/Plan.h"
#include "remedy/Includes.h"
#include "workspace/Files.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <deque>
#include <map>

namespace assert_tidy {
namespace {

namespace path = llvm::sys::path;
using FileSet = llvm::SmallSetVector<const Source *, 16>;

/// The values of a flag, whether they are joined to it or follow it.
std::vector<StringRef> valuesOf(const Unit &U,
                                std::initializer_list<StringRef> Names) {
  std::vector<StringRef> Values;
  for (size_t I = 0; I < U.Flags.size(); ++I)
    for (StringRef Name : Names)
      if (StringRef Flag = U.Flags[I]; Flag.consume_front(Name))
        Values.push_back(Flag.empty() && I + 1 < U.Flags.size()
                             ? StringRef(U.Flags[I + 1])
                             : Flag);
  return Values;
}

/// Who includes whom among the project's files, under one include path.
class IncludeGraph {
public:
  struct Edge {
    const Source *To;
    bool IsConditional;
  };

  IncludeGraph(const ProjectFiles &Files, std::vector<std::string> Folders)
      : Files(Files), Folders(std::move(Folders)) {}

  ArrayRef<Edge> edgesOf(const Source &File) {
    auto [Entry, IsNew] = Edges.try_emplace(&File);
    if (IsNew)
      for (const Include &I : includesOf(File)) {
        if (const Source *To = resolve(
                I.name(), I.isAngled() ? "" : path::parent_path(File.Path)))
          Entry->second.push_back({To, File.isConditional(I.Line.Begin)});
        else if (I.isAngled())
          SystemHeaders[&File].push_back(I.name());
      }
    return Entry->second;
  }

  ArrayRef<StringRef> systemHeadersOf(const Source &File) {
    return SystemHeaders[&File];
  }

  const Source *resolve(StringRef Name, StringRef Beside) const {
    if (const Source *Found = Beside.empty() ? nullptr : lookIn(Beside, Name))
      return Found;
    for (const std::string &Folder : Folders)
      if (const Source *Found = lookIn(Folder, Name))
        return Found;
    return nullptr;
  }

  FileSet closure(ArrayRef<const Source *> Roots, bool FollowConditional) {
    FileSet Reached(Roots.begin(), Roots.end());
    for (size_t I = 0; I < Reached.size(); ++I)
      for (const Edge &E : edgesOf(*Reached[I]))
        if (FollowConditional || !E.IsConditional)
          Reached.insert(E.To);
    return Reached;
  }

private:
  const Source *lookIn(StringRef Folder, StringRef Name) const {
    llvm::SmallString<256> Path(
        path::is_absolute(Name) ? Name.str() : joinPath(Folder, Name));
    path::remove_dots(Path, /*remove_dot_dot=*/true);
    const LoadedFile *File = Files.find(Path);
    return File ? &File->Tokens : nullptr;
  }

  const ProjectFiles &Files;
  std::vector<std::string> Folders;
  std::map<const Source *, std::vector<Edge>> Edges;
  std::map<const Source *, std::vector<StringRef>> SystemHeaders;
};

struct Candidate {
  const Unit *Command;
  const Source *Main;
  IncludeGraph *Graph;
  /// What it surely includes, and what it may.
  FileSet Sure, Maybe;
};

class Planner {
public:
  Planner(const ProjectFiles &Files, const BodyFilter &Bodies) : Files(Files) {
    for (const Source *File : Files.macros().files())
      for (const Arm &A : File->arms().drop_front())
        for (unsigned I : A.Directive.indices())
          Tested.insert(File->spelling(I));
    for (const LoadedFile *File : Files.targets()) {
      if (File->Target->FindLaunches && mayWaitForDevice(File->Text))
        Waiting.insert(&File->Tokens);
      if (!File->Target->Calls.empty() || Waiting.contains(&File->Tokens))
        Needed.insert(&File->Tokens);
    }
    // A site in a macro's body is verified wherever the macro is used.
    for (const Source *File : Files.macros().files())
      if (Bodies.usesSiteMacro(*File))
        Needed.insert(File);
  }

  void add(const Unit &U) {
    std::string Flavour = flavourOf(U);
    if (!Seen.insert(U.File + "\n" + Flavour).second)
      return;
    const Source *Main = mainFileOf(U);
    if (!Main)
      return;
    IncludeGraph &Graph = graphOf(U);
    SmallVector<const Source *> Roots = {Main};
    for (StringRef Forced : valuesOf(U, {"-include"}))
      if (const Source *Header = Graph.resolve(Forced, U.Folder))
        Roots.push_back(Header);
    Flavours[Flavour].push_back({&U, Main, &Graph, Graph.closure(Roots, false),
                                 Graph.closure(Roots, true)});
  }

  std::vector<PlannedUnit> plan() {
    std::vector<const Candidate *> Chosen;
    for (auto &[Flavour, Candidates] : Flavours)
      cover(Candidates, Chosen);
    llvm::stable_sort(Chosen, [](const Candidate *A, const Candidate *B) {
      return A->Main->size() > B->Main->size();
    });
    std::vector<PlannedUnit> Result;
    Result.reserve(Chosen.size());
    for (const Candidate *C : Chosen)
      Result.push_back(describe(*C));
    return Result;
  }

private:
  /// The flags that can change what a site means.
  std::string flavourOf(const Unit &U) const {
    std::set<StringRef> Parts = {U.isCuda() ? "cuda" : U.isCxx() ? "c++" : "c"};
    for (StringRef Flag : U.Flags)
      if (Flag.starts_with("-std=") || Flag.starts_with("-m") ||
          Flag.ends_with("-exceptions") || Flag.starts_with("-fopenmp") ||
          Flag.starts_with("--target"))
        Parts.insert(Flag);
    for (StringRef Macro : valuesOf(U, {"-D"}))
      if (Macro != "NDEBUG" && Tested.contains(Macro.split('=').first))
        Parts.insert(Macro);
    return llvm::join(Parts.begin(), Parts.end(), " ");
  }

  /// A generated file, such as a unity build's, is read for its includes.
  const Source *mainFileOf(const Unit &U) {
    if (const LoadedFile *File = Files.find(U.File))
      return &File->Tokens;
    std::optional<std::string> Text =
        llvm::expectedToStdOptional(readFile(U.File));
    if (!Text || kindOf(U.File) == FileKind::Other)
      return nullptr;
    auto &[Kept, Tokens] = Outsiders.emplace_back(std::move(*Text), Source());
    return errorToBool(Source::lex(U.File, Kept).moveInto(Tokens)) ? nullptr
                                                                   : &Tokens;
  }

  IncludeGraph &graphOf(const Unit &U) {
    std::vector<std::string> Folders;
    for (StringRef Folder : valuesOf(U, {"-I", "-iquote", "-isystem"})) {
      std::string Path =
          path::is_absolute(Folder) ? Folder.str() : joinPath(U.Folder, Folder);
      auto [Real, IsNew] = RealFolders.try_emplace(Path);
      if (IsNew)
        Real->second =
            llvm::expectedToStdOptional(realPath(Path)).value_or(Path);
      Folders.push_back(Real->second);
    }
    return Graphs.try_emplace(Folders, Files, Folders).first->second;
  }

  bool isNeeded(const Source *File, const Unit &U) const {
    if (Needed.contains(File))
      return true;
    const LoadedFile *Loaded = U.isCuda() ? Files.find(File->Path) : nullptr;
    return Loaded && Loaded->Target &&
           ((Loaded->Target->FindThrows && File->Text.contains("throw")) ||
            (Loaded->Target->FindLaunches &&
             (File->Text.contains("<<<") ||
              kindOf(File->Path) == FileKind::Cuda)));
  }

  /// A header that only an #if brings in is sought through each of its
  /// includers.
  llvm::DenseSet<const Source *> goalsOf(ArrayRef<Candidate> Candidates) const {
    llvm::DenseSet<const Source *> Sure;
    llvm::DenseMap<const Source *, FileSet> Includers;
    FileSet Goals;
    llvm::DenseSet<std::pair<const IncludeGraph *, const Source *>> Done;
    for (const Candidate &C : Candidates) {
      Sure.insert(C.Sure.begin(), C.Sure.end());
      for (const Source *File : C.Maybe) {
        if (!Done.insert({C.Graph, File}).second)
          continue;
        if (isNeeded(File, *C.Command))
          Goals.insert(File);
        for (const IncludeGraph::Edge &E : C.Graph->edgesOf(*File))
          Includers[E.To].insert(File);
      }
    }
    llvm::DenseSet<const Source *> Result;
    for (size_t I = 0; I < Goals.size(); ++I)
      if (const Source *Goal = Goals[I]; Sure.contains(Goal))
        Result.insert(Goal);
      else
        Goals.insert(Includers[Goal].begin(), Includers[Goal].end());
    return Result;
  }

  void cover(ArrayRef<Candidate> Candidates,
             std::vector<const Candidate *> &Chosen) const {
    llvm::DenseSet<const Source *> Goals = goalsOf(Candidates);
    auto Choose = [&](const Candidate &C) {
      Chosen.push_back(&C);
      for (const Source *File : C.Sure)
        Goals.erase(File);
    };
    for (const Candidate &C : Candidates)
      if (Goals.contains(C.Main) || isNeeded(C.Main, *C.Command))
        Choose(C);
    // Then whichever reaches the most, and of those the smallest.
    auto Worth = [&](const Candidate &C) {
      return std::pair(
          llvm::count_if(
              C.Sure, [&](const Source *File) { return Goals.contains(File); }),
          -static_cast<long>(C.Main->size()));
    };
    while (!Goals.empty())
      Choose(*std::max_element(Candidates.begin(), Candidates.end(),
                               [&](const Candidate &A, const Candidate &B) {
                                 return Worth(A) < Worth(B);
                               }));
  }

  PlannedUnit describe(const Candidate &C) const {
    PlannedUnit P = {C.Command, {}};
    for (const Source *File : C.Maybe)
      for (StringRef Name : C.Graph->systemHeadersOf(*File))
        P.SystemHeaders.insert(Name.str());
    P.MayWaitForDevice = llvm::any_of(
        C.Maybe, [&](const Source *File) { return Waiting.contains(File); });
    P.HasTwoSides =
        C.Command->isCuda() && llvm::any_of(C.Maybe, [](const Source *File) {
          return File->Text.contains("__CUDA_ARCH__") &&
                 !hasRuntime(path::parent_path(File->Path));
        });
    return P;
  }

  const ProjectFiles &Files;
  llvm::StringSet<> Tested, Seen;
  llvm::DenseSet<const Source *> Needed, Waiting;
  llvm::StringMap<std::string> RealFolders;
  std::map<std::vector<std::string>, IncludeGraph> Graphs;
  std::map<std::string, std::vector<Candidate>> Flavours;
  std::deque<std::pair<std::string, Source>> Outsiders;
};

} // namespace

std::vector<PlannedUnit> planParses(const ProjectFiles &Files,
                                    const BodyFilter &Bodies,
                                    ArrayRef<Unit> Units) {
  Planner P(Files, Bodies);
  for (const Unit &U : Units)
    P.add(U);
  return P.plan();
}

} // namespace assert_tidy
