#include "program/Cost.h"

namespace assert_tidy {

static StringRef workOf(const Symbol &Callee) {
  return !Callee.is(Symbol::System)     ? ""
         : Callee.is(Symbol::Walks)     ? "walks its argument"
         : Callee.is(Symbol::Allocates) ? "allocates"
         : Callee.is(Symbol::Locks)     ? "takes a lock"
                                        : "";
}

Cost::Cost(const Program &Code) {
  for (const Symbol *S :
       Code.elsewhere() ? Code.symbols() : ArrayRef<const Symbol *>())
    if (StringRef Why = Code.elsewhere()->why(S->Id, Digest::Cost);
        !Why.empty() && Code.bodiesOf(S->Id).empty())
      Costly.mark(S->Id, [&] { return Why.str(); });
  for (const Body *B : Code.bodies()) {
    auto Say = [&](const Twine &What, unsigned Line) {
      return (Code.nameOf(B->Id) + " " + What + " " + Code.cite(B->File, Line))
          .str();
    };
    if (B->Loop)
      Costly.mark(B->Id, [&] { return Say("has a loop", B->Loop); });
    if (B->HasErrors)
      Unknown.mark(B->Id,
                   [&] { return Say("does not compile", B->FirstLine); });
    for (const CallSite &Call : B->Calls) {
      if (!runsInRelease(*B, Call))
        continue;
      if (StringRef Work = workOf(Code.symbol(Call.Callee)); !Work.empty())
        Costly.mark(B->Id, [&] {
          return Say("calls " + Code.nameOf(Call.Callee) + ", which " + Work,
                     Call.At.Line);
        });
      else if (Code.isUnknown(Call))
        Unknown.mark(B->Id, [&] {
          return Say(Call.How == CallSite::Indirect
                         ? "calls through " +
                               (Code.symbol(Call.Callee).Name.empty()
                                    ? "a pointer"
                                    : Code.nameOf(Call.Callee))
                         : "calls " + Code.nameOf(Call.Callee) +
                               ", whose definition is not in sight",
                     Call.At.Line);
        });
    }
  }
  findRecursion(Code);
  // A template is owed a size() in constant time, whatever some class's may
  // take.
  auto Follows = [&](const Body &B, const CallSite &Call) {
    return runsInRelease(B, Call) && !Code.isStandardQuery(Call);
  };
  Code.spreadToCallers(Costly, Follows);
  Code.spreadToCallers(Unknown, Follows);
}

/// A wrapper that forwards a virtual call does not count as recursing.
void Cost::findRecursion(const Program &Code) {
  enum State : uint8_t { Open, Done };
  llvm::DenseMap<SymbolId, State> States;
  struct Frame {
    const Body *In;
    size_t Next;
  };
  for (const Body *Start : Code.bodies()) {
    if (!States.try_emplace(Start->Id, Open).second)
      continue;
    for (std::vector<Frame> Stack = {{Start, 0}}; !Stack.empty();) {
      const Body &B = *Stack.back().In;
      if (Stack.back().Next == B.Calls.size()) {
        States[B.Id] = Done;
        Stack.pop_back();
        continue;
      }
      const CallSite &Call = B.Calls[Stack.back().Next++];
      // A tree's virtual method, or a template, that calls itself is no wrapper
      // if it does so twice.
      bool Branches = Call.Callee == B.Id &&
                      llvm::count_if(B.Calls, [&](const CallSite &Other) {
                        return Other.Callee == B.Id;
                      }) > 1;
      bool IsOnlyChoice =
          Call.How == CallSite::Direct ||
          (Call.How == CallSite::Virtual &&
           Code.named(Code.symbol(Call.Callee).Name).size() == 1);
      if (!runsInRelease(B, Call) || !(IsOnlyChoice || Branches) ||
          Code.bodiesOf(Call.Callee).empty())
        continue;
      if (auto [Entry, IsNew] = States.try_emplace(Call.Callee, Open); IsNew)
        Stack.push_back({Code.bodiesOf(Call.Callee).front(), 0});
      else if (Entry->second == Open)
        Costly.mark(B.Id, [&] {
          return Code.nameOf(B.Id) + " recurses " +
                 Code.cite(B.File, Call.At.Line);
        });
    }
  }
}

} // namespace assert_tidy
