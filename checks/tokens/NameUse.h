// What a name is doing where it stands, as far as tokens can tell.
#pragma once

#include "scan/Source.h"

namespace assert_tidy {

/// A variable, member, parameter, function, type or enumerator is declared.
bool isDeclared(const Source &File, unsigned I);
/// The declaration at `I` is only a prototype, or is `extern`.
bool isForward(const Source &File, unsigned I);
/// The variable or member is assigned, stepped, or handed out to be changed.
bool isUpdated(const Source &File, unsigned I);
/// The name is a whole argument of a plain call that is made for its effect,
/// and that does not sound as if it only reports.
bool isHandedOver(const Source &File, unsigned I);
/// The name follows ".", "->" or "::".
bool isQualified(const Source &File, unsigned I);
/// A statement can start at `I`.
bool startsStatement(const Source &File, unsigned I);

/// The name of the function whose body opens at `Brace`, or 0.
unsigned functionName(const Source &File, unsigned Brace);
/// The "{" of the function that is named at `Name`, or 0 if it has no body
/// here.
unsigned bodyOf(const Source &File, unsigned Name);

} // namespace assert_tidy
