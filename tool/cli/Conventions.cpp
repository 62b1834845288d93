#include "cli/Conventions.h"
#include "report/Report.h"
#include "tokens/CheckMacros.h"
#include "workspace/Files.h"

namespace assert_tidy {
namespace {

bool soundsLikeCheck(StringRef Name) {
  return llvm::any_of(
      ArrayRef<StringRef>{"assert", "check", "verify", "require", "ensure",
                          "enforce", "expect", "invariant", "throw"},
      [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

class MacroReader : public CheckMacros {
public:
  using CheckMacros::CheckMacros;

  /// `#define X assert`, or `#define X(c) assert(c)`.
  bool isAlias(StringRef Name) const {
    return llvm::any_of(Code.definitions(Name), [&](const Definition &D) {
      const Source &File = *D.File;
      return Strippable.contains(File.spelling(D.Body.Begin)) &&
             (D.Body.size() == 1 ||
              (D.Body.size() == 4 && D.isParameter(D.Body.Begin + 2)));
    });
  }

  /// The macro that is named like a debug-only one and stays on, or "".
  std::string twinOf(StringRef Name) const {
    for (auto [Debug, Always] :
         {std::pair<StringRef, StringRef>{"DCHECK", "CHECK"},
          {"DASSERT", "ASSERT"},
          {"_DEBUG_ONLY", ""},
          {"DEBUG_", ""},
          {"_DEBUG", ""},
          {"DBG_", ""}}) {
      auto [Before, After] = Name.split(Debug);
      std::string Twin = (Before + Always + After).str();
      if (Name.contains(Debug) && !Code.definitions(Twin).empty() &&
          !Code.vanishes(Twin, Strippable))
        return Twin;
    }
    return "";
  }

  bool hasParameters(StringRef Name, size_t Count) const {
    ArrayRef<Definition> All = Code.definitions(Name);
    return !All.empty() && llvm::all_of(All, [&](const Definition &D) {
      size_t Named = D.File->split(D.Parameters, tok::comma).size();
      return !D.Parameters.empty() &&
             (D.File->is(D.Parameters.End - 1, tok::ellipsis) ? Named == 2
                                                              : Named == Count);
    });
  }
};

void readScope(const ProjectFiles &Files, const Project &Home, Conventions &P) {
  for (const LoadedFile *File : Files.files()) {
    auto [Top, Rest] = Home.relative(File->path()).split('/');
    (File->IsTarget ? P.LibraryDirs : P.ExemptDirs)
        .insert(Rest.empty() ? "." : Top.str());
  }
  for (const std::string &Dir : P.LibraryDirs)
    P.ExemptDirs.erase(Dir);
}

void readMacros(const ProjectFiles &Files, const Project &Home,
                Conventions &P) {
  const MacroTable &Code = Files.macros();
  if (Files.targets().empty())
    return;
  const MacroSet &Strippable = Files.targets().front()->config().Macros;
  MacroReader Read(Code, Strippable);
  // How many files use each macro. One that few do is not the house style.
  llvm::StringMap<size_t> Uses;
  for (const LoadedFile *File : Files.targets()) {
    llvm::StringSet<> Seen;
    for (unsigned I : File->Tokens.code().indices())
      if (StringRef Word = File->Tokens.spelling(I);
          File->Tokens.is(I + 1, tok::l_paren) &&
          !Code.definitions(Word).empty())
        Uses[Word] += Seen.insert(Word).second;
  }
  size_t Popular = Files.targets().size() / 100;

  for (const auto &[Name, Definitions] : Code.macros()) {
    const Definition &D = Definitions.front();
    if (!Files.find(D.File->Path)->IsTarget)
      continue;
    if (!Strippable.contains(Name) && Read.isAlias(Name) &&
        !Code.dropsArguments(Name)) {
      P.Wrappers.insert(Name.str() + (D.Parameters.size() > 1 ? "=?" : ""));
      continue;
    }
    if (D.Parameters.empty() || !soundsLikeCheck(Name))
      continue;
    bool IsPlain = Read.hasParameters(Name, 1) && Read.takesCondition(Name);
    StringRef Self = Name;
    bool LeansOnStrippable = Code.reaches(Name, [&](StringRef Word) {
      return Word != Self && Strippable.contains(Word);
    });
    if (Strippable.contains(Name)) {
      if (!Code.dropsArguments(Name) && !LeansOnStrippable &&
          Read.stops(Name) && Definitions.size() == 1)
        P.AlwaysOn.insert(Name.str());
    } else if (Code.dropsArguments(Name)) {
      std::string Twin = Read.twinOf(Name);
      if (LeansOnStrippable || Read.stops(Name))
        P.Wrappers.insert(Name.str() + (!Twin.empty() ? "=" + Twin
                                        : IsPlain     ? ""
                                                      : "=?"));
    } else if (IsPlain && isIncluded(kindOf(D.File->Path)) &&
               Read.stops(Name) && !Code.vanishes(Name, Strippable)) {
      HouseMacro &Best = Read.throws(Name) ? P.Throwing : P.Aborting;
      if ((Best.Name.empty() ||
           std::pair(Uses.lookup(Name), StringRef(Best.Name)) >
               std::pair(Uses.lookup(Best.Name), Self)) &&
          Uses.lookup(Name) >= Popular)
        Best = {Name.str(), "", Home.relative(D.File->Path).str()};
    }
  }
  for (HouseMacro *House : {&P.Throwing, &P.Aborting})
    for (StringRef Suffix : {"", "_MSG", "_MESSAGE"})
      if (std::string Name = House->Name + Suffix.str();
          Read.hasParameters(Name, 2) && !Code.vanishes(Name, Strippable))
        House->WithMessage = Name;
}

void readExceptions(const ProjectFiles &Files, const Project &Home,
                    Conventions &P) {
  for (StringRef Name : {"CMakeLists.txt", "Makefile", "meson.build",
                         "BUILD.bazel", "configure.ac"})
    if (StringRef(
            llvm::expectedToStdOptional(readFile(joinPath(Home.root(), Name)))
                .value_or(""))
            .contains("-fno-exceptions")) {
      P.UsesExceptions = false;
      P.ExceptionsEvidence = (Name + " has -fno-exceptions").str();
      return;
    }
  size_t Throwing =
      llvm::count_if(Files.targets(), [&](const LoadedFile *File) {
        const Source &Tokens = File->Tokens;
        return Tokens.mentions(Tokens.code(), "throw") ||
               (!P.Throwing.Name.empty() &&
                Tokens.mentions(Tokens.code(), P.Throwing.Name));
      });
  // A large library with a stray throw or two is not written to survive one.
  // A small one may simply have had no cause to throw yet.
  constexpr size_t FilesPerThrow = 20;
  P.UsesExceptions = Files.targets().size() < (Throwing + 1) * FilesPerThrow;
  P.ExceptionsEvidence =
      (Twine(Throwing) + " of " +
       counted(Files.targets().size(), "library file") + " throw")
          .str();
}

} // namespace

Conventions conventionsOf(const ProjectFiles &Files, const Project &Home) {
  Conventions P;
  readScope(Files, Home, P);
  readMacros(Files, Home, P);
  readExceptions(Files, Home, P);
  return P;
}

} // namespace assert_tidy
