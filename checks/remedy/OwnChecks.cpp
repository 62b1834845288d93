#include "remedy/OwnChecks.h"
#include "remedy/RemedyTable.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {
namespace {

// "@" is the macro's name, and "$off" and "$on" are for clang-format.
constexpr StringRef Aborting =
    R"(/* Like assert, but on in release builds too. Define @ to replace it. */
#ifndef @$off
#ifdef __FILE_NAME__
#define @_FILE __FILE_NAME__
#else
#define @_FILE __FILE__
#endif
#if defined(CHECKED_FAILURE_HANDLER)
$linkagevoid CHECKED_FAILURE_HANDLER(const char *, int, const char *, const char *);
#define @_FAILED(text) (CHECKED_FAILURE_HANDLER(@_FILE, __LINE__, __func__, text), __builtin_trap())
#elif defined(__wasm__) || (defined(__GNUC__) && !__STDC_HOSTED__)
#define @_FAILED(text) __builtin_trap()
#else
#include <stdio.h>
#include <stdlib.h>
#define @_FAILED(text) (fprintf(stderr, "%s:%d: %s\n", @_FILE, __LINE__, text), abort())
#endif
#define @(c) ((c) ? (void)0 : @_FAILED("expected " #c))
#endif$on
)";

constexpr StringRef Throwing =
    R"(#if !defined(@_ARG) && (defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND))$off
#include <stdexcept>
#include <string>
#define @_ARG(c) ((c) ? (void)0 : throw ::std::invalid_argument(__func__ + ::std::string(": expected " #c)))
#define @_INTERNAL(c) ((c) ? (void)0 : throw ::std::logic_error("internal $project error, please report: " + ::std::string(__func__) + ": expected " #c))
#elif !defined(@_ARG)
#define @_ARG @
#define @_INTERNAL @
#endif$on
)";

std::string filledIn(StringRef Template, StringRef Name, const SourceFile &In) {
  bool IsFormatted =
      In.home().disk().exists(joinPath(In.home().root(), ".clang-format"));
  std::string Project = In.home().name();
  const std::pair<StringRef, StringRef> Fields[] = {
      {"$project", Project},
      {"@", Name},
      {"$off", IsFormatted ? " /* clang-format off */" : ""},
      {"$on", IsFormatted ? " /* clang-format on */" : ""},
      {"$linkage", mayBeC(In.Tokens)
                       ? "#ifdef __cplusplus\nextern \"C\"\n#endif\n"
                       : "extern \"C\" "},
      {"\n", newlineOf(In.Tokens.Text)}};
  std::string Text = Template.str();
  for (auto [Field, Value] : Fields)
    Text = llvm::join(llvm::split(Text, Field), Value);
  return Text;
}

bool isInArm(const Source &File, unsigned I, unsigned Outer) {
  unsigned Arm = File[I].Arm;
  while (Arm && Arm != Outer)
    Arm = File.arms()[Arm].Outer;
  return Arm == Outer;
}

bool isAtFileScope(const Source &File, unsigned Offset) {
  auto Next = llvm::partition_point(File.code().indices(), [&](unsigned I) {
    return File[I].Offset < Offset;
  });
  return Next == File.code().indices().end() || !File[*Next].Parent;
}

/// If one #if holds every assert, as a user's override or an implementation
/// guard does, whoever turns that off must not get the definitions either.
std::optional<unsigned> placeInsideGuard(const SourceFile &In) {
  const Source &File = In.Tokens;
  unsigned First = In.Calls.front().Name, Arm = File[First].Arm;
  while (!isInArm(File, In.Calls.back().Name, Arm))
    Arm = File.arms()[Arm].Outer;
  std::optional<unsigned> Place;
  for (Range Line : File.directives()) {
    unsigned Start = lineStart(File.Text, File[Line.Begin].Offset);
    if (Start > File[First].Offset || File[Line.Begin].Arm != Arm ||
        !File.isConditional(Line.Begin) || !isAtFileScope(File, Start))
      continue;
    if (Line.contains(First))
      return Start;
    if (File.spelling(Line.Begin) == "include")
      Place = File.Text.find('\n', File.endOf(Line.End - 1)) + 1;
  }
  return Place;
}

} // namespace

OwnChecks::OwnChecks(const SourceFile &In, StringRef Prefix,
                     const MacroTable &Macros) {
  std::string Seen = In.Tokens.Text.str();
  for (const std::string &Header : headersOf(In.Tokens, In.home()))
    Seen += In.home().read(Header);
  auto Defines = [&](const Twine &Macro) {
    return StringRef(Seen).contains(("define " + Macro + "(").str());
  };
  for (StringRef Verb : {"_CHECK", "_ENSURE", "_CHECK_ALWAYS"}) {
    Name = (Prefix + Verb).str();
    bool IsOurs = !Macros.definitions(Name + "_FILE").empty() ||
                  StringRef(Seen).contains(Name + "_FILE __FILE__");
    if (IsOurs ||
        (Macros.definitions(Name).empty() && !StringRef(Seen).contains(Name)))
      break;
  }
  if (!Defines(Name + "_FAILED"))
    Missing.Checks = filledIn(Aborting, Name, In);
  if (!Defines(Name + "_ARG"))
    Missing.ThrowingChecks = filledIn(Throwing, Name, In);
  Missing.ChecksAt = placeInsideGuard(In);
}

std::string OwnChecks::macroFor(Row Line) const {
  return Name + (Line == Row::Assert     ? ""
                 : Line == Row::Argument ? "_ARG"
                                         : "_INTERNAL");
}

Prelude OwnChecks::definitionsFor(Row Line) const {
  Prelude Needed = Missing;
  if (Line == Row::Assert)
    Needed.ThrowingChecks.clear();
  return Needed;
}

} // namespace assert_tidy
