#include "remedy/Obstacles.h"

namespace assert_tidy {

/// The condition cannot be what its author meant.
static StringRef likelyBug(const Source &File, const Call &C) {
  Range Inner = File.withoutParens(C.Condition);
  if (!Inner.empty() && llvm::all_of(Inner.indices(), [&](unsigned I) {
        return tok::isStringLiteral(File[I].Kind);
      }))
    return "a string is always true; was '!' or 'false &&' meant?";
  if (isOneOf(File.bytes(Inner), {"1", "true", "TRUE"}))
    return "the condition is always true; was 'false' meant?";
  return File.split(C.Condition, tok::equal).size() > 1
             ? "the condition assigns; was '==' meant?"
             : "";
}

/// A module takes an #include only between `module;` and its declaration.
static bool isModuleWithoutFragment(const Source &File) {
  return isModuleInterface(File) && File.isWord(2);
}

Objection obstacleTo(const SourceFile &In, const Call &C, bool IsCompiled,
                     bool HasTwin) {
  if (C.At.InString)
    return {reason::Shape,
            "it is in a kernel's source that is compiled at run time; give "
            "that compiler the runtime's header, and write CHECKED_ASSERT"};
  const Source &File = In.Tokens;
  std::optional<Definition> Macro =
      definitionIn(File, File.directiveOf(C.Name));
  bool IsAlias = Macro && File.is(C.Name + 1, tok::eof);
  if (!C.Close && !IsAlias)
    return {reason::Shape, "the call is never closed"};
  if (Macro && In.config().Macros.contains(Macro->name()))
    return {reason::Dropped, "it defines " + quote(Macro->name()) +
                                 ", whose uses are reported too"};
  if (StringRef Why = C.IsPlain ? likelyBug(File, C) : ""; !Why.empty())
    return {reason::LikelyBug, "likely a bug: " + Why.str()};
  if (!C.IsPlain && !(IsAlias && C.At.Name == "assert") && !HasTwin)
    return {reason::Shape,
            "its arguments are not one condition, and no always-on form of " +
                quote(C.At.Name) + " can stand here"};
  // KOKKOS_ASSERT is a block, and is often written with no semicolon.
  if (!Macro &&
      File.is(C.Close + 1, tok::raw_identifier, tok::l_brace, tok::r_brace,
              tok::l_paren, tok::star, tok::plusplus, tok::minusminus))
    return {reason::Shape, "no semicolon follows it"};
  if (kindOf(File.Path) == FileKind::Other)
    return {reason::NoRuntime,
            "the file's name does not say how it is compiled or shipped"};
  if (isModuleWithoutFragment(File))
    return {reason::NoRuntime, "the module has no 'module;' fragment, where "
                               "the runtime's #include would stand"};
  if (!IsCompiled && !Macro && kindOf(File.Path) == FileKind::Fragment)
    return {reason::NoRuntime,
            "the file may be included where an #include cannot stand"};
  return {};
}

} // namespace assert_tidy
