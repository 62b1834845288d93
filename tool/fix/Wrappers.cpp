#include "fix/Wrappers.h"
#include "fix/Conversion.h"
#include "remedy/Review.h"
#include "scan/Suppressions.h"
#include "tokens/CheckMacros.h"
#include "workspace/Files.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace assert_tidy {
namespace {

/// With fewer, rewriting the uses is the smaller change.
constexpr size_t MinUses = 5;

/// Where the option ExtraMacros has the plain entry, or npos.
size_t entryOf(StringRef Name, StringRef Config) {
  size_t Option = Config.find("ExtraMacros");
  while (Option != StringRef::npos &&
         Config.slice(lineStart(Config, Option), Option).contains('#'))
    Option = Config.find("ExtraMacros", Option + 1);
  SmallVector<StringRef> Parts;
  return llvm::Regex(
             ("[ \t\n;,'\"](" + Name + ")[ \t]*([\r\n;,'\"}#]|$)").str())
                 .match(Config.substr(Option), &Parts)
             ? Parts[1].data() - Config.data()
             : StringRef::npos;
}

class Planner {
public:
  Planner(Conversion &C, const ProjectFiles &Files, StringRef Name)
      : C(C), Files(Files) {
    W.Name = Name;
  }

  void plan(llvm::function_ref<ReviewRequest(const LoadedFile &)> RequestFor) {
    if (!Files.macros().definitions(W.debugName()).empty() || !findHomes() ||
        !findUses() || !isWorthIt() || !findListings())
      return;
    bool IsDevice = llvm::any_of(Findings, std::mem_fn(&Finding::IsDevice));
    for (Wrapper::Home &Home : W.Homes) {
      std::optional<Fix> Check =
          checkForWrapper(*Home.File, RequestFor(*Home.File), IsDevice);
      if (!Check)
        return;
      Home.Check = std::move(*Check);
      bool HasOtherSites =
          llvm::any_of(Home.File->Calls, [&](const Call &Each) {
            return Each.At.Name != W.Name;
          });
      Home.Check.Above.ChecksAt =
          HasOtherSites ? std::nullopt : Home.Text.insideGuard();
    }
    commit();
  }

private:
  bool findHomes() {
    llvm::MapVector<const LoadedFile *, SmallVector<Definition>> ByFile;
    for (const Definition &D : Files.macros().definitions(W.Name))
      if (const LoadedFile *File = Files.find(D.File->Path); File->IsLibrary)
        ByFile[File].push_back(D);
    for (const auto &[File, All] : ByFile) {
      std::optional<Redefinition> Text =
          Redefinition::of(All, Files.macros(), File->config().Macros);
      if (!Text || !File->IsTarget)
        return false;
      W.Homes.push_back({File, std::move(*Text), {}});
    }
    return !W.Homes.empty();
  }

  /// A use that the baseline accepts must keep both its text and its meaning.
  bool findUses() {
    for (const LoadedFile *File : Files.files()) {
      const Source &Tokens = File->Tokens;
      if (!File->IsLibrary || !File->text().contains(W.Name))
        continue;
      Suppressions Comments(File->text(), StrippableName);
      for (unsigned I = 1; I < Tokens.size(); ++I) {
        if (Tokens.spelling(I) != W.Name)
          continue;
        if (Tokens.inDirective(I) && Tokens.spelling(I - 1) == "undef" &&
            File->IsTarget &&
            llvm::none_of(Files.macros().definitions(W.Name),
                          [&](const Definition &D) {
                            return D.File == &Tokens && D.Name > I;
                          }))
          W.Endings.push_back({File, Tokens[I].Offset});
        if (std::optional<Definition> D =
                definitionIn(Tokens, Tokens.directiveOf(I));
            Tokens.inDirective(I) && !(D && D->Body.contains(I)))
          continue;
        unsigned Offset = Tokens[I].Offset;
        const Call *Site = File->callAt(Offset);
        if (!File->IsTarget ||
            (Site && Site->IsSuppressed && !Comments.covers(Offset)))
          return false;
        Finding *F = C.find(File->path(), Offset);
        if (F && F->Against.Code.Name == reason::Dropped.Name &&
            W.Homes.front().Text.isOnAround(Tokens, I)) {
          Unaffected.push_back({File, Offset});
          continue;
        }
        W.Uses.push_back({File, Offset});
        if (F && F->Preferred)
          Findings.push_back(F);
      }
    }
    return true;
  }

  static Objection inDefinition(Objection Against) {
    return Against.Code.Name == reason::Overridable.Name ? Objection()
                                                         : std::move(Against);
  }

  bool isWorthIt() const {
    size_t On = llvm::count_if(Findings, [&](Finding *F) {
      Finding There = *F;
      There.Against = inDefinition(There.Against);
      return C.Wanted(There);
    });
    const Settings &Config = W.Homes.front().File->config();
    // Beside checks of the project's own that are always on, it is meant to be
    // the other kind.
    bool MayRewriteUses =
             !CheckMacros(Files.macros(), Config.Macros).isOverridable(W.Name),
         HasOwnChecks = llvm::any_of(
             Config.House, [](const HouseMacro &M) { return !M.Name.empty(); });
    size_t Stay = W.Uses.size() - On;
    return MayRewriteUses ? On >= std::max(MinUses, 2 * Stay) && !HasOwnChecks
                          : On && On >= Stay;
  }

  bool findListings() {
    std::set<StringRef> Folders;
    for (const Wrapper::Use &At : W.Uses)
      for (StringRef Folder = llvm::sys::path::parent_path(At.File->path());
           !Folder.empty() && isWithin(Folder, At.File->home().root());
           Folder = llvm::sys::path::parent_path(Folder))
        Folders.insert(Folder);
    for (StringRef Folder : Folders)
      if (std::string Path = joinPath(Folder, ".clang-tidy");
          entryOf(W.Name, W.Homes.front().File->home().read(Path)) !=
          StringRef::npos)
        W.Listings.push_back(std::move(Path));
    return !W.Listings.empty();
  }

  void commit() {
    for (Finding *F : Findings) {
      F->Against = inDefinition(F->Against);
      F->Preferred = {WrapperRemedy.str(),
                      "turn " + W.Name + " on",
                      {{F->Offset, F->Length, W.Name}}};
      F->Alternatives.clear();
    }
    for (const Wrapper::Use &At : Unaffected)
      llvm::erase_if(C.States[At.File->path()].Findings,
                     [&](const Finding &F) { return F.Offset == At.Offset; });
    auto Include = [&](const LoadedFile *File) {
      C.States.insert(
          {File->path(), {File, &Files.shippingOf(File->home()), {}}});
    };
    for (const Wrapper::Home &Home : W.Homes)
      Include(Home.File);
    for (const Wrapper::Use &At : llvm::concat<Wrapper::Use>(W.Uses, W.Endings))
      Include(At.File);
    C.Wrappers.push_back(std::move(W));
  }

  Conversion &C;
  const ProjectFiles &Files;
  Wrapper W;
  /// Those of its uses that have a fix, safe or not.
  std::vector<Finding *> Findings;
  /// The uses that are compiled only where it is on already.
  std::vector<Wrapper::Use> Unaffected;
};

} // namespace

std::string Wrapper::debugName() const {
  return Name + (isAllCaps(Name) ? "_DEBUG_ONLY" : "_debug_only");
}

Edit Wrapper::endDebugForm(const Use &Ending) const {
  StringRef Text = Ending.File->text();
  return {Ending.Offset, unsigned(Name.size()),
          (Name + newlineOf(Text) +
           Text.slice(lineStart(Text, Ending.Offset), Ending.Offset) +
           debugName())
              .str()};
}

void Wrapper::unlist(bool HasDebugForm,
                     std::map<std::string, SupportFile> &Files) const {
  for (const std::string &Path : Listings) {
    SupportFile &File =
        Files
            .try_emplace(
                Path,
                SupportFile{
                    Path, Homes.front().File->home().read(Path), {}, false})
            .first->second;
    std::string Text = File.text();
    size_t Begin = entryOf(Name, Text), End = Begin + Name.size();
    if (Begin == StringRef::npos)
      continue;
    StringRef Before = StringRef(Text).take_front(Begin).rtrim(" \t"),
              After = StringRef(Text).substr(End).ltrim(" \t");
    if (HasDebugForm)
      Text.insert(Begin, debugName() + "=");
    else if (After.consume_front(";"))
      Text.erase(Begin, Text.size() - After.ltrim(" \t").size() - Begin);
    else if (Before.consume_back(";"))
      Text.erase(Before.size(), End - Before.size());
    else
      Text.replace(Begin, Name.size(), Before.ends_with(":") ? "''" : "");
    File.Edits = {editBetween(*File.Old, Text)};
  }
}

void planWrappers(
    Conversion &C, const ProjectFiles &Files,
    llvm::function_ref<ReviewRequest(const LoadedFile &)> RequestFor) {
  std::set<StringRef> Names;
  for (const LoadedFile *File : Files.targets())
    for (const Call &Each : File->Calls)
      if (Each.Kind.IsExtra && Each.Kind.Twin.empty() &&
          Each.Kind.Takes == Macro::Condition)
        Names.insert(Each.At.Name);
  for (StringRef Name : Names)
    Planner(C, Files, Name).plan(RequestFor);
}

} // namespace assert_tidy
