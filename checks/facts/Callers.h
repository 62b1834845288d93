// What a statement's surroundings, and the callers of its function, rule out.
#pragma once

#include "facts/Bodies.h"
#include "llvm/ADT/DenseSet.h"

namespace assert_tidy {

class Callers {
public:
  explicit Callers(const Bodies &Code);

  /// Why a throw at `N` is wrong or not known to be right, or "".
  /// `AskCallers` adds what only this translation unit's calls show.
  std::string whyNoThrow(const Node &N, bool AskCallers) const;
  /// Whether `N` runs on the device, always or at times.
  bool isDevice(const Node &N, bool AskCallers) const;

private:
  struct Barrier {
    StringRef What;
    /// An exception that reaches it ends the program. Otherwise it may be lost,
    /// which is a public function's caller's own business.
    bool Fatal = false;
  };
  Barrier barrierAround(const Node &N) const;
  void spread();

  const Bodies &Code;
  /// By canonical declaration.
  llvm::DenseMap<const clang::Decl *, std::vector<const Node *>> CallsIn;
  llvm::DenseMap<const clang::Decl *, Barrier> CalledBehind;
  llvm::DenseSet<const clang::Decl *> AddressTaken, CalledOnDevice;
  /// Where each function first takes a lock with no guard object.
  llvm::DenseMap<const clang::Decl *, const Node *> FirstLock;
};

/// The function that the node calls, as it was written, or null.
const clang::FunctionDecl *calleeOf(const Node &N);
/// The plain name of what the node calls, in a template too, or "".
StringRef calleeName(const Node &N);

} // namespace assert_tidy
