#include "program/ThrowSafety.h"

namespace assert_tidy {
namespace {

std::string describe(const Program &Code, const Body &B, const CallSite &Call) {
  constexpr StringRef Places[] = {
      "",
      "C",
      "code that is compiled without exceptions",
      "a destructor",
      "operator delete",
      "an extern \"C\" function",
      "a function whose attributes promise not to throw",
      "a noexcept function",
      "an OpenMP region",
      "a coroutine",
      "a try block that would swallow it",
      "an initialiser outside any function"};
  if (Call.How == CallSite::Condition)
    return ("it is in " + Places[static_cast<int>(Call.Behind)]).str();
  std::string How =
      Call.Behind == Barrier::Thread     ? " is a thread's entry"
      : Call.Behind == Barrier::Callback ? " is passed on as a callback"
      : Call.Behind == Barrier::Lambda
          ? " is called from places that are not known"
          : (" is called from " + Places[static_cast<int>(Call.Behind)]).str();
  return Code.nameOf(Call.Callee) + How + " " + Code.cite(B.File, Call.At.Line);
}

struct Resource {
  Symbol::Trait Takes, Gives;
  StringRef Noun;
};
constexpr Resource Resources[] = {{Symbol::Locks, Symbol::Unlocks, "a lock"},
                                  {Symbol::Opens, Symbol::Frees, "a resource"}};

} // namespace

uint16_t ThrowSafety::balanceOf(const CallSite &Call) {
  if (Call.IsOnGuard || Call.At.In == Form::Debug ||
      (Call.How != CallSite::Direct && Call.How != CallSite::Virtual))
    return 0;
  auto [Entry, IsNew] =
      Balances.try_emplace(Call.Callee, Code.symbol(Call.Callee).Traits);
  uint16_t Balance = Entry->second;
  if (IsNew) {
    for (const Body *B : Code.bodiesOf(Call.Callee))
      Balance |= balanceOf(*B);
    Balances[Call.Callee] = Balance;
  }
  return Call.ResultIsLoose ? Balance : Balance & ~Symbol::Opens;
}

uint16_t ThrowSafety::balanceOf(const Body &B) {
  uint16_t Held = 0, Given = 0;
  for (const CallSite &Call : B.Calls) {
    uint16_t Balance = balanceOf(Call);
    // What it frees counts for its caller only if the caller handed that in.
    bool IsCallers =
        llvm::any_of(Call.Arguments, [](const CallSite::Argument &A) {
          return A.Passed.From <= ThisRoot && A.Passed.IsWhole;
        });
    for (const Resource &R : Resources) {
      if (Balance & R.Gives && !(Held & R.Takes) &&
          (R.Gives == Symbol::Unlocks || IsCallers))
        Given |= R.Gives;
      if (Balance & R.Gives && R.Gives == Symbol::Unlocks)
        Held &= ~R.Takes;
      Held |= Balance & R.Takes;
    }
  }
  // One that lets go of its caller's lock and takes it again changes nothing.
  constexpr uint16_t Both = Symbol::Locks | Symbol::Unlocks;
  return ((Held | Given) & Both) == Both ? (Held | Given) & ~Both
                                         : Held | Given;
}

/// Whether they are in the two branches of one `if`.
static bool excludeEachOther(const Body &B, const CallSite &One,
                             const CallSite &Other) {
  for (unsigned G = One.At.Gate; G; G = B.Gates[G - 1].At.Gate)
    for (unsigned H = Other.At.Gate; H; H = B.Gates[H - 1].At.Gate)
      if (G != H && B.Gates[G - 1].Choice &&
          B.Gates[G - 1].Choice == B.Gates[H - 1].Choice)
        return true;
  return false;
}

/// What a member or a global points to stays within reach if it is not freed.
static bool freesMember(const Program &Code, const CallSite &Call) {
  return !Call.Arguments.empty() &&
         llvm::all_of(Call.Arguments, [&](const CallSite::Argument &A) {
           Symbol::Category Holder =
               Code.symbol(Code.pointerTo(A.Passed.Name)).Kind;
           return Holder == Symbol::Field || Holder == Symbol::Global;
         });
}

void ThrowSafety::mark(const CallSite &Call, Harm How,
                       llvm::function_ref<std::string()> Why) {
  Code.forEachCallee(Call, [&](SymbolId Callee) {
    Harmful.mark(Callee, Why);
    if (How == Harm::Grave || Call.How == CallSite::Condition)
      Grave.mark(Callee, Why);
    else if (How == Harm::Terminates && Call.How != CallSite::Virtual)
      Terminating.mark(Callee, Why);
  });
}

/// A call is under a lock or a resource from where one is taken, and up to
/// where one is given back, in the order of the source.
void ThrowSafety::findHeld(const Body &B) {
  std::vector<uint16_t> Balance;
  Balance.reserve(B.Calls.size());
  for (const CallSite &Call : B.Calls)
    Balance.push_back(balanceOf(Call));
  for (const Resource &R : Resources)
    for (bool Forward : {true, false}) {
      SmallVector<const CallSite *> Holders;
      for (size_t Step = 0; Step < B.Calls.size(); ++Step) {
        size_t I = Forward ? Step : B.Calls.size() - 1 - Step;
        const CallSite &Call = B.Calls[I];
        if (Balance[I] & (Forward ? R.Gives : R.Takes))
          Holders.clear();
        auto Holder = std::find_if(Holders.rbegin(), Holders.rend(),
                                   [&](const CallSite *Other) {
                                     return !excludeEachOther(B, Call, *Other);
                                   });
        if (Holder != Holders.rend()) {
          if (Call.How == CallSite::Condition)
            Held.mark(Call.Callee);
          mark(Call, R.Takes == Symbol::Locks ? Harm::Terminates : Harm::Slight,
               [&] {
                 return (Code.nameOf(B.Id) + " holds " + R.Noun +
                         (Forward ? " from " : " until ") +
                         Code.nameOf((*Holder)->Callee) + " " +
                         Code.cite(B.File, (*Holder)->At.Line))
                     .str();
               });
        }
        if (Balance[I] & (Forward ? R.Takes : R.Gives) &&
            (Forward || R.Gives != Symbol::Frees || !freesMember(Code, Call)))
          Holders.push_back(&Call);
      }
    }
}

StringRef ThrowSafety::whyHarmful(SymbolId Id) const {
  const SiteFacts *Site = Code.siteOf(Id);
  if (llvm::none_of(Code.bodiesOf(Site ? Site->Function : Id),
                    std::mem_fn(&Body::Throws)))
    return Harmful.why(Id);
  return Grave.has(Id) ? Grave.why(Id) : Terminating.why(Id);
}

ThrowSafety::ThrowSafety(const Program &Code, ArrayRef<FileText> Files)
    : Code(Code) {
  // A site's own surroundings explain the most, so they come first.
  for (bool Own : {true, false})
    for (const Body *B : Code.bodies())
      for (const CallSite &Call : B->Calls)
        if (Call.Behind != Barrier::None && Call.Behind != Barrier::Reported &&
            Own == (Call.How == CallSite::Condition) &&
            (Own || !Code.file(B->File).IsConsumer))
          mark(Call,
               Call.Behind == Barrier::Lambda   ? Harm::Slight
               : Call.Behind == Barrier::OpenMP ? Harm::Terminates
                                                : Harm::Grave,
               [&] { return describe(Code, *B, Call); });
  for (const Body *B : Code.bodies()) {
    if (!Code.file(B->File).IsConsumer)
      findHeld(*B);
    if (StringRef Why = Code.elsewhere()
                            ? Code.elsewhere()->why(B->Id, Digest::Throws)
                            : "";
        !Why.empty())
      mark({B->Id}, Harm::Grave, [&] { return Why.str(); });
    if (!Code.isWhole() && B->IsExternal &&
        !(Code.elsewhere() && Code.elsewhere()->vouchesFor(B->Id)))
      Unknown.mark(B->Id, [&] {
        return "other files may call " + Code.nameOf(B->Id) +
               ", and only 'assert-tidy fix' reads them";
      });
  }
  for (const FileText &Text : Files)
    if (const Source &File = Text.File->Tokens;
        Text.IsBroken && !Text.File->IsConsumer)
      for (unsigned I : File.code().indices())
        for (const Symbol *S : File.isWord(I) ? Code.named(File.spelling(I))
                                              : ArrayRef<const Symbol *>())
          if (S->Kind == Symbol::Function)
            mark({S->Id}, Harm::Grave, [&] {
              return quote(S->Name) +
                     " may be called from a file that does not compile (" +
                     fileAndLine(File.Path, File.lineOf(I)) + ")";
            });
  auto Escapes = [](const Body &, const CallSite &Call) {
    return Call.Behind != Barrier::Reported;
  };
  for (Marks *M : {&Harmful, &Grave, &Unknown})
    Code.spreadToCallees(*M, Escapes);
  Code.spreadToCallees(Terminating, [&](const Body &B, const CallSite &Call) {
    return Escapes(B, Call) && Call.How != CallSite::Virtual;
  });
}

} // namespace assert_tidy
