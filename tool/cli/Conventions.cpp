#include "cli/Conventions.h"
#include "report/Report.h"
#include "workspace/Files.h"

namespace assert_tidy {
namespace {

bool soundsLikeCheck(StringRef Name) {
  return llvm::any_of(
      ArrayRef<StringRef>{"assert", "check", "verify", "require", "ensure",
                          "enforce", "expect", "invariant", "throw"},
      [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

class MacroReader {
public:
  explicit MacroReader(const MacroTable &Code) : Code(Code) {}

  bool throws(StringRef Name) const {
    return Code.reaches(Name, [](StringRef Word) { return Word == "throw"; });
  }

  bool stops(StringRef Name) const {
    return throws(Name) || Code.reaches(Name, [](StringRef Word) {
      return Word.ends_with_insensitive("abort") ||
             isOneOf(Word, {"terminate", "__builtin_trap", "exit", "_Exit",
                            "__assert_fail"});
    });
  }

  /// Whether it fails when its first argument is false, as assert does.
  bool takesCondition(StringRef Name, int Depth = 0) const {
    constexpr int MaxDepth = 4;
    if (Code.strippable().contains(Name) && Depth)
      return Code.strippable().describe(Name).Takes == Macro::Condition;
    return Depth < MaxDepth &&
           llvm::any_of(
               Code.definitions(Name),
               [&](const Definition &D) {
                 const Source &File = *D.File;
                 StringRef First = File.is(D.Parameters.Begin, tok::ellipsis)
                                       ? "__VA_ARGS__"
                                       : File.spelling(D.Parameters.Begin);
                 return !D.Parameters.empty() &&
                        llvm::any_of(D.Body.indices(), [&](unsigned I) {
                          return File.spelling(I) == First &&
                                 isTested(File, I, Depth);
                        });
               });
  }

  /// `#define X assert`, or `#define X(c) assert(c)`.
  bool isAlias(StringRef Name) const {
    return llvm::any_of(Code.definitions(Name), [&](const Definition &D) {
      const Source &File = *D.File;
      return Code.strippable().contains(File.spelling(D.Body.Begin)) &&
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
          !Code.vanishes(Twin))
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

private:
  bool isTested(const Source &File, unsigned I, int Depth) const {
    Range Use = {I, I + 1};
    while (File.is(Use.Begin - 1, tok::l_paren) &&
           File.is(Use.End, tok::r_paren) && !File.isWord(Use.Begin - 2))
      Use = {Use.Begin - 1, Use.End + 1};
    if (File.is(Use.Begin - 1, tok::exclaim))
      return !File.is(Use.Begin - 2, tok::exclaim);
    return File.is(Use.End, tok::pipepipe, tok::question) ||
           (File.is(Use.Begin - 1, tok::l_paren) &&
            File.is(Use.End, tok::r_paren, tok::comma, tok::ampamp) &&
            takesCondition(File.spelling(Use.Begin - 2), Depth + 1));
  }

  const MacroTable &Code;
};

void readScope(const ProjectFiles &Files, const Project &Home, Conventions &P) {
  for (const LoadedFile *File : Files.files()) {
    auto [Top, Rest] = Home.relative(File->Found.Path).split('/');
    (File->Target ? P.LibraryDirs : P.ExemptDirs)
        .insert(Rest.empty() ? "." : Top.str());
  }
  for (const std::string &Dir : P.LibraryDirs)
    P.ExemptDirs.erase(Dir);
}

void readMacros(const ProjectFiles &Files, const Project &Home,
                Conventions &P) {
  const MacroTable &Code = Files.macros();
  MacroReader Read(Code);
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
    if (!Files.find(D.File->Path)->Target)
      continue;
    if (!Code.strippable().contains(Name) && Read.isAlias(Name) &&
        !Code.dropsArguments(Name)) {
      P.Wrappers.insert(Name.str() + (D.Parameters.size() > 1 ? "=?" : ""));
      continue;
    }
    if (D.Parameters.empty() || !soundsLikeCheck(Name))
      continue;
    bool IsPlain = Read.hasParameters(Name, 1) && Read.takesCondition(Name);
    StringRef Self = Name;
    bool LeansOnStrippable = Code.reaches(Name, [&](StringRef Word) {
      return Word != Self && Code.strippable().contains(Word);
    });
    if (Code.strippable().contains(Name)) {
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
               Read.stops(Name) && !Code.vanishes(Name)) {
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
          Read.hasParameters(Name, 2) && !Code.vanishes(Name))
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
