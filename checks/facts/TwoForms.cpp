#include "facts/TwoForms.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace assert_tidy {

/// Visits each position in the body, with a key for what happens there.
static void forEachEvent(Body &B,
                         llvm::function_ref<void(Position &, uint64_t)> Visit) {
  for (Read &R : B.Reads)
    Visit(R.At, hashOf('r', R.Name));
  for (Write &W : B.Writes)
    Visit(W.At, hashOf('w', W.At.Line, W.Target.Name, W.ValueHash));
  for (CallSite &Call : B.Calls)
    Visit(Call.At, hashOf('c', Call.At.Line, Call.Callee));
  for (Gate &G : B.Gates)
    Visit(G.At, hashOf('g', G.At.Line, G.Reads.size()));
}

void reconcile(Facts &Debug, Facts &Release) {
  llvm::DenseSet<uint64_t> InDebug, InRelease;
  if (Release.Bodies.empty())
    return;
  for (auto [Unit, Keys] :
       {std::pair(&Debug, &InDebug), std::pair(&Release, &InRelease)})
    for (Body &B : Unit->Bodies)
      forEachEvent(B, [&, Keys = Keys](Position &At, uint64_t Key) {
        if (At.In == (Keys == &InDebug ? Form::Debug : Form::Release) &&
            B.In == Form::Both)
          Keys->insert(hashOf(B.Id, Key));
      });
  for (Facts *Unit : {&Debug, &Release})
    for (Body &B : Unit->Bodies)
      forEachEvent(B, [&](Position &At, uint64_t Key) {
        if (InDebug.contains(hashOf(B.Id, Key)) &&
            InRelease.contains(hashOf(B.Id, Key)))
          At.In = Form::Both;
      });
  llvm::erase_if(Release.Bodies, [](Body &B) {
    bool HasOwn = B.In == Form::Release;
    forEachEvent(
        B, [&](Position &At, uint64_t) { HasOwn |= At.In == Form::Release; });
    return !HasOwn || B.IsCondition;
  });
  // What the release form declares says nothing of what only the debug form
  // does.
  llvm::DenseSet<SymbolId> Known;
  for (const Symbol &S : Debug.Symbols)
    Known.insert(S.Id);
  llvm::erase_if(Release.Symbols,
                 [&](const Symbol &S) { return Known.contains(S.Id); });
}

} // namespace assert_tidy
