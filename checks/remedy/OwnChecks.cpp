#include "remedy/OwnChecks.h"
#include "remedy/RemedyTable.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {
namespace {

// "@" is the name of the first macro.
constexpr StringRef Aborting =
    R"(/* Like assert, but on in release builds too. Define @ to replace it. */
#ifndef @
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
#endif
)";

constexpr StringRef Throwing =
    R"(#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
#include <stdexcept>
#include <string>
#define @_THROW(c, Error, head, text) ((c) ? (void)0 : throw Error(head + ::std::string(__func__) + ": expected " text))
#else
#define @_THROW(c, Error, head, text) @(c)
#endif
)";

/// Each with the ending of the macro's name that it defines.
constexpr std::pair<StringRef, StringRef> Parts[] = {
    {"_FAILED", Aborting},
    {"_THROW", Throwing},
    {"_ARG", R"(#define @_ARG(c) @_THROW((c), ::std::invalid_argument, "", #c)
)"},
    {"_INTERNAL",
     R"(#define @_INTERNAL(c) @_THROW((c), ::std::logic_error, "internal $project error, please report: ", #c)
)"}};

std::string filledIn(StringRef Template, StringRef Name, const SourceFile &In) {
  std::string Project = In.home().name(), Text = Template.str();
  const std::pair<StringRef, StringRef> Fields[] = {
      {"@", Name},
      {"$project", Project},
      {"$linkage", mayBeC(In.Tokens)
                       ? "#ifdef __cplusplus\nextern \"C\"\n#endif\n"
                       : "extern \"C\" "}};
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
  if (In.Calls.empty())
    return std::nullopt;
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
  std::string &Name = Missing.CheckName;
  for (StringRef Verb : {"_CHECK", "_ENSURE", "_CHECK_ALWAYS"}) {
    Name = (Prefix + Verb).str();
    bool IsOurs = !Macros.definitions(Name + "_FILE").empty() ||
                  StringRef(Seen).contains(Name + "_FILE __FILE__");
    if (IsOurs ||
        (Macros.definitions(Name).empty() && !StringRef(Seen).contains(Name)))
      break;
  }
  for (auto [I, Part] : llvm::enumerate(Parts))
    if (!StringRef(Seen).contains(("define " + Name + Part.first + "(").str()))
      Missing.Checks[I] = filledIn(Part.second, Name, In);
  Missing.IsFormatted =
      In.home().disk().exists(joinPath(In.home().root(), ".clang-format"));
  Missing.ChecksAt = placeInsideGuard(In);
}

std::string OwnChecks::macroFor(Row Line) const {
  return Missing.CheckName + (Line == Row::Assert     ? ""
                              : Line == Row::Argument ? "_ARG"
                                                      : "_INTERNAL");
}

Prelude OwnChecks::definitionsFor(Row Line) const {
  Prelude Needed = Missing;
  for (auto [I, Part] : llvm::enumerate(Parts))
    if (I && (Line == Row::Assert ||
              (I > 1 && !StringRef(macroFor(Line)).ends_with(Part.first))))
      Needed.Checks.erase(I);
  return Needed;
}

} // namespace assert_tidy
