// What a function from a system header does. Its body is never read, so this
// goes by its declaration and by what the standards promise.
#pragma once

#include "facts/CallShape.h"

namespace assert_tidy {

bool isSystemFunction(const clang::FunctionDecl *F, Locations &Where);

/// The `Symbol::Trait` bits of a call. `Call` is null if only its name is seen.
uint16_t traitsOf(const clang::FunctionDecl *F, const CallShape *Call);

/// Whether it is a method that does more than hand out access to its object.
bool changesReceiver(const clang::FunctionDecl *F);
/// Corrects what the parameter's type suggests may be changed.
void refineSystemArgument(const CallShape &Call, CallShape::Argument &A,
                          bool IsDiscarded);

/// Whether it calls what it is given before it returns, and lets exceptions by.
bool isStandardAlgorithm(const CallShape &Call);
bool startsThread(const CallShape &Call);

} // namespace assert_tidy
