#include "scan/WordSearch.h"
#include "scan/Skimmer.h"
#include "support/ByteSearch.h"

namespace assert_tidy {

/// Stops when `Visit` returns false.
template <typename Visitor>
static void forEachWord(StringRef Text, Visitor Visit) {
  constexpr size_t Block = 64;
  auto InWord = [](const char *Window) {
    Bytes B = loadBytes(Window), Lower = B | MacroSet::CaseBit;
    return ((Lower >= 'a') & (Lower <= 'z')) | ((B >= '0') & (B <= '9')) |
           (B == '_') | (B == '$') | (B < 0);
  };
  for (size_t At = contentStart(Text); At < Text.size();) {
    uint64_t In = markBytes<Block>(Text, At, InWord), Starts = In & ~(In << 1);
    for (uint64_t Ends = ~In & In << 1; Ends;
         Ends &= Ends - 1, Starts &= Starts - 1) {
      size_t Begin = llvm::countr_zero(Starts);
      if (!Visit(StringRef(Text.data() + At + Begin,
                           llvm::countr_zero(Ends) - Begin)))
        return;
    }
    // The next block starts with the word that this one cuts.
    At += llvm::countr_zero(Starts);
    if (Starts == 1) {
      StringRef Long = Text.substr(At).take_while(isWordByte);
      if (!Visit(Long))
        return;
      At += Long.size();
    }
  }
}

static bool isCode(Skimmer &Skim, size_t Offset) {
  return !llvm::errorToBool(Skim.moveTo(Offset)) && Skim.position() == Offset &&
         !Skim.inDirective() && !Skim.inIfZero();
}

size_t WordSearch::slotOf(StringRef Word) {
  const unsigned char *First = Word.bytes_begin();
  return (*First * size_t(67) + First[Word.size() - 1] + Word.size() * 1021) %
         Slots;
}

WordSearch::WordSearch(llvm::StringSet<> Wanted) : Words(std::move(Wanted)) {
  for (StringRef Word : Words.keys())
    Taken[slotOf(Word)] = true;
}

void WordSearch::forEachUse(
    StringRef Text, llvm::function_ref<bool(StringRef Use)> Visit) const {
  if (empty())
    return;
  Skimmer Skim(Text);
  forEachWord(Text, [&](StringRef Word) {
    return !Taken[slotOf(Word)] || !Words.contains(Word) ||
           !isCode(Skim, Word.begin() - Text.begin()) || Visit(Word);
  });
}

bool usesWord(StringRef Text, StringRef Word) {
  Skimmer Skim(Text);
  for (size_t At = 0; (At = findWord(Text, Word, At)) < Text.size();
       At = std::max(At + 1, Skim.wordEnd(At)))
    if (Skim.wordStart(At) == At && Text.slice(At, Skim.wordEnd(At)) == Word &&
        isCode(Skim, At))
      return true;
  return false;
}

} // namespace assert_tidy
