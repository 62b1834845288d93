#include "database/Forms.h"
#include "database/Inference.h"
#include "workspace/Files.h"
#include "workspace/TidyConfig.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

namespace path = llvm::sys::path;

static bool definesNdebug(const Unit &U) {
  return llvm::any_of(valuesOf(U.Flags, "-D"), [](StringRef Macro) {
    return Macro.split('=').first == "NDEBUG";
  });
}

FormMaker::FormMaker(const ProjectFiles &Files) : Files(Files) {
  llvm::StringSet<> Seen;
  for (const LoadedFile *File : Files.files())
    for (const Call &C : File->Calls) {
      if (!Seen.insert(C.At.Name).second)
        continue;
      if (!C.Kind.Switch.empty())
        Switches.insert(C.Kind.Switch);
      // What the #if around an empty definition tests is what turns the macro
      // on.
      for (const Definition &D : Files.macros().definitions(C.At.Name))
        for (unsigned A = (*D.File)[D.Name].Arm;
             A && !Files.macros().runsArguments(D) &&
             D.File->isConditional(D.Name);) {
          const Arm &Around = D.File->arms()[A];
          if (D.File->spelling(Around.Directive.Begin) == "ifdef" &&
              A == (*D.File)[D.Name].Arm)
            OffSwitches.insert(
                D.File->spelling(Around.Directive.Begin + 1).str());
          for (unsigned I : Around.Directive.indices())
            (isOneOf(D.File->spelling(I), {"DEBUG", "_DEBUG"}) ? Switches
                                                               : Options)
                .insert(D.File->spelling(I).str());
          A = Around.Previous ? Around.Previous : Around.Outer;
        }
    }
  // An option that CMake's Debug configuration sets is no opt-in.
  std::string Lists =
      Files.files().empty()
          ? ""
          : Files.files().front()->home().read(joinPath(
                Files.files().front()->home().root(), "CMakeLists.txt"));
  for (const std::string &Option : Options)
    if (StringRef(Lists).contains("$<$<CONFIG:Debug>:" + Option + ">"))
      Switches.insert(Option);
}

/// Whether a build file above `File` names the macro on a line about debugging,
/// or in a block that such a line opens.
bool FormMaker::isForDebugging(StringRef Macro, StringRef File) {
  for (StringRef Folder = path::parent_path(File); !Folder.empty();
       Folder = path::parent_path(Folder)) {
    auto [Entry, IsNew] = DebugWords.try_emplace(Folder);
    for (StringRef Name :
         IsNew ? ArrayRef<StringRef>{"CMakeLists.txt", "Makefile",
                                     "meson.build", "configure.ac"}
                     .vec()
               : std::vector<StringRef>()) {
      std::string Text =
          llvm::expectedToStdOptional(readFile(joinPath(Folder, Name)))
              .value_or("");
      bool InBlock = false;
      for (StringRef Line : llvm::split(Text, '\n')) {
        Line = Line.split('#').first.trim();
        bool IsAbout = Line.contains_insensitive("debug") ||
                       Line.contains_insensitive("release");
        InBlock = Line.starts_with_insensitive("if")
                      ? IsAbout
                      : InBlock && !Line.starts_with_insensitive("endif");
        SmallVector<StringRef> Words;
        llvm::SplitString(IsAbout || InBlock ? Line : "", Words,
                          " \t\"'()<>[]:;,=");
        for (StringRef Word : Words)
          Entry->second.insert(Word.drop_front(Word.starts_with("-D") ? 2 : 0));
      }
    }
    if (Entry->second.contains(Macro))
      return true;
  }
  return false;
}

Unit FormMaker::releaseOf(Unit U) {
  if (definesNdebug(U))
    return U;
  std::vector<std::string> Flags = {"-DNDEBUG"};
  for (StringRef Macro : valuesOf(U.Flags, "-D")) {
    Macro = Macro.split('=').first;
    if (Switches.count(Macro.str()) || Options.count(Macro.str()) ||
        isDebugSwitch(Macro) || isForDebugging(Macro, U.File))
      Flags.push_back("-U" + Macro.str());
  }
  if (llvm::any_of(valuesOf(U.Flags, "-D"),
                   [](StringRef Macro) { return Macro.starts_with("QT_"); }))
    Flags.emplace_back("-DQT_NO_DEBUG");
  U.append(Flags);
  return U;
}

Unit FormMaker::debugOf(Unit U) {
  if (!definesNdebug(U) && Switches.empty())
    return U;
  U.append({"-UNDEBUG", "-UQT_NO_DEBUG"});
  for (const std::string &Switch : Switches)
    if (llvm::none_of(valuesOf(U.Flags, "-D"), [&](StringRef Macro) {
          return Macro.split('=').first == Switch;
        }))
      U.append({"-D" + Switch});
  for (const std::string &Switch : OffSwitches)
    if (Switch != "NDEBUG" &&
        llvm::is_contained(valuesOf(U.Flags, "-D"), Switch) &&
        isForDebugging(Switch, U.File))
      U.append({"-U" + Switch});
  // Debug code often needs what a release build saves.
  llvm::erase(U.Flags, "-fno-rtti");
  return U;
}

/// The C library's headers differ by the level of optimisation, which is not
/// what makes code debug-only.
static void copyOptimisation(const Unit &From, Unit &To) {
  auto Optimises = [](StringRef Flag) {
    return Flag.starts_with("-O") || Flag.contains("_FORTIFY_SOURCE");
  };
  llvm::erase_if(To.Flags, Optimises);
  llvm::copy_if(From.Flags, std::back_inserter(To.Flags), Optimises);
}

Error FormMaker::addExtraArgs(Unit &U) {
  StringRef Folder = path::parent_path(U.File);
  auto [Entry, IsNew] = ExtraArgs.try_emplace(Folder);
  if (IsNew) {
    Expected<TidyConfig> Config = TidyConfig::forFolder(Folder);
    // That of a dependency is not this run's concern.
    if (!Config && Files.find(U.File))
      return Config.takeError();
    if (std::optional<TidyConfig> Read =
            llvm::expectedToStdOptional(std::move(Config)))
      Entry->second = {Read->ExtraArgsBefore, Read->ExtraArgs};
  }
  U.Flags.insert(U.Flags.begin() + 1, Entry->second.first.begin(),
                 Entry->second.first.end());
  llvm::append_range(U.Flags, Entry->second.second);
  return Error::success();
}

Expected<std::vector<UnitForms>> FormMaker::pair(ArrayRef<Unit> Main,
                                                 ArrayRef<Unit> Debug) {
  std::map<StringRef, std::vector<const Unit *>> Given;
  for (const Unit &U : Debug)
    Given[U.File].push_back(&U);
  llvm::StringMap<size_t> Taken;
  std::vector<UnitForms> Result;
  for (const Unit &U : Main) {
    // A file that is built twice is paired in the order of the databases.
    auto Found = Given.find(U.File);
    size_t Index = Taken[U.File]++;
    const Unit *Partner =
        Found == Given.end()
            ? nullptr
            : Found->second[std::min(Index, Found->second.size() - 1)];
    Result.push_back({Partner ? *Partner : U, U, Partner != nullptr});
  }
  for (const Unit &U : Debug)
    if (!Taken.contains(U.File))
      Result.push_back({U, std::nullopt, true});
  for (UnitForms &Forms : Result) {
    if (Error E = addExtraArgs(Forms.Debug))
      return E;
    if (!Forms.DebugIsGiven)
      Forms.Debug = debugOf(std::move(Forms.Debug));
    if (!Forms.Release)
      continue;
    if (Error E = addExtraArgs(*Forms.Release))
      return E;
    Forms.Release = releaseOf(std::move(*Forms.Release));
    copyOptimisation(*Forms.Release, Forms.Debug);
  }
  return Result;
}

Expected<std::vector<UnitForms>>
FormMaker::pairInferred(ArrayRef<const LoadedFile *> Wanted,
                        ArrayRef<Unit> Main, ArrayRef<Unit> Debug) {
  Expected<std::vector<UnitForms>> Result = pair(
      inferUnits(Wanted, Main, Files),
      Debug.empty() ? std::vector<Unit>() : inferUnits(Wanted, Debug, Files));
  if (Result)
    for (UnitForms &Forms : *Result)
      Forms.IsInferred = true;
  return Result;
}

} // namespace assert_tidy
