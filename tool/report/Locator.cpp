#include "report/Locator.h"
#include "llvm/Support/ConvertUTF.h"

namespace assert_tidy {

TextPosition Locator::seek(size_t Offset) {
  unsigned Line = Lines.seek(Offset);
  if (Last <= Lines.start() || Last > Offset) {
    Last = Lines.start();
    Characters = 0;
  }
  // A byte that is not part of a UTF-8 sequence is a character of its own.
  for (; Last < Offset; ++Characters) {
    const llvm::UTF8 *Here = Text.bytes_begin() + Last;
    Last += *Here >= 0x80 && llvm::isLegalUTF8Sequence(Here, Text.bytes_end())
                ? llvm::getNumBytesForUTF8(*Here)
                : 1;
  }
  return {Line, static_cast<unsigned>(Last - Lines.start() + 1),
          Characters + 1};
}

std::pair<StringRef, StringRef> Locator::excerpt() const {
  constexpr size_t MaxSide = 200;
  return {Text.slice(Lines.start(), Last).take_back(MaxSide),
          Text.substr(Last, MaxSide).split('\n').first.rtrim('\r')};
}

} // namespace assert_tidy
