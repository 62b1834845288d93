#include "fix/Modules.h"
#include "database/Process.h"
#include "fix/Clang.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendActions.h"

namespace assert_tidy {
namespace {

struct Declarations {
  /// The name by which others import the unit, if they can.
  std::string Provides;
  std::vector<std::string> Imports;
};

Declarations declarationsOf(const LoadedFile *Loaded) {
  Declarations Result;
  if (!Loaded)
    return Result;
  const Source &File = Loaded->Tokens;
  std::string Module;
  // They all stand before anything else but directives.
  for (unsigned I = 1, End = 0;; I = End + 1) {
    bool IsExported = File.spelling(I) == "export";
    StringRef Keyword = File.spelling(I + IsExported);
    if (!isOneOf(Keyword, {"module", "import"}))
      return Result;
    std::string Name;
    for (End = I + IsExported + 1; !File.is(End, tok::semi, tok::eof); ++End)
      Name += File.spelling(End);
    if (Name.empty() || Name == ":private")
      continue;
    if (Keyword == "import") {
      Result.Imports.push_back(Name[0] == ':' ? Module + Name : Name);
      continue;
    }
    Module = StringRef(Name).split(':').first;
    if (IsExported || Module != Name)
      Result.Provides = Name;
    else
      Result.Imports.push_back(Name);
  }
}

} // namespace

void Modules::provide(std::vector<UnitForms> &Units) {
  for (const UnitForms &Forms : Units)
    if (std::string Name = declarationsOf(Files.find(Forms.file())).Provides;
        !Name.empty())
      Interfaces.try_emplace(Name, Interface{Forms});
  if (Interfaces.empty())
    return;
  for (UnitForms &Forms : Units) {
    addFlags(Forms.Debug, false);
    if (Forms.Release)
      addFlags(*Forms.Release, true);
  }
}

void Modules::addFlags(Unit &Command, bool IsRelease) {
  Declarations Own = declarationsOf(Files.find(Command.File));
  if (Own.Provides.empty() && Own.Imports.empty())
    return;
  // CMake writes its response files only while it builds.
  llvm::erase_if(Command.Flags, [&](StringRef Flag) {
    return Flag.starts_with("@") ||
           (Flag.consume_front("-fmodule-file=") &&
            Interfaces.count(Flag.split('=').first.str()));
  });
  if (!Own.Provides.empty())
    Command.Flags.emplace_back("-xc++-module");
  for (const std::string &Name : Own.Imports)
    llvm::append_range(Command.Flags, flagsFor(Name, IsRelease));
}

std::vector<std::string> Modules::flagsFor(const std::string &Name,
                                           bool IsRelease) {
  auto Found = Interfaces.find(Name);
  if (Found == Interfaces.end())
    return {};
  auto &[Forms, Flags] = Found->second;
  std::optional<std::vector<std::string>> &Result = Flags[IsRelease];
  if (Result)
    return *Result;
  // Set first, so that a cycle of imports ends.
  Result.emplace();
  Unit Command = IsRelease ? Forms.Release.value_or(Forms.Debug) : Forms.Debug;
  addFlags(Command, IsRelease);
  std::string Path =
      joinPath(scratchFolder(), Twine(hashOf(Name, IsRelease)) + ".pcm");
  std::vector<Complaint> Errors;
  auto Prepare = [&](clang::CompilerInvocation &CI) {
    CI.getFrontendOpts().OutputFile = Path;
    return std::make_unique<clang::GenerateModuleInterfaceAction>();
  };
  // If this fails, the importer's own parse says that the module is missing.
  if (scratchFolder().empty() ||
      !runClang(
          {Command, false, Disk.view(Command.Folder, false), Prepare, Errors}))
    return {};
  llvm::copy_if(Command.Flags, std::back_inserter(*Result), [](StringRef Flag) {
    return Flag.starts_with("-fmodule-file=");
  });
  Result->push_back("-fmodule-file=" + Name + "=" + Path);
  return *Result;
}

} // namespace assert_tidy
