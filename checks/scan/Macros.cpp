#include "scan/Macros.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {

bool matchesName(StringRef Pattern, StringRef Name) {
  return Pattern.consume_back("*") ? Name.starts_with(Pattern)
                                   : Name == Pattern;
}

bool isIdentifier(StringRef Name) {
  return !Name.empty() && !llvm::isDigit(Name.front()) &&
         llvm::all_of(Name,
                      [](char C) { return llvm::isAlnum(C) || C == '_'; });
}

MacroSet::MacroSet()
    : Removed{"DCHECK_IS_ON", "DCHECK_ALWAYS_ON"}, Anchors{{'s', 's', 'e'}} {
  for (StringRef Name :
       {"assert", "ABSL_ASSERT", "Q_ASSERT", "BOOST_ASSERT", "BOOST_ASSERT_MSG",
        "eigen_assert", "KOKKOS_ASSERT", "CUTLASS_ASSERT", "cudf_assert"})
    insert(Name, {});
  insert("_ASSERTE", {Macro::Condition, "", false, "_DEBUG"});
  insert("Q_ASSERT_X", {Macro::Opaque, "", false});
  insert("DCHECK*", {Macro::Condition, "CHECK", false});
  insert("ABSL_DCHECK*", {Macro::Condition, "ABSL_CHECK", false});
  insert("MOZ_ASSERT",
         {Macro::Condition, "MOZ_RELEASE_ASSERT", false, "DEBUG"});
  insert("_CCCL_ASSERT",
         {Macro::Condition, "_CCCL_VERIFY", false, "CCCL_ENABLE_ASSERTIONS"});
  insert("CV_DbgAssert", {Macro::Condition, "CV_Assert", true, "_DEBUG"});
  insert("TORCH_INTERNAL_ASSERT_DEBUG_ONLY",
         {Macro::Condition, "TORCH_INTERNAL_ASSERT", true});
}

void MacroSet::insert(StringRef Pattern, Macro Description) {
  (Pattern.consume_back("*") ? Families : Names)[Pattern] =
      std::move(Description);
  std::string Folded = Pattern.str();
  for (char &C : Folded)
    C |= CaseBit;
  if (llvm::none_of(Anchors, [&](const Anchor &A) {
        return StringRef(Folded).contains(StringRef(A.data(), A.size()));
      }))
    Anchors.push_back({Folded[0], Folded[1], Folded[2]});
}

Error MacroSet::add(StringRef Entry) {
  auto [Pattern, Twin] = Entry.split('=');
  Pattern = Pattern.trim();
  Twin = Twin.trim();
  StringRef Name = Pattern;
  bool ReportOnly = Twin.consume_front("?");
  bool Paired = !Name.consume_back("*") || Twin.empty() || //
                Twin.consume_back("*");
  if (!isIdentifier(Name) || !Paired || !(Twin.empty() || isIdentifier(Twin)))
    return failure(quote(Entry) +
                   " is not NAME, NAME=TWIN, NAME=? or PREFIX*=TWIN*");
  if (Name.size() < Anchor().size())
    return failure(
        quote(Name) +
        " is shorter than three characters; give the macro a longer name");
  insert(Pattern, {ReportOnly ? Macro::Opaque : Macro::Condition, Twin.str(),
                   false, "", true});
  return Error::success();
}

void MacroSet::remove(StringRef Pattern) { Removed.push_back(Pattern.str()); }

const MacroSet::Entry *MacroSet::entryFor(StringRef Name) const {
  const Entry *Found = nullptr;
  if (auto Exact = Names.find(Name); Exact != Names.end())
    Found = &*Exact;
  else
    for (const Entry &Family : Families)
      if (Name.starts_with(Family.getKey()) &&
          (!Found || Found->getKeyLength() < Family.getKeyLength()))
        Found = &Family;
  return Found && isIgnored(Name) ? nullptr : Found;
}

bool MacroSet::isIgnored(StringRef Name) const {
  return llvm::any_of(
      Removed, [&](StringRef Pattern) { return matchesName(Pattern, Name); });
}

Macro MacroSet::describe(StringRef Name) const {
  const Entry *Found = entryFor(Name);
  Macro Result = Found->getValue();
  StringRef Suffix = Name.drop_front(Found->getKeyLength());
  if (!Suffix.empty())
    Result.Takes = Macro::Opaque;
  if (!Result.Twin.empty())
    Result.Twin += Suffix;
  return Result;
}

} // namespace assert_tidy
