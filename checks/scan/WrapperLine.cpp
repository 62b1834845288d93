#include "scan/WrapperLine.h"
#include "scan/SplicedText.h"

namespace assert_tidy {

StringRef wrapperAround(StringRef Text, size_t Offset, const MacroSet &Macros) {
  constexpr size_t MaxHalf = 100;
  size_t Near = Offset - std::min(Offset, MaxHalf);
  Text = Text.slice(Near, Offset + MaxHalf);
  StringRef Line = Text.substr(lineStart(Text, Offset - Near)).ltrim(" \t");
  bool IsDirective = Line.consume_front("#");
  Line = Line.ltrim(" \t");
  if (!IsDirective || !Line.consume_front("define"))
    return "";
  Line = Line.split('\n').first.split("//").first.split("/*").first.trim();
  StringRef Name = Line.take_while(isWordByte), Parameter;
  Line = Line.substr(Name.size());
  if (Line.consume_front("("))
    std::tie(Parameter, Line) = Line.split(')');
  std::string Body = Line.str();
  llvm::erase_if(Body, [](char C) { return StringRef(" \t()").contains(C); });
  StringRef Callee = Line.ltrim().take_while(isWordByte);
  bool Wraps =
           Macros.contains(Callee) && Body == (Callee + Parameter.trim()).str(),
       Drops = !Parameter.empty() && Name.contains_insensitive("assert") &&
               !Name.contains_insensitive("static") &&
               (isOneOf(Body, {"", "void0", "do{}while0", "do{}whilefalse"}) ||
                Callee.starts_with("DEBUG_"));
  auto [Prefix, Suffix] = Name.split("DCHECK");
  Drops |= Prefix != Name && Body == (Prefix + "CHECK" + Suffix).str();
  return (Wraps || Drops) && !Macros.contains(Name) && !Macros.isIgnored(Name)
             ? Name
             : "";
}

} // namespace assert_tidy
