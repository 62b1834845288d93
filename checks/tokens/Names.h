// What a name may be doing where it stands. Each test errs only towards yes.
#pragma once

#include "facts/SiteFacts.h"
#include "scan/Source.h"
#include "llvm/ADT/DenseMap.h"

namespace assert_tidy {

/// A word that is no keyword.
bool isName(const Source &File, unsigned I);
bool mayBeDeclared(const Source &File, unsigned I);
/// It is assigned or stepped, or its address is taken.
bool mayBeAssigned(const Source &File, unsigned I);
/// The name of the call that is made for its effect, if this is that name, its
/// receiver or one of its arguments; or 0.
unsigned touchingCall(const Source &File, unsigned I);

class LocalNames {
public:
  /// The token that declares the name at `I` in the same function, or 0.
  unsigned declarationOf(const Source &File, unsigned I);
  /// An identity for the name, which for a local no other function shares.
  SymbolId idOf(const Source &File, unsigned I);

private:
  llvm::DenseMap<std::pair<const Source *, unsigned>,
                 llvm::DenseMap<StringRef, unsigned>>
      ByFunction;
};

} // namespace assert_tidy
