#include "program/LaunchErrors.h"

namespace assert_tidy {

LaunchError fateInCallers(const Program &Code, SymbolId Function,
                          bool IsPublic) {
  bool IsRead = false, Escapes = IsPublic;
  Marks Leaving;
  Leaving.mark(Function);
  Code.spreadToCallers(Leaving, [&](const Body &Caller, const CallSite &Call) {
    if (Call.At.In == Form::Debug || Code.file(Caller.File).IsConsumer)
      return false;
    IsRead |= Call.Left != LaunchError::Unread;
    return Call.Left != LaunchError::Read;
  });
  for (SymbolId Id : Leaving.all())
    Escapes |=
        !Code.isCalled(Id) ||
        llvm::any_of(Code.bodiesOf(Id), [&](const Body *B) {
          return !B->PublicName.empty() || (B->IsExternal && !Code.isWhole());
        });
  return !IsRead   ? LaunchError::Unread
         : Escapes ? LaunchError::SometimesRead
                   : LaunchError::Read;
}

} // namespace assert_tidy
