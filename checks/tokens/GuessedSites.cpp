#include "facts/NamedTraits.h"
#include "scan/IncludeLines.h"
#include "tokens/Enclosing.h"
#include "tokens/Names.h"
#include "tokens/Unseen.h"
#include "llvm/ADT/DenseSet.h"

namespace assert_tidy {
namespace {

/// Where a site takes effect: itself, or a use of the macro that holds it.
struct Use {
  const SourceFile *In;
  unsigned Name;

  const Source &file() const { return In->Tokens; }
  Range arguments() const {
    return file().is(Name + 1, tok::l_paren) ? file().inside(Name + 1)
                                             : Range{Name + 1, Name + 1};
  }
};

bool endsProgram(const Source &File, unsigned I) {
  return isOneOf(File.spelling(I + 2 * File.is(I + 1, tok::coloncolon)),
                 {"abort", "exit", "terminate", "__builtin_unreachable",
                  "__builtin_trap"});
}

/// The line of a later test, or return, that may be about the same values, or
/// 0.
unsigned findDoubt(const Use &At, bool AlwaysFails, LocalNames &Locals) {
  constexpr unsigned MaxTokens = 4096;
  const Source &File = At.file();
  Range Arguments = At.arguments();
  unsigned Next = Arguments.End + 2, Function = File.functionOf(At.Name);
  if (AlwaysFails || isOneOf(File.bytes(Arguments), {"0", "false"}))
    return endsProgram(File, Next) ? 0 : File.lineOf(At.Name);
  auto IsTested = [&](unsigned I) {
    return isName(File, I) && !isAllCaps(File.spelling(I)) &&
           !File.is(I + 1, tok::period, tok::arrow) &&
           File.mentions(Arguments, File.spelling(I));
  };
  auto Tests = [&](Range R) { return llvm::any_of(R.indices(), IsTested); };
  // It may stand in the very branch that handles its failure.
  if (unsigned Block = File[At.Name].Parent;
      File.is(Block - 1, tok::r_paren) &&
      File.spelling(File[Block - 1].Match - 1) == "if" &&
      isOneOf(File.spelling(Next), {"return", "goto", "continue", "break"}) &&
      Tests(File.inside(File[Block - 1].Match)))
    return File.lineOf(Next);
  for (unsigned I = Arguments.End;
       I < std::min(File[Function].Match, Next + MaxTokens); ++I) {
    StringRef Word = File.spelling(I);
    if (At.In->callAt(File[I].Offset))
      I = File.skip(I + 1) - 1;
    else if (File.is(I + 1, tok::l_paren) &&
                     (isOneOf(Word, {"if", "while", "switch", "min", "max"}) ||
                      isAllCaps(Word))
                 ? Tests(File.inside(I + 1))
             : File.is(I, tok::question, tok::ampamp, tok::pipepipe)
                 ? Tests(File.headOf(I))
                 : Word == "return" && File.is(I + 2, tok::semi) &&
                       Locals.declarationOf(File, I + 1) > Function &&
                       File.mentions(Arguments, File.spelling(I + 1)))
      return File.lineOf(I);
  }
  return 0;
}

class Guesser {
public:
  Guesser(ArrayRef<FileText> Files, const MacroTable &Macros)
      : Files(Files), Macros(Macros) {
    for (const FileText &Text : Files) {
      Indices[Text.File->path()] = Out.Files.size();
      Out.Files.push_back({Text.File->path(), Text.File->IsConsumer});
    }
  }

  Facts run(std::vector<Facts> &Parsed) {
    for (Facts &Unit : Parsed)
      for (SiteFacts &Site : Unit.Sites)
        if (const SourceFile *Written = find(Unit.Files[Site.File].Path))
          complete(Site, *Written, find(Unit.Files[Site.UsedIn].Path));
    for (const FileText &Text : Files)
      for (const Call &C : Text.HasSitesOfNote ? ArrayRef(Text.File->Calls)
                                               : ArrayRef<Call>()) {
        std::vector<Use> Uses = usesOf(*Text.File, C);
        for (const Use &At : Uses)
          if (!Seen.contains(keyOf(*Text.File, C, At)) &&
              (At.In == Text.File || !At.In->IsConsumer))
            add(*Text.File, C, At);
        if (Uses.empty() && !SeenSites.contains(&C))
          add(*Text.File, C, {Text.File, C.Name});
      }
    return std::move(Out);
  }

private:
  const SourceFile *find(StringRef Path) const {
    auto Found = Indices.find(Path);
    return Found == Indices.end() ? nullptr : Files[Found->second].File;
  }

  static uint64_t keyOf(const SourceFile &Written, const Call &C,
                        const Use &At) {
    return hashOf(Written.path(), C.At.Offset, At.In->path(), At.Name);
  }

  /// For a site in a macro's body, the uses of that macro outside any other.
  std::vector<Use> usesOf(const SourceFile &Written, const Call &C) {
    std::optional<Definition> Holder =
        definitionIn(Written.Tokens, Written.Tokens.directiveOf(C.Name));
    if (!Holder)
      return {{&Written, C.Name}};
    if (Macros.inDebugArm(*Holder))
      return {};
    if (!MacroUses) {
      MacroUses.emplace();
      for (const FileText &Text : Files)
        for (unsigned I = 1; I < Text.File->Tokens.size(); ++I)
          if (const Source &File = Text.File->Tokens;
              File.isWord(I) && File.spelling(I - 1) != "define" &&
              !Macros.definitions(File.spelling(I)).empty())
            (*MacroUses)[File.spelling(I)].push_back({Text.File, I});
    }
    std::vector<Use> Uses;
    llvm::StringSet<> Followed = {Holder->name()};
    for (SmallVector<StringRef> Pending = {Holder->name()}; !Pending.empty();)
      for (const Use &At : (*MacroUses)[Pending.pop_back_val()])
        if (!At.file().inDirective(At.Name))
          Uses.push_back(At);
        else if (std::optional<Definition> Outer =
                     definitionIn(At.file(), At.file().directiveOf(At.Name));
                 Outer && Followed.insert(Outer->name()).second)
          Pending.push_back(Outer->name());
    return Uses;
  }

  void complete(SiteFacts &Site, const SourceFile &Written,
                const SourceFile *User) {
    const Call *C = Written.callAt(Site.Offset);
    if (!C || !User)
      return;
    Use At = {User, User->Tokens.tokenAt(Site.UsedAt)};
    SeenSites.insert(C);
    Seen.insert(keyOf(Written, *C, At));
    if (Site.Is != SiteFacts::On)
      read(Site, Written, *C, At);
    else if (unsigned Line =
                 C->IsPlain || !C->Close ? 0 : findDoubt(At, false, Locals))
      Site.Recoveries.push_back({Recovery::MayTest, Line, {}});
  }

  void add(const SourceFile &Written, const Call &C, const Use &At) {
    const Source &File = At.file();
    SiteFacts Site;
    Site.File = Indices[Written.path()];
    Site.Offset = C.At.Offset;
    Site.UsedIn = Indices[File.Path];
    Site.UsedAt = File[At.Name].Offset;
    Site.Line = File.lineOf(At.Name);
    Site.Condition = keyOf(Written, C, At);
    Site.Is = isSwitchedOff(C.At.Name) ? SiteFacts::Off : SiteFacts::Hidden;
    Site.Where.MessageJoiner = Surroundings::Unknown;

    Site.Where.IsConstexpr =
        isInsideOneOf(File, At.Name, Macros, {"constexpr", "consteval"});
    Site.Where.IsDevice = mayRunOnDevice(File, At.Name, Macros);
    Site.Where.InLoop =
        isInsideOneOf(File, At.Name, Macros, {"for", "while", "do"});
    read(Site, Written, C, At);
    Out.Sites.push_back(std::move(Site));
  }

  /// Whether the macro expands to nothing, and no debug switch changes that.
  bool isSwitchedOff(StringRef Macro) const {
    ArrayRef<Definition> All = Macros.definitions(Macro);
    return llvm::any_of(All,
                        [](const Definition &D) { return D.Body.empty(); }) &&
           llvm::none_of(
               All, [&](const Definition &D) { return Macros.inDebugArm(D); });
  }

  /// Whether a word before one of the braces around the use may expand to
  /// `Words`.
  void read(SiteFacts &Site, const SourceFile &Written, const Call &C,
            const Use &At) {
    const Source &File = At.file();
    if (!Site.Function && (Macros.inDebugArm(Written.Tokens, C.Name) ||
                           Macros.inDebugArm(File, At.Name)))
      Site.DroppedBy = "#if";
    Body B = {Site.Condition, Indices[File.Path], Site.Line, Site.Line};
    B.IsCondition = true;
    for (unsigned I = File[At.Name].Parent; I && !Site.Function;
         I = File[I].Parent)
      if (File.is(I, tok::l_paren) &&
          (Macros.dropsArguments(File.spelling(I - 1)) ||
           isSwitchedOff(File.spelling(I - 1))) &&
          !At.In->callAt(File[I - 1].Offset))
        Site.DroppedBy = File.spelling(I - 1);
      else if (File.is(I - 1, tok::r_paren) &&
               File.spelling(File[I - 1].Match - 1) == "if")
        readNames(B, Site, File, File.inside(File[I - 1].Match), false);
    readNames(B, Site, File, At.arguments(), true);
    if (Site.OperatorsOf)
      B.Calls.push_back({Site.OperatorsOf, {Site.Line}});
    if (C.Name != At.Name || &Written != At.In)
      readNames(B, Site, Written.Tokens, C.arguments(), true);
    if (unsigned Line =
            C.AlwaysFails && endsProgram(Written.Tokens, C.Close + 2)
                ? 0
                : findDoubt(At, C.AlwaysFails, Locals))
      Site.Recoveries.push_back(
          {C.AlwaysFails ? Recovery::MayGoOn : Recovery::MayTest, Line, {}});
    Out.Bodies.push_back(std::move(B));
  }

  SmallVector<SymbolId, 1> idsOf(const SiteFacts &Site, const Source &File,
                                 unsigned I) {
    SmallVector<SymbolId, 1> Ids;
    for (const SiteFacts::Name &N : File.inDirective(I)
                                        ? ArrayRef<SiteFacts::Name>()
                                        : ArrayRef(Site.Names))
      if (N.Offset == File[I].Offset)
        Ids.push_back(N.Id);
    if (!Ids.empty())
      return Ids;
    StringRef Name = File.spelling(I);
    SymbolId Id = Locals.idOf(File, I);
    if (Named.insert(Id).second)
      Out.Symbols.push_back(
          {Id, Name.str(),
           Id == anyNamed(Name) ? Symbol::AnyNamed : Symbol::Local,
           traitsOfName(Name)});
    return {Id};
  }

  bool hasDebugInclude(const Source &File) {
    auto [Entry, IsNew] = DebugIncludes.try_emplace(&File);
    if (IsNew)
      Entry->second = llvm::any_of(includesOf(File), [&](const Include &I) {
        return Macros.inDebugArm(File, I.Line.Begin) &&
               !I.name().contains("assert");
      });
    return Entry->second;
  }

  void readNames(Body &B, SiteFacts &Site, const Source &File, Range Tokens,
                 bool Runs, int Depth = 0) {
    constexpr int MaxDepth = 4;
    std::optional<Definition> Holder =
        definitionIn(File, File.directiveOf(Tokens.Begin));
    Position Here = {Site.Line};
    const SourceFile &In = *find(File.Path);
    for (unsigned I : Tokens.indices()) {
      StringRef Word = File.spelling(I);
      if (Runs &&
          (Word == "for" || (Word == "while" && File.spelling(I + 2) != "0")))
        B.Loop = Site.Line;
      if (!isName(File, I) || (Holder && Holder->isParameter(I)) ||
          In.callAt(File[I].Offset))
        continue;
      ArrayRef<Definition> Expansions =
          Depth < MaxDepth ? Macros.definitions(Word) : ArrayRef<Definition>();
      for (const Definition &D : Expansions) {
        if (Macros.inDebugArm(D))
          Site.VaryingMacro = Word;
        readNames(B, Site, *D.File, D.Body, Runs, Depth + 1);
      }
      if (Expansions.empty() && isAllCaps(Word) && hasDebugInclude(File))
        Site.VaryingMacro = Word;
      bool IsCall = Runs && File.is(I + 1, tok::l_paren);
      for (SymbolId Id : Expansions.empty() ? idsOf(Site, File, I)
                                            : SmallVector<SymbolId, 1>()) {
        if (!Id)
          continue;
        B.Reads.push_back({Id, Here});
        if (Runs && mayBeAssigned(File, I) && !File.is(I - 1, tok::amp))
          B.Writes.push_back({{Id, SharedRoot}, Here, 0, false});
        if (!IsCall)
          continue;
        // Whatever it is given, it may be able to change.
        CallSite &Call =
            B.Calls.emplace_back(CallSite{Id, Here, CallSite::Virtual});
        SymbolId Receiver = File.is(I - 1, tok::period) && isName(File, I - 2)
                                ? idsOf(Site, File, I - 2).front()
                                : 0;
        Call.Arguments.reserve(ThisRoot + 1);
        for (uint8_t Root = 0; Root <= ThisRoot; ++Root)
          Call.Arguments.push_back(
              {{Root == ThisRoot ? Receiver : 0, SharedRoot}, Root});
      }
    }
  }

  ArrayRef<FileText> Files;
  const MacroTable &Macros;
  Facts Out;
  llvm::StringMap<unsigned> Indices;
  LocalNames Locals;
  llvm::DenseSet<uint64_t> Seen, Named;
  llvm::DenseSet<const Call *> SeenSites;
  llvm::DenseMap<const Source *, bool> DebugIncludes;
  std::optional<llvm::StringMap<std::vector<Use>>> MacroUses;
};

} // namespace

llvm::StringSet<> macrosAroundSites(const MacroTable &Macros,
                                    ArrayRef<const MacroSet *> Strippable) {
  llvm::StringSet<> Names = Macros.reaching([&](StringRef Word) {
    return llvm::any_of(
        Strippable, [&](const MacroSet *Set) { return Set->contains(Word); });
  }),
                    Others;
  for (StringRef Name : Macros.wrappers().keys())
    Names.insert(Name);
  for (StringRef Name : Names.keys())
    if (!llvm::all_of(Strippable,
                      [&](const MacroSet *Set) { return Set->contains(Name); }))
      Others.insert(Name);
  return Others;
}

Facts guessSites(ArrayRef<FileText> Files, const MacroTable &Macros,
                 std::vector<Facts> &Parsed) {
  return Guesser(Files, Macros).run(Parsed);
}

} // namespace assert_tidy
