// Tells code from comments, literals and directives. It stops only at bytes
// that can open one of those, which is several times faster than making tokens.
// ScannerProperties.cpp holds it to clang's preprocessor.
#pragma once

#include "scan/Scan.h"
#include "scan/SplicedText.h"

namespace assert_tidy {

/// Starts at the top of the file, and never goes back.
class Skimmer : public SplicedText {
public:
  explicit Skimmer(StringRef Text)
      : SplicedText(Text), Pos(contentStart(Text)), DirectiveEnd(Pos) {}

  /// Stops at `Offset`, or after the comment or literal that holds it.
  Error moveTo(size_t Offset) { return move(Offset, false); }
  /// Stops after the line break that ends the directive.
  Error leaveDirective() { return move(Text.size(), true); }

  size_t position() const { return Pos; }
  bool inDirective() const { return Directive != None; }
  bool inIfZero() const { return ParkedAt; }

  /// Moves to the name, and says whether a macro is invoked there.
  Expected<bool> isUse(const Site &Name);

  /// If the last name was in a raw string, its contents, the first time only.
  StringRef takeRawStringAround(const Site &Name) {
    return !ParkedAt && Name.Offset < Pos &&
                   RawString.end() > Text.begin() + Name.Offset
               ? std::exchange(RawString, Text.take_front(0))
               : "";
  }

  std::string macroBeingDefined() const {
    return Directive == Define ? word(DefinedName, wordEnd(DefinedName)) : "";
  }

private:
  struct Preceding {
    /// The end of the token before, or of the directive before.
    size_t End;
    bool StartsLine;
  };

  Error move(size_t Limit, bool WhileInDirective);
  Error step();
  Error malformed(size_t Offset, const Twine &Cause) const;
  Preceding previous(size_t From) const;
  void skipComment();
  void skipString();
  void skipApostrophe();
  void readDirective();
  void enterArm(bool HasCondition, size_t Condition);
  bool endsLine(size_t At) const;
  bool isInvocation(const Site &Name) const;

  size_t Pos;
  enum { None, Define, Other } Directive = None;
  size_t DirectiveEnd, DefinedName = 0;
  size_t CommentEnd = 0;
  StringRef RawString = Text.take_front(0);
  Preceding BeforeComments = {0, true};
  /// The depth of #if blocks, and the depth of the `#if 0` we are in, if any.
  size_t Depth = 0, ParkedAt = 0;
};

} // namespace assert_tidy
