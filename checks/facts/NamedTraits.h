// What can be said of a function of which only the name is known.
#pragma once

#include "facts/Facts.h"
#include "support/Words.h"

namespace assert_tidy {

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
