#include "cli/Conventions.h"
#include "cli/Usage.h"
#include "report/Report.h"
#include "scan/IncludeLines.h"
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
      Range Argument = File.withoutParens({D.Body.Begin + 1, D.Body.End});
      return Strippable.contains(File.spelling(D.Body.Begin)) &&
             (D.Body.size() == 1 ||
              (Argument.size() == 1 && D.isParameter(Argument.Begin)));
    });
  }

  bool isAlwaysOn(const Definition &D) const {
    return !D.Parameters.empty() && !Code.inDebugArm(D) &&
           Code.runsArguments(D) && D.File->isConditional(D.Name) &&
           isGuardedBy(*D.File, D.Name, "__CUDA_ARCH__") &&
           llvm::none_of(D.Body.indices(), [&](unsigned I) {
             return Strippable.contains(D.File->spelling(I));
           });
  }

  /// The project's own `assert` is the one in every file that has any.
  static bool replacesAssert(const Definition &D, const ProjectFiles &Files) {
    return !D.File->isConditional(D.Name) &&
           llvm::none_of(Files.targets(), [&](const LoadedFile *File) {
             return &File->Tokens != D.File &&
                    llvm::any_of(includesOf(File->Tokens),
                                 std::mem_fn(&Include::declaresAssert));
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

  /// The always-on check of which debug builds alone make it an alias, or "".
  StringRef aliasInDebug(StringRef Name) const {
    ArrayRef<Definition> All = Code.definitions(Name);
    if (!soundsLikeCheck(Name) || llvm::all_of(All, [&](const Definition &D) {
          return D.Parameters.empty() || Code.inDebugArm(D);
        }))
      return "";
    for (const Definition &D : All)
      if (StringRef Other = D.File->bytes(D.Body);
          Code.inDebugArm(D) && D.Parameters.empty() &&
          soundsLikeCheck(Other) && !Code.definitions(Other).empty() &&
          !Code.vanishes(Other, Strippable))
        return Other;
    return "";
  }

  /// Its whole body is a test, handed to a macro that some #if empties.
  bool isInsideOption(const Definition &D) const {
    const Source &File = *D.File;
    ArrayRef<Definition> Outer = Code.definitions(File.spelling(D.Body.Begin));
    return Outer.size() > 1 && File.is(D.Body.Begin + 1, tok::l_paren) &&
           File.skip(D.Body.Begin + 1) == D.Body.End &&
           File.mentions(D.Body, "if") &&
           llvm::any_of(Outer, [&](const Definition &Other) {
             return !Other.Parameters.empty() && !Code.runsArguments(Other);
           });
  }

  bool hasParameters(StringRef Name, size_t Count) const {
    ArrayRef<Definition> All = Code.definitions(Name);
    return !All.empty() && llvm::all_of(All, [&](const Definition &D) {
      size_t Named = D.File->split(D.Parameters, tok::comma).size();
      if (D.Parameters.empty() && D.File->bytes(D.Body) == "assert")
        return Count == 1;

      // An arm that drops its arguments may take any.
      if (All.size() > 1 && D.File->bytes(D.Parameters) == "..." &&
          !Code.runsArguments(D))
        return true;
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

/// Returns the always-on checks that take one condition.
std::vector<StringRef> readMacros(const ProjectFiles &Files,
                                  const MacroReader &Read,
                                  const MacroSet &Strippable, Conventions &P) {
  const MacroTable &Code = Files.macros();
  std::vector<StringRef> Checks;
  for (const auto &[Name, Definitions] : Code.macros()) {
    const Definition &D = Definitions.front();
    bool IsGuard =
        Definitions.size() == 1 && D.Parameters.empty() && D.Body.empty();
    if (IsGuard || !Files.find(D.File->Path)->IsTarget)
      continue;

    if (!Strippable.contains(Name) && Read.isAlias(Name) &&
        !Code.dropsArguments(Name)) {
      // Where another arm is always on, only the assert in the definition is at
      // fault.
      if (llvm::none_of(Definitions, [&](const Definition &Other) {
            return Read.isAlwaysOn(Other);
          }))
        P.Wrappers.insert(Name.str() + (D.Parameters.size() > 1 ? "=?" : ""));
      continue;
    }
    if (StringRef Twin =
            Strippable.contains(Name) ? "" : Read.aliasInDebug(Name);
        !Twin.empty()) {
      P.Wrappers.insert((Name + "=" + Twin).str());
      continue;
    }
    bool IsPlain = Read.hasParameters(Name, 1) &&
                   (Read.takesCondition(Name) || Read.isAlias(Name));
    // Whatever it is called and whatever switches it, it tests a condition in
    // one arm and drops it in another.
    bool IsSwitched =
        IsPlain && Read.takesCondition(Name) &&
        (soundsLikeCheck(Name) || Read.stops(Name)) &&
        !Code.reaches(Name,
                      [](StringRef Word) { return Word == "diagnose_if"; }) &&
        llvm::any_of(Definitions, [&](const Definition &Other) {
          return !Other.Parameters.empty() && !Code.runsArguments(Other);
        });
    if (!IsSwitched && !Read.isAlias(Name) &&
        (D.Parameters.empty() || !soundsLikeCheck(Name)))
      continue;
    bool IsOptional =
        Name.contains_insensitive("assert") && Read.isInsideOption(D);
    StringRef Self = Name;
    bool LeansOnStrippable = Code.reaches(Name, [&](StringRef Word) {
      return Word != Self && Strippable.contains(Word);
    });
    if (Strippable.contains(Name)) {
      if (Read.staysOn(Name) &&
          (Name != "assert" || Read.replacesAssert(D, Files)))
        P.AlwaysOn.insert(Name.str());
    } else if (Code.dropsArguments(Name) || IsSwitched) {
      std::string Twin = Read.twinOf(Name);
      if (LeansOnStrippable || Read.stops(Name) || IsSwitched || IsOptional)
        P.Wrappers.insert(Name.str() + (!Twin.empty() ? "=" + Twin
                                        : IsPlain     ? ""
                                                      : "=?"));
    } else if (IsOptional) {
      P.Wrappers.insert(Name.str() + "=?");
    } else if (IsPlain && isIncluded(kindOf(D.File->Path)) &&
               Read.stops(Name) && !Code.vanishes(Name, Strippable)) {
      Checks.push_back(Name);
    }
  }
  return Checks;
}

void chooseHouseMacros(const ProjectFiles &Files, const Project &Home,
                       const MacroReader &Read, const MacroSet &Strippable,
                       const llvm::StringMap<size_t> &Uses,
                       ArrayRef<StringRef> Checks, Conventions &P) {
  const MacroTable &Code = Files.macros();
  // One that few files use is not the house style.
  size_t Popular = Files.targets().size() / 100;
  for (StringRef Name : Checks)
    if (HouseMacro &Best = Read.throws(Name) ? P.Throwing : P.Aborting;
        (Best.Name.empty() ||
         std::pair(Uses.lookup(Name), StringRef(Best.Name)) >
             std::pair(Uses.lookup(Best.Name), Name)) &&
        Uses.lookup(Name) >= Popular)
      Best = {Name.str(), "",
              Home.relative(Code.definitions(Name)[0].File->Path).str()};
  for (HouseMacro *House : {&P.Throwing, &P.Aborting})
    for (StringRef Suffix : {"", "_MSG", "_MESSAGE"})
      if (std::string Name = House->Name + Suffix.str();
          Read.hasParameters(Name, 2) && !Code.vanishes(Name, Strippable))
        House->WithMessage = Name;
}

bool isBoundByCython(const Project &Home) {
  constexpr size_t MaxDepth = 3;
  bool Binds = false;
  Home.walk([&](StringRef Path, bool) {
    Binds |= (Path.ends_with(".pxd") || Path.ends_with(".pyx")) &&
             StringRef(Home.read(Path)).contains("except +");
    return !Binds && Home.relative(Path).count('/') < MaxDepth;
  });
  return Binds;
}

/// The build file that turns exceptions off, outside a comment, or "".
StringRef fileWithoutExceptions(const Project &Home) {
  for (StringRef Name : {"CMakeLists.txt", "Makefile", "meson.build",
                         "BUILD.bazel", "configure.ac"}) {
    std::string Text = Home.read(joinPath(Home.root(), Name));
    if (llvm::any_of(llvm::split(Text, '\n'), [](StringRef Line) {
          return Line.split('#').first.contains("-fno-exceptions");
        }))
      return Name;
  }
  return "";
}

/// What hands the library's exceptions to Python, or "".
StringRef bindingOf(const ProjectFiles &Files, const Project &Home) {
  for (const LoadedFile *File : Files.targets())
    for (const Include &I : includesOf(File->Tokens))
      if (StringRef Top = I.name().split('/').first;
          isOneOf(Top, {"pybind11", "nanobind", "torch", "ATen"}))
        return Top;
  return isBoundByCython(Home) ? "Cython" : "";
}

void readExceptions(const ProjectFiles &Files, const Project &Home,
                    size_t Throwing, Conventions &P) {
  // A library with a stray throw or two is not written to survive one.
  constexpr size_t FilesPerThrow = 20;
  P.UsesExceptions =
      Throwing && Files.targets().size() < (Throwing + 1) * FilesPerThrow;
  P.ExceptionsEvidence =
      (Twine(Throwing) + " of " +
       counted(Files.targets().size(), "library file") + " throw")
          .str();
  if (P.UsesExceptions)
    return;
  if (StringRef Flagged = fileWithoutExceptions(Home); !Flagged.empty())
    P.ExceptionsEvidence = (Flagged + " has -fno-exceptions").str();
  else if (StringRef Binding = bindingOf(Files, Home); !Binding.empty())
    std::tie(P.UsesExceptions, P.ExceptionsEvidence) =
        std::pair(true, (Binding + " hands exceptions to Python").str());
}

} // namespace

Conventions conventionsOf(const ProjectFiles &Files, const Project &Home) {
  Conventions P;
  readScope(Files, Home, P);
  const MacroSet BuiltIn,
      &Strippable = Files.targets().empty()
                        ? BuiltIn
                        : Files.targets().front()->config().Macros;
  MacroReader Read(Files.macros(), Strippable);
  std::vector<StringRef> Checks = readMacros(Files, Read, Strippable, P);
  Usage Counts = usageOf(Files, Checks, P.Wrappers);
  P.WithSites = std::move(Counts.WithSites);
  chooseHouseMacros(Files, Home, Read, Strippable, Counts.OfCheck, Checks, P);
  readExceptions(Files, Home, Counts.Throwing, P);
  return P;
}

} // namespace assert_tidy
