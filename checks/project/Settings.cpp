#include "project/Settings.h"
#include "project/Misspellings.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"
#include <fnmatch.h>

namespace assert_tidy {

SmallVector<StringRef> splitList(StringRef List) {
  SmallVector<StringRef> Items;
  llvm::SplitString(List, Items, ";,\n");
  for (StringRef &Item : Items)
    Item = Item.trim();
  llvm::erase(Items, "");
  return Items;
}

namespace {

std::string fullName(const Twine &Option) {
  return (StrippableName + "." + Option).str();
}

std::string launchOption() {
  return (UncheckedLaunchName + ".CheckMacros").str();
}

/// Reads options by their short names and keeps the first complaint.
struct Reader {
  StringRef text(const Twine &Option) {
    return StringRef(Values[fullName(Option)]).trim();
  }

  void complain(const Twine &Option, const Twine &Cause) {
    if (Complaint.empty())
      Complaint = ("option " + quote(fullName(Option)) + ": " + Cause).str();
  }

  bool flag(StringRef Option) {
    std::optional<bool> Value = llvm::yaml::parseBool(text(Option));
    if (!Value && !isOneOf(text(Option), {"0", "1"}))
      complain(Option, quote(text(Option)) + " is not true or false");
    return Value.value_or(text(Option) == "1");
  }

  std::string path(StringRef Option, StringRef Value) {
    llvm::SmallString<128> Path = Value;
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (Path.starts_with("/") || Path.starts_with(".."))
      complain(Option, quote(Value) + " is not a path inside the project");
    return std::string(Path);
  }

  std::vector<PathPattern> patterns(StringRef Option) {
    SmallVector<StringRef> Items = splitList(text(Option));
    return std::vector<PathPattern>(Items.begin(), Items.end());
  }

  std::string macro(const Twine &Option, const MacroSet &Strippable) {
    StringRef Name = text(Option);
    if (!Name.empty() && !isIdentifier(Name))
      complain(Option, quote(Name) + " is not the name of a macro");
    else if (Strippable.contains(Name))
      complain(Option, quote(Name) + " itself vanishes under NDEBUG");
    return Name.str();
  }

  llvm::StringMap<std::string> Values = Settings::defaults();
  std::string Complaint;
};

} // namespace

llvm::StringMap<std::string> Settings::defaults() {
  llvm::StringMap<std::string> Result;
  for (StringRef Option :
       {"LibraryDirs", "Exempt", "NotExempt", "PublicHeaders", "ExtraMacros",
        "IgnoredMacros", "Runtime", "MacroHeader", "ErrorReturns"})
    Result[fullName(Option)] = "";
  for (StringRef Row : RowNames)
    for (StringRef Part : {"Macro", "MessageMacro", "Header"})
      Result[fullName(Row + Part)] = "";
  Result[fullName("Exceptions")] = "true";
  Result[fullName("RequireReason")] = "false";
  Result[fullName("Baseline")] = ".assert-tidy-baseline";
  Result[launchOption()] = "";
  return Result;
}

Expected<Settings>
Settings::parse(const llvm::StringMap<std::string> &Options) {
  Reader In;
  for (const auto &[Name, Value] : Options) {
    if (!isMeantForUs(Name))
      continue;
    if (!In.Values.contains(Name))
      return failure(
          "unknown option " + quote(Name) + "; " +
          suggestion(Name, llvm::to_vector_of<std::string>(In.Values.keys())));
    In.Values[Name] = Value;
  }

  Settings S;
  for (const auto &[Name, Value] : In.Values)
    S.Fingerprint += hashOf(Name, Value);
  for (StringRef Dir : splitList(In.text("LibraryDirs")))
    S.LibraryDirs.push_back(In.path("LibraryDirs", Dir));
  S.Exempt = In.patterns("Exempt");
  S.NotExempt = In.patterns("NotExempt");
  S.PublicHeaders = In.patterns("PublicHeaders");
  for (StringRef Entry : splitList(In.text("ExtraMacros")))
    if (Error E = S.Macros.add(Entry))
      In.complain("ExtraMacros", toString(std::move(E)));
  for (StringRef Pattern : splitList(In.text("IgnoredMacros")))
    S.Macros.remove(Pattern);
  // A value may hold commas.
  for (StringRef Entry : llvm::split(In.text("ErrorReturns"), ';'))
    if (auto [Type, Value] = Entry.split('=');
        !Type.trim().empty() && !Value.trim().empty())
      S.ErrorReturns[Type.trim()] = Value.trim();
    else if (!Entry.trim().empty())
      In.complain("ErrorReturns", quote(Entry.trim()) + " is not TYPE=VALUE");
  S.Exceptions = In.flag("Exceptions");
  S.RequireReason = In.flag("RequireReason");
  S.Runtime = In.path("Runtime", In.text("Runtime"));
  S.BaselineFile = In.path("Baseline", In.text("Baseline"));
  for (auto [Row, House] : llvm::zip(RowNames, S.House)) {
    House.Name = In.macro(Row + "Macro", S.Macros);
    House.WithMessage = In.macro(Row + "MessageMacro", S.Macros);
    House.Header = In.text(Row + "Header");
    if (House.Header.empty())
      House.Header = In.text("MacroHeader");
  }
  for (StringRef Name : splitList(In.Values[launchOption()]))
    S.LaunchChecks.push_back(Name.str());
  if (!In.Complaint.empty())
    return failure(In.Complaint);
  return S;
}

bool matchesGlob(StringRef Glob, StringRef Check) {
  return Glob.contains('*')
             ? fnmatch(Glob.str().c_str(), Check.str().c_str(), 0) == 0
             : Glob == Check;
}

// Clang-tidy's GlobList compiles a regular expression for each glob, which
// takes longer than checking a file.
bool isEnabled(StringRef Checks, StringRef Check) {
  SmallVector<StringRef> Globs = splitList(Checks);
  for (StringRef Glob : llvm::reverse(Globs))
    if (bool Off = Glob.consume_front("-"); matchesGlob(Glob.ltrim(), Check))
      return !Off;
  return false;
}

std::string defaultChecks(StringRef Checks) {
  std::string Result = ",asserts-*";
  for (StringRef Glob : splitList(Checks)) {
    // A misspelt name enables nothing, and the checks have to run to say so.
    if (Glob.starts_with("asserts-") &&
        llvm::any_of(AllChecks, [&](const CheckRow &Check) {
          return matchesGlob(Glob, Check.Name);
        }))
      return "";
    if (Glob.consume_front("-") && Glob.ltrim().starts_with("asserts-"))
      Result += (",-" + Glob.ltrim()).str();
  }
  return Result;
}

} // namespace assert_tidy
