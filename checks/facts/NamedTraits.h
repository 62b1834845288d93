// What can be said of a function of which only the name is known.
#pragma once

#include "facts/Facts.h"
#include "support/Words.h"

namespace assert_tidy {

/// Whether the standard library's members of this name change their object.
inline bool soundsLikeMutator(StringRef Name) {
  return llvm::any_of(
             ArrayRef<StringRef>{"push", "pop", "emplace", "try_emplace",
                                 "insert", "erase", "fetch_",
                                 "compare_exchange", "splice", "remove"},
             [&](StringRef Prefix) { return Name.starts_with(Prefix); }) ||
         isOneOf(Name, {"append", "assign", "clear", "exchange", "extract",
                        "flip", "merge", "release", "replace", "reset",
                        "resize", "set", "store", "swap"});
}

/// The `Symbol::Trait` bits that hold unless a definition shows better. Only
/// the names that the standard's requirements bind to constant time are not
/// opaque.
inline uint16_t traitsOfName(StringRef Name) {
  if (isOneOf(Name,
              {"size",  "length", "empty", "capacity", "max_size", "data",
               "c_str", "begin",  "end",   "cbegin",   "cend",     "rbegin",
               "rend",  "front",  "back",  "top",      "get",      "has_value",
               "value", "load",   "min",   "max"}))
    return 0;
  SmallVector<std::string, 6> Words = wordsOf(Name);
  auto Has = [&](std::initializer_list<StringRef> Some) {
    return llvm::any_of(Words,
                        [&](StringRef Word) { return isOneOf(Word, Some); });
  };
  if (Has({"init", "destroy", "owns", "is", "has"}))
    return Symbol::Opaque;
  if (Has({"unlock", "unset", "release", "post"}) &&
      Has({"unlock", "lock", "sem"}))
    return Symbol::Opaque | Symbol::Unlocks;
  if (Has({"lock", "trylock", "rdlock", "wrlock", "timedlock"}) ||
      Name == "sem_wait" || Name == "test_and_set")
    return Symbol::Opaque | Symbol::Locks;
  return Symbol::Opaque;
}

} // namespace assert_tidy
