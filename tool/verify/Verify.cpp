#include "verify/Verify.h"
#include "verify/Bisect.h"
#include "verify/Compile.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {
namespace {

struct Job {
  const AnalysedUnit *Analysed;
  Form Compiled;

  const Unit &command() const {
    return Compiled == Form::Debug ? Analysed->Forms.Debug
                                   : *Analysed->Forms.Release;
  }
};

/// What the workers share. Each takes the lock to look at it.
struct Shared {
  Conversion &C;
  Snapshot &Disk;
  const Cache &Stored;
  std::mutex Lock = {};
  /// What compilers say of the sources as they were.
  llvm::DenseSet<uint64_t> OldComplaints = {};
  std::map<std::string, size_t> Substitutes = {};
  std::string Failure = {};
};

class UnitVerifier {
public:
  UnitVerifier(Shared &S, Mirror &Sandbox, Job Work)
      : S(S), Sandbox(Sandbox), Work(Work), Command(Work.command()),
        WhyClang(whyNotAsBuilt(Command)) {}

  void run() {
    // One error can hide another, so a unit is done only when it objects to
    // none.
    for (Drafts Edited = currentDrafts(); !Edited.empty();
         Edited = currentDrafts()) {
      uint64_t Slot = hashOf(hashOfCommands(Work.Analysed->Forms),
                             static_cast<int>(Work.Compiled)),
               Key = keyOf(Edited);
      if (std::optional<std::string> Passed =
              S.Stored.load<std::string>("verified", Slot, Key)) {
        WhyClang = *Passed;
        break;
      }
      Culprits Found = findCulprits(Edited);
      if (Found.empty()) {
        if (!HasFailed)
          S.Stored.store("verified", Slot, Key, WhyClang);
        break;
      }
      std::lock_guard Guard(S.Lock);
      S.C.withdraw(Found, reason::DoesNotCompile);
    }
    std::lock_guard Guard(S.Lock);
    if (!WhyClang.empty())
      ++S.Substitutes[WhyClang];
  }

private:
  Drafts currentDrafts() const {
    std::lock_guard Guard(S.Lock);
    Drafts Edited;
    for (const IncludedFile &File : Work.Analysed->Includes.Files)
      if (auto State = S.C.States.find(File.Path);
          State != S.C.States.end() && File.isIn(Work.Compiled) &&
          State->second.Edited->hasEffect())
        Edited[File.Path] = State->second.Edited;
    return Edited;
  }

  uint64_t keyOf(const Drafts &Edited) const {
    uint64_t Key = hashOf(Work.Analysed->Includes.Inputs, Command.OwnFlags,
                          stampOfCompiler(Command));
    for (const auto &[Path, Text] : Edited)
      Key += hashOf(Path, Text->Text);
    return Key;
  }

  std::vector<Complaint> compile(const Drafts &Edited) {
    if (Error E = Sandbox.show(Command.Folder, Work.Analysed->Includes.Opened,
                               Edited)) {
      std::lock_guard Guard(S.Lock);
      S.Failure = toString(std::move(E));
      HasFailed = true;
      return {};
    }
    return WhyClang.empty()
               ? compileAsBuilt(Command, Sandbox)
               : compileWithClang(Command, Work.Analysed->Forms.HostSide,
                                  Sandbox);
  }

  const SnapshotFile *fileOf(const Complaint::Location &At) const {
    return Sandbox.originalOf(Command.Folder, At.Path);
  }

  /// The same for a complaint about the same text, edited or not.
  uint64_t identify(const Complaint &Said, const Drafts &Edited) const {
    const SnapshotFile *File =
        Said.Places.empty() ? nullptr : fileOf(Said.Places[0]);
    if (!File)
      return hashOf(Said.Message, Command.File);
    unsigned Line = Said.Places[0].Line;
    if (std::shared_ptr<const Draft> Text = Edited.lookup(File->Path))
      Line = LineCounter(File->Text).seek(Text->Back(Text->offsetOf(Line)));
    // A dependency's line may be reached from any of ours, so only this unit's
    // own past counts.
    return hashOf(Said.Message, File->Path, Line,
                  File->Loaded ? "" : Command.File);
  }

  static bool isFatal(const Complaint &Said) {
    return Said.Level == Complaint::Fatal;
  }

  /// What the compiler says with these edits, and not without them.
  std::vector<Complaint> newComplaints(const Drafts &Edited) {
    std::vector<Complaint> Said = compile(Edited);
    auto DropOld = [&] {
      std::lock_guard Guard(S.Lock);
      llvm::erase_if(Said, [&](const Complaint &C) {
        return S.OldComplaints.contains(identify(C, Edited));
      });
    };
    if (llvm::none_of(Said, isFatal))
      DropOld();
    if (!Said.empty() && !std::exchange(KnowsPast, true)) {
      std::vector<Complaint> Before = compile({});
      // If the compiler gives up on the unit as it is, it has judged nothing.
      if (const Complaint *Stop = llvm::find_if(ArrayRef(Before), isFatal);
          Stop != ArrayRef(Before).end() && WhyClang.empty()) {
        WhyClang = quote(llvm::sys::path::filename(Command.OwnFlags.front())) +
                   " stops on the sources as they are: " + Stop->Message;
        KnowsPast = false;
        return newComplaints(Edited);
      }
      std::lock_guard Guard(S.Lock);
      for (const Complaint &C : Before)
        S.OldComplaints.insert(identify(C, {}));
    }
    DropOld();
    return Said;
  }

  std::string reasonFor(const Complaint &Said) const {
    StringRef Build =
        Work.Compiled == Form::Debug ? "in the debug build" : "under NDEBUG";
    return ((Said.Level == Complaint::Warning ? "the fix adds a warning "
                                              : "the fix does not compile ") +
            Build + ": " + Said.Message)
        .str();
  }

  /// The fix that the complaint points into, or all that need an #include that
  /// it came through.
  void blame(const Complaint &Said, const Drafts &Edited,
             Culprits &Found) const {
    for (const Complaint::Location &At : Said.Places) {
      const SnapshotFile *File = fileOf(At);
      std::shared_ptr<const Draft> Text =
          File ? Edited.lookup(File->Path) : nullptr;
      if (const Draft::Span *Span = Text && !At.IsInclude
                                        ? Text->spanAt(At.Line, At.Column)
                                        : nullptr)
        return void(Found.emplace_back(Span->Fixed, reasonFor(Said)));
      if (Text && At.IsInclude && Text->isNewInclude(At.Line)) {
        for (const Draft::Span &Each : Text->Spans)
          Found.emplace_back(Each.Fixed, reasonFor(Said));
        return;
      }
    }
  }

  Culprits findCulprits(const Drafts &Edited) {
    std::vector<Complaint> Said = newComplaints(Edited);
    Culprits Found;
    for (const Complaint &C : Said)
      blame(C, Edited, Found);
    if (Said.empty() || !Found.empty())
      return Found;
    std::vector<const Finding *> All;
    for (const IncludedFile &File : Work.Analysed->Includes.Files)
      if (std::shared_ptr<const Draft> Text = Edited.lookup(File.Path))
        for (const Draft::Span &Span : Text->Spans)
          All.push_back(Span.Fixed);
    if (std::vector<const Finding *> Served = servedByWrappersIn(Edited);
        !Served.empty() && !newComplaints(draftsOf({}, Edited)).empty()) {
      // A new definition is at fault by itself, or by a use outside the
      // library.
      for (const Finding *F : Served)
        Found.emplace_back(F, reasonFor(Said.front()));
      return Found;
    }
    return bisect(All, reasonFor(Said.front()), [&](Fixes Some) {
      std::vector<Complaint> Own = newComplaints(draftsOf(Some, Edited));
      return Own.empty() ? "" : reasonFor(Own.front());
    });
  }

  std::vector<const Finding *> servedByWrappersIn(const Drafts &Edited) const {
    std::lock_guard Guard(S.Lock);
    std::vector<const Finding *> Served;
    for (const Wrapper &W : S.C.Wrappers)
      if (llvm::any_of(W.Homes, [&](const Wrapper::Home &Home) {
            return Edited.contains(Home.File->path());
          }))
        llvm::append_range(Served, S.C.fixesOf(W));
    return Served;
  }

  Drafts draftsOf(Fixes Some, const Drafts &Edited) const {
    llvm::DenseSet<const Finding *> Chosen(Some.begin(), Some.end());
    auto IsChosen = [&](const Finding &F) {
      return F.Preferred && Chosen.contains(&F);
    };
    std::lock_guard Guard(S.Lock);
    llvm::StringMap<Contribution> ForOthers = S.C.contributions(IsChosen);
    Drafts Result;
    for (StringRef Path : Edited.keys()) {
      const FileState &State = S.C.States.find(Path)->second;
      Result[Path] = std::make_shared<Draft>(
          Draft::of(*State.File, State.Findings, IsChosen,
                    {{}, ForOthers[Path], State.FreesHeader}));
    }
    return Result;
  }

  Shared &S;
  Mirror &Sandbox;
  Job Work;
  const Unit &Command;
  /// Why Clang stands in for the unit's own compiler, or "".
  std::string WhyClang;
  bool KnowsPast = false, HasFailed = false;
};

} // namespace

Expected<std::map<std::string, size_t>> verify(Conversion &C, Analysis &Program,
                                               const Cache &Stored,
                                               const Workers &Pool) {
  Expected<std::vector<SupportFile>> Runtime = C.runtime();
  if (!Runtime)
    return Runtime.takeError();

  std::vector<Job> Jobs;
  for (const AnalysedUnit &U : Program.units()) {
    // nvcc compiles both sides at once. A unit that Clang cannot parse may
    // still include an edit.
    bool IsCovered = U.Forms.HostSide && whyNotAsBuilt(U.Forms.Debug).empty();
    if (IsCovered || (U.HasFailed && U.Forms.IsInferred) ||
        llvm::none_of(U.Includes.Files, [&](const IncludedFile &File) {
          auto State = C.States.find(File.Path);
          return State != C.States.end() && State->second.Edited->hasEffect();
        }))
      continue;
    if (U.Forms.Release)
      Jobs.push_back({&U, Form::Release});
    if (U.Forms.DebugIsGiven)
      Jobs.push_back({&U, Form::Debug});
  }
  Shared S = {C, Program.snapshot(), Stored};
  std::vector<std::optional<Mirror>> Sandboxes(Pool.size());
  Pool.run("Verifying", Jobs.size(), [&](size_t I) {
    std::optional<Mirror> &Sandbox = Sandboxes[Workers::current()];
    if (!Sandbox)
      Sandbox.emplace(S.Disk, *Runtime);
    UnitVerifier(S, *Sandbox, Jobs[I]).run();
  });
  if (!S.Failure.empty())
    return failure("the fixes cannot be verified: " + S.Failure);
  return S.Substitutes;
}

} // namespace assert_tidy
