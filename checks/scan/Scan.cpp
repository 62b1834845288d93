// Two passes. The first finds the names, and the second decides which are code.
#include "scan/Scan.h"
#include "scan/Skimmer.h"
#include "scan/WrapperLine.h"
#include "support/ByteSearch.h"

namespace assert_tidy {
namespace {

std::vector<Site> findNames(const SplicedText &In, const MacroSet &Macros,
                            WrapperVisitor OnWrapper) {
  SmallVector<std::array<Bytes, 3>, 4> Anchors;
  for (const MacroSet::Anchor &A : Macros.anchors())
    Anchors.push_back({Bytes{} + A[0], Bytes{} + A[1], Bytes{} + A[2]});
  // The built-in names have two, which stay in registers.
  const std::array<Bytes, 3> Head[] = {Anchors.front(), Anchors.back()};
  auto Tail = ArrayRef(Anchors).drop_front().drop_back(Anchors.size() > 1);
  auto Matches = [&](const char *Window) {
    Bytes First = loadBytes(Window);
    // A backslash may be a splice that cuts an anchor in two.
    Bytes Marks = First == '\\';
    First |= MacroSet::CaseBit;
    Bytes Second = loadBytes(Window + 1) | MacroSet::CaseBit;
    Bytes Third = loadBytes(Window + 2) | MacroSet::CaseBit;
    auto Has = [&](const std::array<Bytes, 3> &A) {
      return (First == A[0]) & (Second == A[1]) & (Third == A[2]);
    };
    Marks |= Has(Head[0]) | Has(Head[1]);
    if (LLVM_UNLIKELY(!Tail.empty()))
      for (const auto &A : Tail)
        Marks |= Has(A);
    return Marks;
  };

  std::vector<Site> Names;
  size_t Size = In.Text.size();
  for (size_t Pos = 0;
       (Pos = findBytes<64>(In.Text, Pos, Size, Matches)) < Size;) {
    size_t Inside = In.afterSplices(Pos);
    if (!isWordByte(In.at(Inside))) {
      Pos = Inside + 1;
      continue;
    }
    size_t Begin = In.wordStart(Inside);
    Pos = In.wordEnd(Inside);
    if (StringRef Wrapper =
            OnWrapper ? wrapperAround(In.Text, Begin, Macros) : "";
        !Wrapper.empty())
      OnWrapper(Wrapper);
    if (std::string Name = In.word(Begin, Pos); Macros.contains(Name))
      Names.push_back({static_cast<unsigned>(Begin),
                       static_cast<unsigned>(Pos - Begin), std::move(Name)});
  }
  return Names;
}

} // namespace

Expected<std::vector<Site>> scan(StringRef Text, const MacroSet &Macros,
                                 WrapperVisitor OnWrapper) {
  if (Error E = checkIsText(Text))
    return E;
  std::vector<Site> Sites;
  Skimmer Skim(Text);
  for (Site &Name : findNames(SplicedText(Text), Macros, OnWrapper)) {
    Expected<bool> IsUse = Skim.isUse(Name);
    if (!IsUse)
      return IsUse.takeError();
    if (std::string Defined = *IsUse ? Skim.macroBeingDefined() : "";
        Macros.contains(Defined) && Macros.describe(Defined).IsExtra)
      continue;
    if (*IsUse)
      Sites.push_back(std::move(Name));
    else if (StringRef Code = Skim.takeRawStringAround(Name);
             Code.contains("__global__") || Code.contains("__device__"))
      for (Site &Inner : llvm::expectedToStdOptional(scan(Code, Macros))
                             .value_or(std::vector<Site>()))
        Sites.push_back({Inner.Offset + unsigned(Code.begin() - Text.begin()),
                         Inner.Length, std::move(Inner.Name), true});
  }
  return Sites;
}

} // namespace assert_tidy
